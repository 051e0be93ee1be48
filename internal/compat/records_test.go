package compat

import (
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

// checkSameText checks that got is the text of one of the release's files, and reports the first line that differs.
func checkSameText(t *testing.T, got, releasedName string) {
	t.Helper()
	gotLines := strings.Split(got, "\n")
	wantLines := strings.Split(string(readFile(t, releasedPath(releasedName))), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d is %q, but in %s it is %q", i+1, gotLines[i], releasedName, wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("there are %d lines, but %s has %d", len(gotLines), releasedName, len(wantLines))
	}
}

func TestRecordsAndScriptsReadAsTheyDid(t *testing.T) {
	for _, file := range []string{
		"finished.jsonl", "unfinished.jsonl", "witnessed.jsonl", "witnessed-unfinished.jsonl", "exported.duel",
	} {
		t.Run(file, func(t *testing.T) {
			got := output(t, process.Command(t, "replay", releasedPath("records/"+file), "--text"))
			checkSameText(t, got, "records/"+strings.TrimSuffix(file, filepath.Ext(file))+".txt")
		})
	}
}

// A transcript comes from a record's events. A script also needs the wizards' answers and the rolls of the dice.
func TestFinishedRecordExportsTheSameScript(t *testing.T) {
	got := output(t, process.Command(t, "replay", releasedPath("records/finished.jsonl"), "--script"))
	checkSameText(t, got, "records/exported.duel")
}

// The referee fails unless the duel ends with the hit points and the winners that the script's last line expects.
func TestExportedScriptMeetsItsExpectations(t *testing.T) {
	got := output(t, process.Command(t, "referee", releasedPath("records/exported.duel")))
	checkSameText(t, got, "records/exported.txt")
}
