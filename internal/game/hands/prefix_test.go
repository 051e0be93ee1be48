package hands_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

func TestPrefixesCompleteTheSameSpellsAsHistories(t *testing.T) {
	var completed spells.Set
	reached := map[hands.Prefix]bool{}
	for seed := range uint64(300) {
		ruleset := referee.RulesFor(t, seed)
		matcher := ruleset.Matcher()
		var history hands.History
		var prefixes hands.Prefixes
		player := dueltest.NewPlayerOf(ruleset.Spells(), seed)
		spentLightning := seed%2 == 0
		for turn := range 300 {
			gestures := nextGestures(player)
			history = history.After(gestures)
			var offer spells.Offer
			prefixes, offer = matcher.After(prefixes, gestures, spentLightning)
			if want := matcher.Completed(history, spentLightning); offer != want {
				t.Fatalf("seed %d, turn %d: %v, not %v", seed, turn, offer.Ask(), want.Ask())
			}
			checkLongest(t, matcher, history, offer.Left)
			completed |= offer.Left | offer.Both
			reached[prefixes.Left] = true
		}
	}
	if completed != spells.Every || len(reached) != hands.PrefixCount {
		t.Errorf("%d spells were completed, and %d prefixes reached", len(completed.List()), len(reached))
	}
}

// checkLongest checks that the spell which counts as the left hand's longest was made with the most gestures.
func checkLongest(t *testing.T, matcher *hands.Matcher, history hands.History, completed spells.Set) {
	t.Helper()
	length := func(spell duel.Spell) int { return len(matcher.SequenceMade(history, duel.Left, spell)) }
	longest := completed.Longest()
	for spell := range completed.All {
		if length(spell) > length(longest) {
			t.Fatalf("%v took more gestures than %v", spell, longest)
		}
	}
}
