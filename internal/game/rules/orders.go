package rules

// This file asks for and keeps each wizard's orders, under rules that take them all at once.

import (
	"cmp"

	"spellcast/duel"
)

// An OrderUse says which parts of a wizard's orders, and of others' orders about him, applied in a set of gestures.
type OrderUse struct {
	// Spells and Subjects say whose named spell was cast, and whose subject was needed.
	Spells, Subjects      duel.Pair[bool]
	Release, Bank, Extend bool
	// BoundHand and CharmedGesture say that another wizard's binding order about this wizard was asked for.
	BoundHand, CharmedGesture bool
}

// givenOrders is a wizard's orders for the current set of gestures, and what has come of them so far.
type givenOrders struct {
	*duel.Orders
	use OrderUse
	// summoned holds the monster that each hand has summoned.
	summoned duel.Pair[duel.ID]
	// bankedAt is the target of the spell that has been banked, until the monsters have appeared.
	bankedAt duel.Target
}

// usualOrders is the orders of a wizard who gives none. Nothing changes it.
var usualOrders = &duel.Orders{}

// promptOrders asks the given wizards for their gestures and orders, and discards any that they gave earlier.
func promptOrders(g *Game, wizards ViewerSet) {
	for id := range g.roster.wizardIDs {
		if wizards.has(id) {
			g.orders[id-1] = givenOrders{Orders: usualOrders}
		}
	}
	promptOwnGestures(g, wizards)
}

// orderChoices returns the orders that a wizard can give in this set, or nil if the rules take none.
func orderChoices(g *Game, wizard duel.ID) *duel.OrderChoices {
	if !g.rules.TakesOrders() {
		return nil
	}
	self := g.roster.being(wizard)
	choices := &duel.OrderChoices{
		CanRelease: g.roster.wizard(wizard).bank != duel.NoSpell,
		CanBank:    self.isUnder(duel.DelayedEffect, g.now),
		CanExtend:  self.isUnder(duel.Permanency, g.now),
	}
	for b := range g.roster.living {
		choices.Targets = append(choices.Targets, duel.Target{Being: b.id})
	}
	for b := range g.roster.actingWizards {
		left, right := duel.Target{Being: b.id, Hand: duel.Left}, duel.Target{Being: b.id, Hand: duel.Right}
		choices.Targets = append(choices.Targets, left, right)
		if binding, controller := warlocksBindingOf(g, b); controller == wizard {
			choices.Bindings = append(choices.Bindings, duel.AskHand{Spell: binding.Spell, Subject: b.id})
		}
	}
	for _, target := range choices.Targets {
		if takesVictimOrders(g, target) {
			choices.Monsters = append(choices.Monsters, target)
		}
	}
	choices.Targets = append(choices.Targets, duel.Target{})
	return choices
}

// takesVictimOrders reports whether a legal target is a monster or a hand that can be given a victim in this set.
func takesVictimOrders(g *Game, target duel.Target) bool {
	kind := g.roster.being(target.Being).kind
	isMonster := target.Hand != duel.NoHand || kind != duel.Wizard && !kind.IsElemental()
	return isMonster && g.now.phase == duel.NormalTurn
}

// recordOrders keeps a wizard's legal orders, which may be nil. It does not copy them.
func recordOrders(g *Game, wizard duel.ID, orders *duel.Orders) {
	if g.rules.TakesOrders() {
		g.orders[wizard-1].Orders = cmp.Or(orders, usualOrders)
	}
}

// UseOfOrders returns which orders by or about a wizard have applied in the set of gestures that has just ended.
func (g *Game) UseOfOrders(wizard duel.ID) OrderUse { return g.orders[wizard-1].use }

// resolveTarget returns the being that a target stands for, once this set's monsters have appeared.
func (g *Game) resolveTarget(target duel.Target) duel.ID {
	if target.Hand == duel.NoHand {
		return target.Being
	}
	return g.orders[target.Being-1].summoned.Of(target.Hand)
}
