// Package forecast works out the most that a wizard can lose in the coming set of gestures, from his own view.
//
// It rebuilds the game from the view, and has the referee play the wizard's move against everything that the others can
// do (trial.go). With one opponent whose hands are in sight, the result is exact. Anywhere else it is an upper bound:
//
//   - an unseen gesture may have been any gesture (source.go);
//   - with several sources of spells, such as two enemies or an enemy and his bank, the harm that each can do is found
//     separately, and added up (bound.go).
//
// Team-mates are trusted not to aim at the wizard. His own held spells are taken to go to their usual subjects.
package forecast

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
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
}

// A Forecast says how badly a move can turn out.
type Forecast struct {
	// Worst is the most hit points that the viewer can lose. It is all that he has if he can die.
	Worst int
	// Lethal is true if the viewer can die.
	Lethal bool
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

// Of returns the forecast for a move. [IsPossible] must be true of the view.
func Of(view *duel.View, move Move) Forecast {
	hp := view.Being(view.You).HP
	p := position{view: view, sources: sourcesOf(view, move.Charmed)}
	worst := p.worstLoss(move, hp)
	forecast := Forecast{Worst: worst, Lethal: worst >= hp}
	for _, other := range alternativesTo(view, move) {
		if worst == 0 {
			break
		}
		if loss := p.worstLoss(other, worst); loss < worst {
			worst = loss
			forecast.Safer = &Alternative{Gestures: other.Gestures, Spells: other.Plan.Spells, Worst: loss}
		}
	}
	return forecast
}

// alternativesTo returns one move for each choice of spells that the viewer's hands can make without a risk of
// surrender. Those that add the fewest spells to the given move come first, and then those that drop the fewest.
func alternativesTo(view *duel.View, move Move) []Move {
	state := hands.StateOf(view, view.You)
	binding := state.Next()
	var moves []Move
	for left := range duel.Unseen {
		for right := range duel.Unseen {
			picked := duel.Gestures{Left: left, Right: right}
			if binding.MightSurrender(picked) {
				continue
			}
			made, _ := binding.Apply(picked)
			for _, pair := range choicesFrom(state.After(made).Completed()) {
				if !slices.ContainsFunc(moves, func(m Move) bool { return m.Plan.Spells == pair }) {
					plan := duel.Plan{Spells: pair, Victims: move.Plan.Victims}
					moves = append(moves, Move{Gestures: picked, Plan: plan, Charmed: move.Charmed})
				}
			}
		}
	}
	planned := move.Plan.Spells
	slices.SortStableFunc(moves, func(a, b Move) int {
		moreAdded := len(Added(planned, a.Plan.Spells)) - len(Added(planned, b.Plan.Spells))
		moreDropped := len(Added(a.Plan.Spells, planned)) - len(Added(b.Plan.Spells, planned))
		return cmp.Or(moreAdded, moreDropped)
	})
	return moves
}

// Added returns the spells that one pair has and an earlier pair lacks.
func Added(before, after spells.Pair) []duel.Spell {
	added := spells.SetOf(after.Left, after.Right) &^ spells.SetOf(duel.NoSpell, before.Left, before.Right)
	return added.List()
}

// choicesFrom returns every legal choice from an offer. An empty offer has one, which is to cast nothing.
func choicesFrom(offer spells.Offer) []spells.Pair {
	var pairs []spells.Pair
	for spell := range offer.Both.All {
		pairs = append(pairs, spells.Pair{Left: spell, Right: spell})
	}
	if offer.Both != 0 && offer.Left|offer.Right == 0 {
		return pairs
	}
	for _, left := range listOrNoSpell(offer.Left) {
		for _, right := range listOrNoSpell(offer.Right) {
			pairs = append(pairs, spells.Pair{Left: left, Right: right})
		}
	}
	return pairs
}

func listOrNoSpell(set spells.Set) []duel.Spell {
	if set == 0 {
		return []duel.Spell{duel.NoSpell}
	}
	return set.List()
}
