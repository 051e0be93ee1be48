package advice

import "spellcast/duel"

// Explain returns the reason that a hint would give for a move.
func Explain(view *duel.View, move Move) Reason {
	return newExplainer(view, false).explain(move, Move{})
}
