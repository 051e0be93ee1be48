// Package forecast describes the most that a wizard can lose in the coming set of gestures. Package worstcase works
// that out with the referee, which the board must not import.
package forecast

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A Move is what the viewer means to do in the coming set of gestures.
type Move struct {
	Gestures duel.Gestures
	// Plan decides the questions that follow. Any that it leaves open get the usual answer.
	Plan duel.Plan
	// Charmed holds the gesture that the viewer picks for each wizard whom he has charmed.
	Charmed map[duel.ID]duel.Gesture
	// Orders holds all his other decisions under rules that take them at once, and is nil under the classic rules.
	// Plan then only describes the spells that he expects to cast.
	Orders *duel.Orders
}

// OrderedMove returns the move in which the viewer picks some gestures and gives some orders, under rules that take
// them at once. Nil orders leave everything to the usual answers.
func OrderedMove(view *duel.View, picked duel.Gestures, orders *duel.Orders) Move {
	move := Move{Gestures: picked, Orders: cmp.Or(orders, &duel.Orders{})}
	state := rulesets.HandState(view, view.You)
	made, _ := state.Next().Apply(picked)
	move.Plan.Spells = state.After(made).Completed().Fill(move.Orders.Spells)
	return move
}

// A Forecast says how badly a move can turn out.
type Forecast struct {
	// Worst is the most hit points that the viewer can lose. It is all that he has if he can die.
	Worst int
	// Lethal is true if the viewer can die.
	Lethal bool
	// Exact is true if the worst can really happen. Otherwise Worst and Lethal are only upper bounds.
	Exact bool
	// Safer is the move with the smallest worst case, or nil if none has a smaller one than Worst.
	Safer *Alternative
}

// An Alternative is another move, whose spells go to their usual subjects.
type Alternative struct {
	Gestures duel.Gestures
	Spells   spells.Pair
	// Worst is as in [Forecast].
	Worst int
}

// IsPossible reports whether there is anything to forecast: the viewer is about to gesture, in a set whose spells land.
func IsPossible(view *duel.View) bool {
	return view.You != duel.Nobody && views.AwaitsGestures(view, view.You) && view.Now().Phase != duel.HasteTurn
}

// Added returns the spells that one pair has and an earlier pair lacks.
func Added(before, after spells.Pair) []duel.Spell {
	added := spells.SetOf(after.Left, after.Right) &^ spells.SetOf(duel.NoSpell, before.Left, before.Right)
	return added.List()
}
