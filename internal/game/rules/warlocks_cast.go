package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// castOrderedSpells turns what each wizard's hands have completed into casts, as far as possible as he has ordered.
// A release comes before the banking.
func castOrderedSpells(g *Game) {
	for b, w := range g.roster.actingWizards {
		orders := &g.orders[b.id-1]
		if orders.Release && w.bank != duel.NoSpell {
			orders.use.Release = true
			releaseBankedSpell(g, b.id, w)
		}
		offer := w.move.choice.Offer
		chosen := offer.Fill(orders.Spells)
		for hand := duel.Left; hand <= duel.Right; hand++ {
			orders.use.Spells = orders.use.Spells.With(hand, chosen.Of(hand) == orders.Spells.Of(hand))
		}
		if offer.Both.Has(chosen.Left) {
			castOrBank(g, b, chosen.Left, duel.BothHands)
		} else {
			castOrBank(g, b, chosen.Left, duel.Left)
			castOrBank(g, b, chosen.Right, duel.Right)
		}
	}
}

// newOrderedCast returns a wizard's cast of a spell, with no hand and no subject. No spell is held from a haste turn
// under these rules, so every cast counts as that of a normal turn.
func newOrderedCast(spell duel.Spell, caster duel.ID, w *wizard) cast {
	return cast{
		spell: spell, caster: caster, phase: duel.NormalTurn, witnesses: w.move.witnesses, redaction: RedactCaster,
	}
}

// releaseBankedSpell casts a wizard's banked spell at the subject that it was banked with, if that is still alive.
func releaseBankedSpell(g *Game, wizard duel.ID, w *wizard) {
	released := newOrderedCast(w.bank, wizard, w)
	if g.roster.IsAlive(w.bankSubject) {
		released.subject = w.bankSubject
	}
	g.casts = append(g.casts, released)
	w.bank = duel.NoSpell
	w.bankSubject = duel.Nobody
	emit(g.log, duel.BankEmptied{Wizard: wizard, Cause: duel.CauseUsed})
}

// castOrBank aims the spell of one hand or of both, if there is one, and then banks it or adds its cast.
func castOrBank(g *Game, b *being, spell duel.Spell, hand duel.Hand) {
	if spell == duel.NoSpell {
		return
	}
	w, orders := g.roster.wizard(b.id), &g.orders[b.id-1]
	namingHand := hand
	if hand == duel.BothHands {
		namingHand = duel.Left
	}
	target := orderedTarget(g, b.id, spell, namingHand)

	if orders.Bank == namingHand && spell != duel.Stab && b.isUnder(duel.DelayedEffect, g.now) {
		orders.use.Bank = true
		orders.bankedAt = target
		w.bank = spell
		emit(g.log, b.removeEnchantment(duel.DelayedEffect, duel.CauseUsed))
		return
	}
	c := newOrderedCast(spell, b.id, w)
	c.hand = hand
	if orders.Extend == namingHand && g.rules.Spells().IsExtendable(spell) && b.isUnder(duel.Permanency, g.now) {
		orders.use.Extend = true
		c.permanent = true
		emit(g.log, b.removeEnchantment(duel.Permanency, duel.CauseUsed))
	}
	switch {
	case target.Hand == duel.NoHand:
		c.subject = target.Being
	case !spells.LandsBeforeMonsters(spell):
		c.aimedWizard, c.aimedHand = target.Being, target.Hand
	}
	g.casts = append(g.casts, c)
}

// orderedTarget returns the target that a wizard has ordered for a hand's spell, or else the usual one.
func orderedTarget(g *Game, wizard duel.ID, spell duel.Spell, hand duel.Hand) duel.Target {
	orders := &g.orders[wizard-1]
	if spells.IsStorm(spell) {
		return duel.Target{}
	}
	orders.use.Subjects = orders.use.Subjects.With(hand, true)
	if ordered := orders.Subjects.Of(hand); ordered != nil {
		return *ordered
	}
	return duel.Target{Being: spells.UsualSubject(&g.roster, wizard, spell)}
}
