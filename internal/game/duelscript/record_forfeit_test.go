package duelscript_test

import (
	"strings"
	"testing"

	"spellcast/internal/game/duelscript"
)

func TestForfeitsOnOneLineSurviveARecord(t *testing.T) {
	for _, rules := range []string{"warlocks", "classic"} {
		for _, lines := range [][]string{
			{"wizards Ann Bob", "S- | W-", "D- forfeit | PK forfeit"},
			{"wizards Ann Bob", "S- forfeit | W- forfeit"},
			{"wizards Ann Bob", "S- | W-", "-- forfeit | PK forfeit"},
			{"wizards Ann Bob Cat", "S- | W- | --", "D- forfeit | PK forfeit | K- forfeit"},
			{"wizards Ann Bob", "S- | --", "P- | --", "P- | --", "CC | --", "K- forfeit | ."},
			{"wizards Ann Bob", "S- | --", "P- | --", "P- | --", "CC | --", "K- forfeit | . forfeit"},
			{"wizards Ann Bob", "S- | --", "P- | --", "P- | --", "CC | --", ". forfeit | . forfeit"},
		} {
			text := lines[0] + "\nrules " + rules + "\n" + strings.Join(lines[1:], "\n")
			script, err := duelscript.Read("the test", strings.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			r, err := script.Record(1)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := duelscript.Export(r); err != nil { // It replays the record, and checks the script that it writes.
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}
