package duelscript

// This file writes a cell's choices under rules that take all of a wizard's orders at once. A script may hold only the
// orders that came to something, so they are written once their set of gestures has been played.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/rules"
)

// addAppliedOrders adds the words for those orders of the match's last finished set that applied.
func (e *exporter) addAppliedOrders(m *match.Match) {
	for i := range e.seats {
		wizard := duel.ID(i + 1)
		if cell := e.cellAt(m.FinishedSets()-1, wizard); cell.orders != nil {
			cell.addSpellOrders(e.seats, m.UseOfLastOrders(wizard))
			cell.addBindingOrders(e.seats)
			cell.orders = nil
		}
	}
}

// addSpellOrders adds the words for the cell's orders about its own spells.
func (c *cellDraft) addSpellOrders(seats nameTable, use rules.OrderUse) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if spell := c.orders.Spells.Of(hand); spell != duel.NoSpell && use.Spells.Of(hand) {
			c.addChoice(formatHand(hand) + "=" + spell.String())
		}
		if subject := c.orders.Subjects.Of(hand); subject != nil && use.Subjects.Of(hand) {
			c.addChoice(formatHand(hand) + "@" + seats.formatTarget(*subject))
		}
	}
	if use.Release {
		c.addChoice("release")
	}
	if use.Bank {
		c.addChoice("bank=" + formatHand(c.orders.Bank))
	}
	if use.Extend {
		c.addChoice("extend=" + formatHand(c.orders.Extend))
	}
}

// addBindingOrders adds the words for the hands that the cell's wizard was asked to name.
func (c *cellDraft) addBindingOrders(seats nameTable) {
	for _, order := range c.orders.Bindings {
		at := slices.IndexFunc(c.askedBindings, func(ask duel.AskHand) bool { return ask.Subject == order.Subject })
		if at < 0 {
			continue
		}
		c.addChoice(seats.name(order.Subject) + ".hand=" + formatHand(order.Hand))
		if c.askedBindings[at].Spell == duel.CharmPerson && order.Gesture != duel.Nothing {
			c.addChoice(seats.name(order.Subject) + ".gesture=" + order.Gesture.String())
		}
	}
}

// addVictimOrder adds the word for a change of a monster's standing victim to its master's cell. The view must be at
// that event.
func (e *exporter) addVictimOrder(view *duel.View, summoners summonerTable, order duel.Ordered) {
	monster, victim := summoners.targetFor(order.Monster), summoners.targetFor(order.Victim)
	cell := e.cellAt(len(view.Turns)-1, view.Being(order.Monster).Master)
	cell.addChoice(e.seats.formatTarget(monster) + "@" + e.seats.formatTarget(victim))
}

// A summonerTable holds the hand that has summoned each of the current set's new monsters.
type summonerTable map[duel.ID]duel.Target

// add notes a monster that has just appeared in a view. The view's latest cast is its summons.
func (t summonerTable) add(view *duel.View, monster duel.ID) {
	summons := view.Casts[len(view.Casts)-1]
	t[monster] = duel.Target{Being: summons.Caster, Hand: summons.Hand}
}

// targetFor returns the target by which an order names a being. A new monster is named by its summoner's hand.
func (t summonerTable) targetFor(being duel.ID) duel.Target {
	if hand, isNew := t[being]; isNew {
		return hand
	}
	return duel.Target{Being: being}
}
