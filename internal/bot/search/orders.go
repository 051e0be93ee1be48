package search

// This file turns a move into orders, under rules that take all of a wizard's orders at once.

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/spells"
)

// An orderBuffer holds one wizard's orders, and all the memory that they point to, so that a search reuses it.
type orderBuffer struct {
	duel.Orders
	// subjects is indexed by the hand.
	subjects [duel.Right + 1]duel.Target
}

// Orders returns the orders that carry out a wizard's move. They are valid until his next orders.
func (p *policy) Orders(wizard duel.ID) *duel.Orders {
	move, buffer := &p.moves[wizard], &p.orders[wizard]
	buffer.Orders = duel.Orders{
		Spells:   spells.Pair{Left: move.Left.Spell, Right: move.Right.Spell},
		Release:  move.Release.Spell != duel.NoSpell,
		Victims:  buffer.Victims[:0],
		Bindings: buffer.Bindings[:0],
	}
	if move.Banks {
		buffer.Bank = weightierHand(buffer.Spells)
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if buffer.Spells.Of(hand) != duel.NoSpell {
			p.orderSpell(wizard, hand)
		}
	}
	if _, phase := p.game.Turn(); phase == duel.NormalTurn {
		p.orderMonsters(wizard)
	}
	if move.BoundHand != duel.NoHand {
		p.orderBindings(wizard)
	}
	return &buffer.Orders
}

// weightierHand returns the hand with the weightier of two spells, of which one may be NoSpell.
func weightierHand(pair spells.Pair) duel.Hand {
	if pair.Left == duel.NoSpell {
		return duel.Right
	}
	return spells.Claim{Spells: pair, Usual: duel.Left}.StrongerHand()
}

// orderSpell aims a hand's spell, and makes it permanent if it can. It names no subject where the usual one will do,
// since the subject would also serve for whatever a mind spell makes the hand cast instead.
func (p *policy) orderSpell(wizard duel.ID, hand duel.Hand) {
	buffer := &p.orders[wizard]
	spell := buffer.Spells.Of(hand)
	target := p.target(wizard, spell, hand)
	buffer.subjects[hand] = target
	if target != (duel.Target{Being: p.game.UsualSubject(wizard, spell)}) {
		buffer.Subjects = buffer.Subjects.With(hand, &buffer.subjects[hand])
	}
	isWorthExtending := spells.Classic.IsExtendable(spell) || spell == duel.Maladroitness
	isAimedAsUsual := p.moves[wizard].CastingOf(hand).Aim == nnet.DefaultAim(spell)
	if isWorthExtending && isAimedAsUsual && hand != buffer.Bank && p.game.Being(wizard).IsUnder(duel.Permanency) {
		buffer.Extend = cmp.Or(buffer.Extend, hand)
	}
}

// orderMonsters gives a victim to each monster that a wizard has, summons or charms.
func (p *policy) orderMonsters(wizard duel.ID) {
	for monster := range p.game.Monsters {
		if monster.Master() == wizard && monster.State() == duel.Alive {
			p.orderMonster(wizard, duel.Target{Being: monster.ID()}, monster.Kind())
		}
	}
	buffer := &p.orders[wizard]
	for hand := duel.Left; hand <= duel.Right; hand++ {
		spell, subject := buffer.Spells.Of(hand), buffer.subjects[hand]
		switch {
		case spells.SummonsServant(spell):
			p.orderMonster(wizard, duel.Target{Being: wizard, Hand: hand}, spells.SummonedKind(spell))
		case spell == duel.CharmMonster && (subject.Hand != duel.NoHand || subject.Being >= duel.FirstMonster):
			p.addVictimOrder(wizard, subject, p.foes[wizard])
		}
	}
}

// orderMonster gives a victim to one of a wizard's monsters, which is of that kind.
func (p *policy) orderMonster(wizard duel.ID, monster duel.Target, kind duel.Kind) {
	allowed := wizardPrey
	if p.moves[wizard].HuntsMonsters {
		allowed = monsterPrey
	}
	p.addVictimOrder(wizard, monster, p.bestVictim(wizard, kind, allowed))
}

// addVictimOrder adds an order for a monster, unless it has one.
func (p *policy) addVictimOrder(wizard duel.ID, monster duel.Target, victim duel.ID) {
	buffer := &p.orders[wizard]
	if !slices.ContainsFunc(buffer.Victims, func(o duel.VictimOrder) bool { return o.Monster == monster }) {
		buffer.Victims = append(buffer.Victims, duel.VictimOrder{Monster: monster, Victim: duel.Target{Being: victim}})
	}
}

// orderBindings names the move's hand and gesture for each wizard whose hand a wizard picks.
func (p *policy) orderBindings(wizard duel.ID) {
	move, buffer := &p.moves[wizard], &p.orders[wizard]
	for id := range livingWizards(p.game) {
		if _, controller := p.game.Being(id).Binding(); controller == wizard {
			order := duel.BindingOrder{Subject: id, Hand: move.BoundHand, Gesture: move.CharmedGesture()}
			buffer.Bindings = append(buffer.Bindings, order)
		}
	}
}

// realOrders returns a wizard's orders for the real duel, in memory of their own. They differ from those of a search in
// giving a charmed ally a useful gesture.
func (p *policy) realOrders(wizard duel.ID) *duel.Orders {
	p.orders[wizard] = orderBuffer{}
	orders := *p.Orders(wizard)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if subject := orders.Subjects.Of(hand); subject != nil {
			orders.Subjects = orders.Subjects.With(hand, new(*subject))
		}
	}
	for i := range orders.Bindings {
		order := &orders.Bindings[i]
		if binding, _ := p.game.Being(order.Subject).Binding(); binding.Spell != duel.CharmPerson {
			order.Gesture = duel.Nothing
		} else if p.game.AreAllies(wizard, order.Subject) {
			order.Gesture = p.gestureForAlly(order.Subject, order.Hand)
		}
	}
	p.orders[wizard] = orderBuffer{}
	return &orders
}
