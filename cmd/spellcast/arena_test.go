package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheArenaDrawsADuelAtItsTurnLimit(t *testing.T) {
	outDir := t.TempDir()
	stdout, stderr, code := run(t, "arena", "random", "random", "--games", "1", "--turn-limit", "2", "--out", outDir)
	if code != 0 {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}
	transcript, _, _ := run(t, "replay", filepath.Join(outDir, "duels", "0001.jsonl"), "--text")
	if !strings.Contains(transcript, "Turn 2") || strings.Contains(transcript, "Turn 3") ||
		!strings.Contains(transcript, "a draw") {
		t.Errorf("the record reads:\n%s", transcript)
	}
}

func TestArena(t *testing.T) {
	outDir := filepath.Join(t.TempDir(), "results")
	stdout, stderr, code := run(t, "arena",
		"random", "Goblins="+pythonCommand(t, exampleBot), "Faulty="+faultyBotCommand(t),
		"--games", "2", "--move-time", "30s", "--out", outDir)
	if code != 0 || !strings.HasSuffix(stderr, "6 of 6 duels\n") {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}
	for _, want := range []string{
		"6 duels", "1. Goblins", "3. Faulty", "4 crashed, 4 garbled", "ZeroDivisionError",
		filepath.Join(outDir, "index.html"),
	} {
		if !strings.Contains(stdout, want) {
			t.Fatalf("there is no %q in:\n%s", want, stdout)
		}
	}
	transcript, _, _ := run(t, "replay", filepath.Join(outDir, "duels", "0001.jsonl"), "--text")
	if !strings.Contains(transcript, "Goblins wins") {
		t.Errorf("the first record reads:\n%s", transcript)
	}

	for args, want := range map[string]string{
		"adept":                         "two bots or more",
		"adept A=no-such-program":       `"no-such-program" cannot be run`,
		"adept A=go a=go":               "two entries are named a",
		"adept adept --games 0":         "1 to 100000 games",
		"adept adept --turn-limit 0":    "from 1 to 1000, not 0",
		"adept adept --turn-limit 1001": "from 1 to 1000, not 1001",
		"adept adept --move-time 0":     "at least 1ms",
		"adept adept --out " + outDir:   "is there already",
		"adept adept --move-time now":   "not a time",
	} {
		_, stderr, code := run(t, strings.Fields("arena "+args)...)
		if code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, %s", args, code, stderr)
		}
	}
}
