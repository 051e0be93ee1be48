package hands_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

func TestStagesCompleteWhatHistoriesDo(t *testing.T) {
	var completed spells.Set
	reached := map[hands.Prefix]bool{}
	for seed := range uint64(200) {
		var history hands.History
		var stages hands.Prefixes
		player, spent := dueltest.NewPlayer(seed), seed%2 == 0
		for turn := range 300 {
			var offer spells.Offer
			g := player.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures
			history = history.After(g)
			if stages, offer = stages.After(g, spent); offer != history.Completed(spent) {
				t.Fatalf("seed %d, turn %d: %v, not %v", seed, turn, offer.Ask(), history.Completed(spent).Ask())
			}
			completed, reached[stages.Left] = completed|offer.Left|offer.Both, true
		}
	}
	if len(completed.List()) != int(duel.Stab) || len(reached) != hands.PrefixCount {
		t.Errorf("%d spells were completed, and %d stages reached", len(completed.List()), len(reached))
	}
}
