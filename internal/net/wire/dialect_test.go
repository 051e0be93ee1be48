package wire

import (
	"testing"

	"spellcast/duel"
)

func TestLaterQuestionsGetHalfTheTime(t *testing.T) {
	for turnSeconds, want := range map[float64]float64{0: 0, 4: 2, 10: 10, 16: 10, 60: 30} {
		if got := SecondsAllowed(duel.AskSpells{}, turnSeconds); got != want {
			t.Errorf("a turn of %v gives %v for spells, want %v", turnSeconds, got, want)
		}
		if got := SecondsAllowed(duel.AskCharmedGesture{}, turnSeconds); got != turnSeconds {
			t.Errorf("a turn of %v gives %v for a charmed gesture", turnSeconds, got)
		}
	}
}
