package duelscript_test

import (
	"strings"
	"testing"

	"spellcast/internal/game/duelscript"
)

func TestForfeitsOnOneLineSurviveARecord(t *testing.T) {
	const classic, warlocks = "wizards Ann Bob;", "wizards Ann Bob; rules warlocks;"
	const timeStop = "S- | --; P- | --; P- | --; CC | --;"
	for _, text := range []string{
		warlocks + "S- | W-; D- forfeit | PK forfeit",
		warlocks + "S- | W-; -- forfeit | PK forfeit",
		warlocks + timeStop + "K- forfeit | .",
		warlocks + timeStop + "K- forfeit | . forfeit",
		warlocks + timeStop + ". forfeit | . forfeit",
		"wizards Ann Bob Cat; rules warlocks; S- | W- | --; D- forfeit | PK forfeit | K- forfeit",
		"wizards Ann Bob Cat; rules warlocks; S-|--|--; P-|--|--; P-|--|--; CC|--|--; K- forfeit|.|.; .|S-|W-",
		classic + "S- forfeit | W- forfeit",
		classic + "S- | W-; -- forfeit | PK forfeit",
		classic + timeStop + "K- forfeit | . forfeit",
	} {
		script, err := duelscript.Read("the test", strings.NewReader(strings.ReplaceAll(text, ";", "\n")))
		if err != nil {
			t.Fatal(err)
		}
		r, err := script.Record(1)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := duelscript.Export(r); err != nil { // Export replays the record, and checks its own script.
			t.Errorf("%q: %v", text, err)
		}
	}
}
