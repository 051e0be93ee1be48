package reading_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/dueltest"
	"spellcast/internal/reading"
)

func TestStagesCompleteWhatHistoriesDo(t *testing.T) {
	var completed reading.Set
	reached := map[reading.Stage]bool{}
	for seed := range uint64(200) {
		var history reading.History
		var stages reading.Stages
		player, spent := dueltest.NewPlayer(seed), seed%2 == 0
		for turn := range 300 {
			var offer reading.Offer
			g := player.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures
			history = history.After(g)
			if stages, offer = stages.After(g, spent); offer != history.Completed(spent) {
				t.Fatalf("seed %d, turn %d: %v, not %v", seed, turn, offer.Ask(), history.Completed(spent).Ask())
			}
			completed, reached[stages.Left] = completed|offer.Left|offer.Both, true
		}
	}
	if len(completed.List()) != int(duel.Stab) || len(reached) != reading.StageCount {
		t.Errorf("%d spells were completed, and %d stages reached", len(completed.List()), len(reached))
	}
}
