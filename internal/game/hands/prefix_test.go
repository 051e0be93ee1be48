package hands_test

import (
	"testing"

	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

func TestPrefixesCompleteTheSameSpellsAsHistories(t *testing.T) {
	var completed spells.Set
	reached := map[hands.Prefix]bool{}
	for seed := range uint64(200) {
		var history hands.History
		var prefixes hands.Prefixes
		player := dueltest.NewPlayer(seed)
		spentLightning := seed%2 == 0
		for turn := range 300 {
			gestures := nextGestures(player)
			history = history.After(gestures)
			var offer spells.Offer
			prefixes, offer = prefixes.After(gestures, spentLightning)
			if want := history.Completed(spentLightning); offer != want {
				t.Fatalf("seed %d, turn %d: %v, not %v", seed, turn, offer.Ask(), want.Ask())
			}
			completed |= offer.Left | offer.Both
			reached[prefixes.Left] = true
		}
	}
	if len(completed.List()) != int(spells.Last) || len(reached) != hands.PrefixCount {
		t.Errorf("%d spells were completed, and %d prefixes reached", len(completed.List()), len(reached))
	}
}
