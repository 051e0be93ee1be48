package spellbook

import (
	"testing"

	"spellcast/duel"
)

func TestOutsideADuelTheBookOpensOnTheLastRulesWithoutHouseRules(t *testing.T) {
	for last, want := range map[duel.Rules]duel.Rules{
		"warlocks,parafdf,hp=20,ban=haste": "warlocks,parafdf",
		"classic,hp=5":                     "",
		"eclipse":                          "",
	} {
		if got := NewOutsideDuel(last, func() {}).catalogue.rules.Name(); got != want {
			t.Errorf("after %q the book opens on %q", last, got)
		}
	}
}
