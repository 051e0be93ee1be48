package dueljson

import (
	"testing"

	"spellcast/duel"
)

func TestSanitizeRemovesControlCharactersFromCauses(t *testing.T) {
	const sent, kept = "fro\x1bst", "frost"
	for event, want := range map[duel.Event]duel.Event{
		duel.Cast{Failure: sent}:       duel.Cast{Failure: kept},
		duel.Attacked{Failure: sent}:   duel.Attacked{Failure: kept},
		duel.StormHit{Failure: sent}:   duel.StormHit{Failure: kept},
		duel.BankEmptied{Cause: sent}:  duel.BankEmptied{Cause: kept},
		duel.Disenchanted{Cause: sent}: duel.Disenchanted{Cause: kept},
		duel.Fell{Cause: sent}:         duel.Fell{Cause: kept},
	} {
		if got := Sanitize(event); got != want {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}
