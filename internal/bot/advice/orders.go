package advice

// This file makes moves of a wizard's orders, under rules that take them all at once.

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// MoveFromOrders returns the move in which the viewer picks some gestures and gives some orders, which may be nil, in
// his current set.
func MoveFromOrders(view *duel.View, picked duel.Gestures, orders *duel.Orders) Move {
	state, viewer := rulesets.HandState(view, view.You), view.Being(view.You)
	made, _ := state.Next().Apply(picked)
	move := Move{Gestures: made, Orders: withOwnBindings(view, cmp.Or(orders, &duel.Orders{}))}
	offer := state.After(made).Completed()
	cast := offer.Fill(move.Orders.Spells)
	if offer.Both.Has(cast.Left) {
		move.Spells = append(move.Spells, aimByOrders(view, move.Orders, cast.Left, duel.BothHands))
	} else {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if cast.Of(hand) != duel.NoSpell {
				move.Spells = append(move.Spells, aimByOrders(view, move.Orders, cast.Of(hand), hand))
			}
		}
	}
	if move.Orders.Release && viewer.HasBank {
		move.Spells = append(move.Spells, spells.AimedSpell{Spell: viewer.Bank, Subject: viewer.BankSubject})
	}
	return move
}

// aimByOrders returns a spell of the viewer's hands, with the subject that his orders give it.
func aimByOrders(view *duel.View, orders *duel.Orders, spell duel.Spell, hand duel.Hand) spells.AimedSpell {
	subject := forecast.OrderedTarget(view, orders, spell, hand)
	return spells.AimedSpell{Spell: spell, Hand: hand, Subject: subject.Being, SubjectHand: subject.Hand}
}

// withOwnBindings returns a copy of some orders that names a hand for exactly those wizards whose hands the viewer
// names in the current set. It returns nil for nil.
func withOwnBindings(view *duel.View, orders *duel.Orders) *duel.Orders {
	if orders == nil {
		return nil
	}
	own := *orders
	own.Bindings = nil
	for _, wizard := range view.Wizards() {
		if !rulesets.NamesHandOf(view, wizard.ID) {
			continue
		}
		order, _ := spells.BindingOrderFor(orders, wizard.ID)
		if rulesets.HandState(view, wizard.ID).Next().Spell != duel.CharmPerson {
			order.Gesture = duel.Nothing
		}
		own.Bindings = append(own.Bindings, order)
	}
	return &own
}

// targetOf returns the being or the hand that a spell is aimed at.
func targetOf(aimed spells.AimedSpell) duel.Target {
	return duel.Target{Being: aimed.Subject, Hand: aimed.SubjectHand}
}

// haveSameEffect reports whether two moves' orders, which may be nil, bind, bank and attack alike, whichever hand casts
// which spell.
func haveSameEffect(a, b *duel.Orders) bool {
	if a == nil || b == nil {
		return a == b
	}
	hasSameVictim := func(x, y duel.VictimOrder) bool { return x.Victim == y.Victim }
	return slices.Equal(a.Bindings, b.Bindings) && slices.EqualFunc(a.Victims, b.Victims, hasSameVictim) &&
		takenSpell(a, a.Bank) == takenSpell(b, b.Bank) && takenSpell(a, a.Extend) == takenSpell(b, b.Extend)
}

// takenSpell returns the spell that some orders name for a hand, or NoSpell for NoHand.
func takenSpell(orders *duel.Orders, hand duel.Hand) duel.Spell {
	if hand == duel.NoHand {
		return duel.NoSpell
	}
	return orders.Spells.Of(hand)
}
