// Package worstcase works out the most that a wizard can lose in the coming set of gestures, from his own view.
//
// It rebuilds the game from the view, and has the referee play the wizard's move against everything that the others can
// do (trial.go). With one opponent whose hands are in sight, the result is exact. Anywhere else it is an upper bound:
//
//   - an unseen gesture may have been any gesture (source.go);
//   - with several sources of spells, such as two enemies or an enemy and his bank, the harm that each can do is found
//     separately, and added up (bound.go).
//
// Team-mates are trusted not to aim at the wizard. His own held spells are taken to go to their usual subjects.
//
// Rules that take all orders at once have trials of their own (ordered.go), which follow the same plan. They also bound
// the loss in an extra turn that others take before the wizard gestures again (ordered_extraturn.go).
package worstcase

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// Of returns the forecast for a move. The viewer must be alive, and the view at the beginning of a set whose spells are
// not held. If he takes no part in that set, the move makes no difference.
func Of(view *duel.View, move forecast.Move) forecast.Forecast {
	if rulesets.Of(view).TakesOrders() {
		return ofOrders(view, move)
	}
	hp := view.Being(view.You).HP
	p := position{view: view, sources: sourcesOf(view, move.Charmed)}
	worst := p.worstLoss(move, hp)
	return forecast.Forecast{
		Worst: worst, Lethal: worst >= hp, Exact: p.isExact(), Safer: safestAlternative(view, move, worst, p.worstLoss),
	}
}

// A lossFunc returns the most hit points that the viewer can lose with a move, or limit if that is less.
type lossFunc func(move forecast.Move, limit int) int

// safestAlternative returns the alternative to a move that can lose the least, or nil if none is sure to lose less than
// worst.
func safestAlternative(view *duel.View, move forecast.Move, worst int, worstLoss lossFunc) *forecast.Alternative {
	var safest *forecast.Alternative
	for _, other := range alternativesTo(view, move) {
		if worst == 0 {
			break
		}
		if loss := worstLoss(other, worst); loss < worst {
			worst = loss
			safest = &forecast.Alternative{Gestures: other.Gestures, Spells: other.Plan.Spells, Worst: loss}
		}
	}
	return safest
}

// alternativesTo returns one move for each choice of spells that the viewer's hands can make without a risk of
// surrender, unless it only adds spells that cannot help. Those that add the fewest spells to the given move come
// first, then those that drop the fewest, and then the weightiest, so that Protection comes before Shield.
func alternativesTo(view *duel.View, move forecast.Move) []forecast.Move {
	state := rulesets.OrderedHandState(view, view.You, rulesets.HandState(view, view.You), move.Orders)
	binding := state.Next()
	planned := move.Plan.Spells
	var moves []forecast.Move
	for left := range duel.Unseen {
		for right := range duel.Unseen {
			picked := duel.Gestures{Left: left, Right: right}
			if binding.MightSurrender(picked) {
				continue
			}
			made, _ := binding.Apply(picked)
			for _, pair := range choicesFrom(state.After(made).Completed()) {
				isListed := slices.ContainsFunc(moves, func(m forecast.Move) bool { return m.Plan.Spells == pair })
				added := forecast.Added(planned, pair)
				if !isListed && (len(added) == 0 || slices.ContainsFunc(added, canSpareHP)) {
					moves = append(moves, move.With(picked, pair))
				}
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b forecast.Move) int {
		moreAdded := len(forecast.Added(planned, a.Plan.Spells)) - len(forecast.Added(planned, b.Plan.Spells))
		moreDropped := len(forecast.Added(a.Plan.Spells, planned)) - len(forecast.Added(b.Plan.Spells, planned))
		return cmp.Or(moreAdded, moreDropped, weightOf(b.Plan.Spells)-weightOf(a.Plan.Spells))
	})
	return moves
}

// weightOf returns the sum of the weights of a pair's spells.
func weightOf(pair spells.Pair) int {
	sum := 0
	for _, spell := range forecast.Added(spells.Pair{}, pair) {
		sum += spells.Weight(spell)
	}
	return sum
}

// canSpareHP reports whether a spell, at its usual subject, can lessen what its caster loses in the same set.
func canSpareHP(s duel.Spell) bool {
	return isDefence(s) || s == duel.DispelMagic || spells.IsStorm(s) || spells.SummonsElemental(s)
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
