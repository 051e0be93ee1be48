package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// Gestures lists the gestures that a hand can make, in the order in which they are offered to the player.
var Gestures = []duel.Gesture{
	duel.Fingers, duel.Palm, duel.Snap, duel.Wave, duel.Digit, duel.Clap, duel.Knife, duel.Nothing,
}

// AwaitsGestures reports whether the question for the player's own gestures is open.
func (p *Plan) AwaitsGestures() bool {
	return slices.ContainsFunc(p.open, func(q openQuestion) bool {
		_, ok := q.Ask.(duel.AskGestures)
		return ok
	})
}

// FilledHands returns the hands that are not waiting for a gesture: those picked for, and those bound.
func (p *Plan) FilledHands() duel.Hand { return p.pickedHands | p.BoundHands() }

// Picked returns the gestures as the player picked them.
func (p *Plan) Picked() duel.Gestures { return p.picked }

// CharmedGestures returns the gesture that is planned for each wizard whom the player is asked to move.
func (p *Plan) CharmedGestures() map[duel.ID]duel.Gesture {
	gestures := map[duel.ID]duel.Gesture{}
	for _, q := range p.open {
		if ask, ok := q.Ask.(duel.AskCharmedGesture); ok {
			gestures[ask.Subject] = p.charmedGestures[ask.Subject]
		}
	}
	return gestures
}

// Expected returns what the hands will really do, as far as that can be known. A charmed hand's gesture is Unseen.
func (p *Plan) Expected() duel.Gestures {
	made, _ := p.Binding().Apply(p.picked)
	return made
}

// WithPick returns what [Plan.Picked] would return after a call of [Plan.Pick]. It does not change the plan.
func (p *Plan) WithPick(hand duel.Hand, g duel.Gesture) duel.Gestures {
	return p.picked.With(p.handsSetBy(hand, g), g)
}

// handsSetBy returns the hands that are set by picking a gesture for one hand. A clap sets both, and so does any
// gesture under Maladroitness.
func (p *Plan) handsSetBy(hand duel.Hand, g duel.Gesture) duel.Hand {
	if g == duel.Clap || p.MovesHandsTogether() {
		return duel.BothHands
	}
	return hand
}

// AsPicked returns what [Plan.Picked] returns once the player has picked the gestures of an answer. Under Maladroitness
// only the right hand's counts.
func (p *Plan) AsPicked(answer duel.Gestures) duel.Gestures {
	if p.MovesHandsTogether() {
		answer.Left = answer.Right
	}
	return answer
}

// Pick sets a hand's gesture, or both hands' at once. It does nothing unless gestures are awaited.
func (p *Plan) Pick(hand duel.Hand, g duel.Gesture) {
	if !p.AwaitsGestures() {
		return
	}
	p.picked = p.WithPick(hand, g)
	p.pickedHands |= p.handsSetBy(hand, g)
	p.nextHand = hand.Other()
}

// NextHand returns the hand that [Plan.PickNext] will set.
func (p *Plan) NextHand() duel.Hand { return p.nextHand }

// PickNext picks a gesture for the left hand, then for the right, and so on in turn, as the player types letters.
func (p *Plan) PickNext(g duel.Gesture) { p.Pick(p.nextHand, g) }

// UndoPick clears the hand that was picked for last. It does nothing unless gestures are awaited.
func (p *Plan) UndoPick() {
	if !p.AwaitsGestures() || p.pickedHands == duel.NoHand {
		return
	}
	hand := p.nextHand.Other()
	if !p.pickedHands.Includes(hand) {
		hand = hand.Other()
	}
	if p.MovesHandsTogether() {
		hand = duel.BothHands
	}
	p.picked = p.picked.With(hand, duel.Nothing)
	p.pickedHands &^= hand
	p.nextHand = hand
	if p.pickedHands == duel.NoHand {
		p.nextHand = duel.Left
	}
}

// expectedOffer returns the spells that the expected gestures complete.
func (p *Plan) expectedOffer() spells.Offer {
	return p.player.handState().After(p.Expected()).Completed()
}

// Spells returns the spells that the plan would cast from an offer.
func (p *Plan) Spells(offer spells.Offer) spells.Pair { return offer.Fill(p.wantedSpells) }
