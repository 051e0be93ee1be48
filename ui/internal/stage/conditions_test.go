package stage

import (
	"testing"

	"spellcast/duel"
)

func TestAnEffectIsNotShownWhileItIsSuspended(t *testing.T) {
	being := &duel.Being{Effects: []duel.Effect{{Spell: duel.Protection}, {Spell: duel.Poison}}}
	for rules, want := range map[duel.Rules]int{"": 2, "warlocks": 1} {
		view := &duel.View{Rules: rules, Turns: []duel.TurnBegan{{Turn: 1, Phase: duel.StoppedTurn}}}
		if shown := shownEffects(view, being); len(shown) != want {
			t.Errorf("under %q a stopped turn shows %v", rules, shown)
		}
	}
}
