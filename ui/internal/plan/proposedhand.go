package plan

// This file works out which hand the plan proposes for the player's Paralysis or Charm Person to bind.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// handToBind returns the hand that the player has named, or else the proposed one. Where the hand is a question of its
// own, the proposal is that question's usual answer.
func (p *Plan) handToBind(subject duel.ID) duel.Hand {
	if named := p.namedHands[subject]; named != duel.NoHand || !p.TakesOrders() {
		return handOrLeft(named)
	}
	if p.proposedHands[subject] == duel.NoHand {
		p.proposedHands[subject] = proposeHand(p.player, subject)
	}
	return p.proposedHands[subject]
}

// proposeHand returns the hand whose binding leaves an enemy the least, or the player or a team-mate the most.
// A charmed hand is taken to do nothing. Of two equal hands it returns the left.
func proposeHand(player player, subject duel.ID) duel.Hand {
	free := rulesets.HandState(player.view, subject)
	valueIfBound := func(hand duel.Hand) float64 {
		orders := &duel.Orders{Bindings: []duel.BindingOrder{{Subject: subject, Hand: hand}}}
		return handStateValue(rulesets.OrderedHandState(player.view, subject, free, orders))
	}
	ifLeft, ifRight := valueIfBound(duel.Left), valueIfBound(duel.Right)
	isAlly := spells.AreAllies(player.roster(), player.id(), subject)
	if isAlly && ifRight > ifLeft || !isAlly && ifRight < ifLeft {
		return duel.Right
	}
	return duel.Left
}

// handStateValue rates the gestures, short of surrender, that a wizard can make next. It adds the best of them to the
// worst, so that a spell which he is forced to complete counts for more than one which he may choose.
func handStateValue(state hands.State) float64 {
	var values []float64
	for _, made := range state.PossibleGestures() {
		if !hands.IsSurrender(made) {
			values = append(values, moveValue(state.After(made)))
		}
	}
	return slices.Max(values) + slices.Min(values)
}

// moveValue adds the weights of the spells that the latest gestures complete to the urgency of each hand's best
// prospect.
func moveValue(after hands.State) float64 {
	offer := after.Completed()
	completed := max(greatestWeight(offer.Left)+greatestWeight(offer.Right), greatestWeight(offer.Both))
	return float64(completed) + greatestUrgency(after, duel.Left) + greatestUrgency(after, duel.Right)
}

func greatestWeight(set spells.Set) int {
	greatest := 0
	for spell := range set.All {
		greatest = max(greatest, spells.Weight(spell))
	}
	return greatest
}

func greatestUrgency(state hands.State, hand duel.Hand) float64 {
	greatest := 0.0
	for _, prospect := range state.Prospects(hand) {
		greatest = max(greatest, prospect.Urgency())
	}
	return greatest
}
