package replay

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/narrate"
)

// minTurningSwing is the least change in the chance of winning, within one set, that counts as a turning point.
const minTurningSwing = 0.05

// describeOutcome says how a duel ended for the viewer of some frames, and what did the damage. If his team won, that
// is the damage to the last enemy to fall. Otherwise it is the damage to himself.
func describeOutcome(frames [][]duel.Event) []narrate.Phrase {
	var ledger damage.Ledger
	view := &duel.View{}
	for _, event := range slices.Concat(frames...) {
		_ = view.Apply(event) // Frames has left out every event that does not apply.
		ledger.Add(event, view)
	}

	hasWon := slices.Contains(view.Winners, view.You)
	narrator := narrate.Narrator{View: view}
	var sentences []narrate.Phrase
	if view.Over && len(view.Winners) == 0 {
		sentences = append(sentences, narrator.Result(nil))
	}
	loser := view.You
	for _, fall := range slices.Backward(ledger.Falls()) {
		if hasWon && !slices.Contains(view.Winners, fall.Wizard) || !hasWon && fall.Wizard == view.You {
			loser = fall.Wizard
			sentences = append(sentences, narrator.Fall(fall))
			break
		}
	}
	return append(sentences, narrator.DamageTaken(loser, ledger.Taken(loser)))
}

// describeTurningPoint names the set in which the chance of winning moved furthest towards the result, or furthest in
// either direction if nobody has won. It returns nil if the chance never moved much.
func describeTurningPoint(points []Point) narrate.Phrase {
	if len(points) == 0 {
		return nil
	}
	last := points[len(points)-1]
	var before, after Point
	greatest := 0.0
	for i, point := range points[1:] {
		swing := point.Chance - points[i].Chance
		if !last.Final || last.Chance == 0.5 {
			swing = math.Abs(swing)
		} else if last.Chance == 0 {
			swing = -swing
		}
		// If the wizard fell before the end, the result may have little to do with his own last set.
		if isNextSet := point.Set == points[i].Set+1 || point.Chance == 0; isNextSet && swing > greatest {
			before, after, greatest = points[i], point, swing
		}
	}
	if greatest < minTurningSwing {
		return nil
	}
	verb := "rose"
	if after.Chance < before.Chance {
		verb = "fell"
	}
	return narrate.Text(fmt.Sprintf("The turning point was %s, when your chance %s from %.0f%% to %.0f%%.",
		strings.ToLower(narrate.TurnName(before.Turn)), verb, 100*before.Chance, 100*after.Chance))
}
