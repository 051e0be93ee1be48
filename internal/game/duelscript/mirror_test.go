package duelscript_test

import (
	"strings"
	"testing"

	"spellcast/internal/game/duelscript"
)

func TestAMirroredScriptMeetsTheSameExpectations(t *testing.T) {
	const (
		warlocks      = "rules warlocks\n"
		delayedEffect = "D- | --\nW- | --\nS- | --\nS- | --\nS- | --\nP- | --\n"
		permanency    = "S- | --\nP- | --\nF- | --\nP- L@nobody | --\nS- | --\nD- L@nobody | --\nW- | --\n"
	)
	for name, lines := range map[string]string{
		"a subject":           "S- | --\nD- L@Ann | --\nexpect Ann.hp=14",
		"a two-handed spell":  "CC | --\nWW L@Bob | --\nexpect Ann.cast=magic-mirror@Bob",
		"a hand as a monster": warlocks + "S- | --\nF- | --\nW- Ann.L@Ann | --\nexpect Ann.hp=14 Bob.hp=15",
		"a hand as a subject": warlocks + "S- | --\nFS | --\nWD R@Ann.L | --\nexpect m1.state=dead",
		"another's hand":      warlocks + "-- | S-\nS- | F-\nD- L@Bob.L | W-\nexpect m1.state=dead",
		"a hand as a victim":  warlocks + "S- | S-\nF- | F-\nW- | W- Bob.L@Ann.L\nexpect m1.state=dead",
		"a bound hand":        warlocks + "-- | F-\n-- | F-\nS- | F-\n-- | -- Ann.hand=L\nexpect Bob.hp=14",
		"a bank": warlocks + delayedEffect + "S- | --\nD- bank=L | --\nexpect Bob.hp=15\n-- release | --\n" +
			"expect Bob.hp=14",
		"a two-handed bank": warlocks + delayedEffect + "CC | --\nWW bank=L L@Bob | --\n-- release | --\n" +
			"expect Ann.cast=magic-mirror@Bob",
		"a permanent spell": warlocks + permanency + "W- | --\nP- extend=L | --\n" + strings.Repeat("-- | K-\n", 4) +
			"expect Ann.hp=15",
		"two knives": warlocks + "KK R@Ann | --\nexpect Ann.hp=14",
	} {
		script, err := duelscript.Read(name, strings.NewReader("wizards Ann Bob\n"+lines))
		if err != nil {
			t.Fatal(err)
		}
		original, err := script.Play(0, nil)
		if err != nil {
			t.Fatal(err)
		}
		mirrored, err := script.Mirrored(1).Play(0, nil)
		if err != nil {
			t.Errorf("when mirrored: %v", err)
			continue
		}
		was, is := original.Beings[0].Last, mirrored.Beings[0].Last
		if was.Left != is.Right || was.Right != is.Left {
			t.Errorf("%s: the last gestures were %v, and are %v when mirrored", name, was, is)
		}
	}
}
