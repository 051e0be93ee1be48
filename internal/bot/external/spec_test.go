package external_test

import (
	"strings"
	"testing"

	"spellcast/internal/bot/external"
)

func TestSpecsAreReadOrRefusedWithTheCause(t *testing.T) {
	// Each value is the name of the spec, or a part of the error.
	for text, want := range map[string]string{
		" ArchMage ":        "Archmage",
		"archmage:500":      "Archmage 500",
		"My bot=prog --x=1": "My bot",
		"wizard":            "only apprentice, adept, archmage, random, greedy; a program is written as NAME=COMMAND",
		"adept:5":           "no bot level",
		"archmage:0":        "from 1 to",
		"archmage:2000000":  "from 1 to",
		"=prog":             "a name cannot be empty",
		"a=":                "the command is empty",
		`a=prog "x`:         "never closes",
	} {
		spec, err := external.ParseBot(text, "")
		if err == nil && spec.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q and %v, not %q", text, spec.Name, err, want)
		}
	}
}
