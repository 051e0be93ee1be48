package plan

import "spellcast/duel"

// adoptOrders replaces every choice but the gestures with those of some orders. The gestures must be planned already.
func (p *Plan) adoptOrders(orders *duel.Orders) {
	p.forgetOrders()
	p.wantedSpells = orders.Spells
	p.release = orders.Release
	p.bankedHand = new(orders.Bank)
	p.extendedHand = orders.Extend
	for _, wizard := range p.player.view.Wizards() {
		p.namedHands[wizard.ID] = duel.Left // Orders that name no hand bind the left, whichever the plan would propose.
	}
	for _, order := range orders.Bindings {
		p.namedHands[order.Subject] = order.Hand
		p.charmedGestures[order.Subject] = order.Gesture
	}
	for _, order := range orders.Victims {
		p.victims[orderKey{monster: order.Monster}] = p.withoutIdleHand(order.Victim)
	}
	offer := p.expectedOffer()
	chosen := p.Spells(offer)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		subject := orders.Subjects.Of(hand)
		if subject == nil {
			continue
		}
		cast := orderedCast{spell: chosen.Of(hand), hand: hand, isBanked: orders.Bank == hand}
		if cast.spell != duel.NoSpell {
			cast.hand = castingHands(offer, chosen, hand)
		}
		p.subjects[cast.key()] = p.withoutIdleHand(*subject)
		if subject.Hand != duel.NoHand && !cast.reachesHands() {
			p.subjects[cast.key()] = duel.Target{}
		}
	}
}

// forgetOrders forgets every choice but the gestures.
func (p *Plan) forgetOrders() {
	picked, pickedHands := p.picked, p.pickedHands
	p.Reset()
	p.picked, p.pickedHands = picked, pickedHands
}

// withoutIdleHand returns nobody in place of a hand that cannot summon, which no field offers.
func (p *Plan) withoutIdleHand(target duel.Target) duel.Target {
	if p.isIdleHand(target) {
		return duel.Target{}
	}
	return target
}
