package hands_test

import (
	"math/rand/v2"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/testutil/dueltest"
)

func TestTheTruePrefixAlwaysFitsWhatWasSeen(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	player := dueltest.NewPlayer(1)
	var truth, seen hands.History
	certain := 0
	for range 20_000 {
		made := nextGestures(player)
		truth = truth.After(made)
		if rng.IntN(4) == 0 {
			made = hands.UnseenGestures
		}
		seen = seen.After(made)

		fits := false
		for prefix := range classic.FittingPrefixes(seen, duel.Left) {
			fits = fits || prefix == classic.Prefixes(truth).Left
			if got := classic.Prefixes(truth.WithPrefix(duel.Left, prefix)).Left; got.Len() < prefix.Len() {
				t.Fatalf("%+v was given the prefix %d, and has %d", truth, prefix, got)
			}
		}
		if !fits {
			t.Fatalf("the left prefix of %+v does not fit %+v", truth, seen)
		}
		if longest, uncertain := classic.LongestPrefix(seen, duel.Right); !uncertain {
			certain++
			if longest != classic.Prefixes(truth).Right {
				t.Fatalf("%+v makes the wrong prefix certain for %+v", seen, truth)
			}
		}
	}
	if certain == 0 {
		t.Error("no prefix was ever certain")
	}
}

func TestAFingerOfDeathCanBeginUnseen(t *testing.T) {
	var history hands.History
	for range 3 {
		history = history.After(hands.UnseenGestures)
	}
	for _, letters := range []string{"F-", "S-", "S-"} {
		history = history.After(dueltest.Gestures(letters))
	}
	longest, uncertain := classic.LongestPrefix(history, duel.Left)
	if !uncertain || !classic.Begins(longest, duel.FingerOfDeath) {
		t.Errorf("the longest prefix is %d, and it is uncertain: %v", longest, uncertain)
	}
	left := classic.MostStepsMade(history, duel.Left, duel.FingerOfDeath)
	right := classic.MostStepsMade(history, duel.Right, duel.FingerOfDeath)
	if left != 6 || right != 0 {
		t.Errorf("the hands may have made %d and %d of its gestures", left, right)
	}
}
