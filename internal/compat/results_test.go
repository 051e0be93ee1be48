package compat

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"spellcast/internal/bot/tournament"
	"spellcast/internal/testutil/process"
)

func TestResultsKeepTheirValues(t *testing.T) {
	released := readFile(t, releasedPath("results.json"))
	var results tournament.Results
	decodeStrictly(t, released, &results)
	encoded, err := json.Marshal(results)
	if err != nil {
		t.Fatal(err)
	}
	checkKeepsValues(t, jsonLeaves(t, released), jsonLeaves(t, encoded))
}

// jsonShape returns the set of a JSON document's keys with the types of their values, as in ".duels[].winner string".
func jsonShape(t *testing.T, data []byte) map[string]bool {
	t.Helper()
	index := regexp.MustCompile(`\[\d+\]`)
	shape := map[string]bool{}
	for path, value := range jsonLeaves(t, data) {
		shape[fmt.Sprintf("%s %T", index.ReplaceAllString(path, "[]"), value)] = true
	}
	return shape
}

func TestArenaStillWritesEveryReleasedKey(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "results")
	// This bot complains and exits at once, which brings out the keys for a crash and a log.
	faultyBot := `Faulty="` + process.Binary(t) + `" juggle`
	arena := process.Command(t, "arena", "apprentice", "greedy", faultyBot,
		"--games", "2", "--move-time", "30s", "--seed", "9", "--out", dir)
	if out, err := arena.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	written := jsonShape(t, readFile(t, filepath.Join(dir, "results.json")))
	for key := range jsonShape(t, readFile(t, releasedPath("results.json"))) {
		if !written[key] {
			t.Errorf("results.json no longer has %s", key)
		}
	}
}
