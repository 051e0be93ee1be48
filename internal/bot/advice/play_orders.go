package advice

// This file answers from a line under rules that take all of a wizard's orders at once.

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// answerWithOrders returns a wizard's gestures and orders in the current set.
func (p *linePlayer) answerWithOrders(wizard duel.ID, choices *duel.OrderChoices) duel.Answer {
	move := p.beginMove(wizard)
	var orders duel.Orders
	if move.Orders != nil {
		orders = *move.Orders
	} else {
		orders = spellOrders(move.Spells, choices)
		orders.Victims = p.victimOrders(wizard, choices)
	}
	orders.Bindings = slices.Clip(orders.Bindings)
	for _, ask := range choices.Bindings {
		if _, isOrdered := spells.BindingOrderFor(&orders, ask.Subject); !isOrdered {
			orders.Bindings = append(orders.Bindings, p.bindingOrder(wizard, ask.Subject))
		}
	}

	gestures := move.Gestures
	if binding, _ := p.game.Being(wizard).Binding(); binding.Spell == duel.Maladroitness {
		gestures.Right = cmp.Or(gestures.Right, gestures.Left)
	}
	return duel.Answer{Gestures: gestures, Orders: &orders}
}

// spellOrders returns the orders that cast some spells, and aim any other spell at nobody.
func spellOrders(casts []spells.AimedSpell, choices *duel.OrderChoices) duel.Orders {
	nobody := &duel.Target{}
	orders := duel.Orders{Subjects: duel.Pair[*duel.Target]{Left: nobody, Right: nobody}}
	for _, aimed := range casts {
		orders.Release = orders.Release || aimed.Hand == duel.NoHand
		orders.Spells = orders.Spells.With(aimed.Hand, aimed.Spell)
		if subject := targetOf(aimed); slices.Contains(choices.Targets, subject) {
			orders.Subjects = orders.Subjects.With(aimed.Hand, &subject)
		}
	}
	return orders
}

// victimOrders returns the orders that a wizard gives to monsters, in a move that has no Orders of its own. He gives
// them to every monster, and they count for those that turn out to be his.
func (p *linePlayer) victimOrders(wizard duel.ID, choices *duel.OrderChoices) []duel.VictimOrder {
	viewer, planned := p.line.View.You, p.line.firstMove(wizard).Victims
	var orders []duel.VictimOrder
	for _, monster := range choices.Monsters {
		var victim duel.Target
		at := slices.IndexFunc(planned, func(v duel.PlannedVictim) bool { return v.Monster == monster.Being })
		switch {
		case at >= 0:
			victim.Being = planned[at].Victim
		case wizard == viewer:
			continue
		case !p.game.AreAllies(wizard, viewer):
			victim.Being = viewer
		}
		if slices.Contains(choices.Targets, victim) {
			orders = append(orders, duel.VictimOrder{Monster: monster, Victim: victim})
		}
	}
	return orders
}

// bindingOrder returns the hand and the gesture that a wizard names for a subject, if his move's Orders name none.
func (p *linePlayer) bindingOrder(wizard, subject duel.ID) duel.BindingOrder {
	hand := cmp.Or(p.line.Secrets[subject-1].BoundHand, duel.Left)
	if p.played[wizard] > 1 {
		hand = cmp.Or(p.line.firstMove(wizard).BoundHand, hand)
	}
	gesture, isPicked := p.current[wizard].Charmed[subject]
	if !isPicked {
		gesture = p.beginMove(subject).Gestures.Of(hand)
	}
	return duel.BindingOrder{Subject: subject, Hand: hand, Gesture: gesture}
}
