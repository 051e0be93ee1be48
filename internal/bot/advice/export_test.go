package advice

import "spellcast/duel"

// Explain returns the reason for a move, in comparison with a baseline.
func Explain(view *duel.View, move, baseline Move) Reason {
	return newExplainer(view, false).explain(move, baseline)
}
