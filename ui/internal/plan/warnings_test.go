package plan

import (
	"testing"

	"spellcast/duel"
)

func TestMindSpellsAreSaidToCancelOnlyWhereTheRefereeReportsAClash(t *testing.T) {
	for _, test := range []struct {
		kind          duel.Kind
		first, second duel.Spell
		clash         bool
	}{
		{duel.Wizard, duel.Confusion, duel.Fear, true},
		{duel.Wizard, duel.CharmMonster, duel.CharmMonster, false},
		{duel.Goblin, duel.CharmPerson, duel.CharmPerson, false},
		{duel.Goblin, duel.Amnesia, duel.Fear, true},
		{duel.FireElemental, duel.Amnesia, duel.Confusion, false},
	} {
		subject := &duel.Being{ID: 2, Kind: test.kind}
		earlier := []Aim{{To: duel.Target{Being: 2}, Spell: test.first}}
		if got := clashesWithAny(test.second, subject, 1, earlier); got != test.clash {
			t.Errorf("%+v: the warning is %v", test, got)
		}
	}
}
