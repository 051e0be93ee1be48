package rules_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/spells"
)

// Each script under testdata is a tiny duel that shows one rule, filed by mechanic.
func TestScripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*/*.duel")
	if err != nil {
		t.Fatal(err)
	}
	worked := map[duel.Spell]bool{}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Contains(text, []byte("\nexpect ")) {
				t.Fatal("the script expects nothing")
			}
			script, err := duelscript.Read(file, bytes.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			_, err = script.Play(1, func(o duelscript.Outcome) {
				for _, entry := range o.Entries {
					if cast, ok := entry.Unredacted().(duel.Cast); ok && cast.Failure == "" {
						worked[cast.Spell] = true
					}
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	for s := range spells.Every.All {
		if !worked[s] {
			t.Errorf("%v works in no script", s)
		}
	}
}
