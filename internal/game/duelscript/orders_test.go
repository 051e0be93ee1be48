package duelscript_test

import (
	"strings"
	"testing"

	"spellcast/internal/game/duelscript"
)

func TestMistakesInAWarlocksScriptAreNamed(t *testing.T) {
	const goblin = "rules warlocks\nS- | --\nF- | --\nW- | --\n"
	for lines, want := range map[string]string{
		"rules chess":                                  `"chess" is not a rule`,
		"rules warlocks fast":                          `"fast" is not a rule`,
		"rules warlocks\nrules hp=20":                  "the rules are already given",
		"-- | --\nrules warlocks":                      "straight after the wizards line",
		"rules warlocks\nP- L@m1 | --":                 "L@m1: the target is not in the duel",
		"rules warlocks\nS- L@Bob | --":                "that hand has no spell to aim",
		"rules warlocks\nP- L=missile | --":            "L=missile: nobody was asked for this",
		"rules warlocks\nP- bank=L | --":               "Delayed Effect has no choice to offer",
		"rules warlocks\n-- release@Bob | --":          "aimed when it is banked",
		"rules warlocks\n-- element=ice | --":          "no such choice",
		"rules warlocks\n-- Bob.hand=R | --":           "no Paralysis or Charm Person",
		"rules warlocks\n-- Bob@Ann | --":              "only a monster takes orders",
		goblin + "-- m1@Bob,Ann | --":                  `no wizard named "Bob,Ann"`,
		goblin + "-- m1.roll=Ann | --":                 "m1.roll=Ann: nobody was asked for this",
		"rules classic\n-- roll=LK | --":               "one of C, D, F, P, S and W",
		"rules classic\nP- L=maladroitness | --":       "did not complete that spell",
		"rules warlocks\nS- | --\nD- L@Bob.thumb | --": "the hand must be L or R",
	} {
		script, err := duelscript.Read("test", strings.NewReader("wizards Ann Bob\n"+lines))
		if err == nil {
			_, err = script.Play(0, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: the error is %v, which should say %q", lines, err, want)
		}
	}
}
