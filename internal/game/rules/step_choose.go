package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// askChoices begins step 2: each wizard chooses and aims his spells, in secret. A spells.Decider
// decides which questions he is asked, and answering one opens the next.
func askChoices(g *Game) {
	for b, w := range g.roster.actingWizards {
		choice := &w.move.choice
		choice.Bank = w.bank
		if b.enchantments != 0 {
			choice.HasDelayedEffect = b.isUnder(duel.DelayedEffect, g.now)
			choice.HasPermanency = b.isUnder(duel.Permanency, g.now)
		}
		promptDecision(g, b.id, spells.DecideSpells)
	}
}

// promptDecision opens the question for the first decision, from the given one onwards, that a wizard has to make.
func promptDecision(g *Game, wizard duel.ID, from spells.Decision) {
	m := &g.roster.wizard(wizard).move
	decision := m.choice.Advance(from)
	if decision == spells.Decided {
		return
	}
	if decision == spells.DecideSubjects {
		addCasts(g, wizard, m)
	}
	g.prompts.add(Prompt{Wizard: wizard, topic: topicChoice, decision: decision})
}

// addCasts adds a cast for each spell that a wizard has chosen, aimed at its usual subject.
func addCasts(g *Game, wizard duel.ID, m *move) {
	for spell, hand := range m.choice.Casts {
		// Filling in the cast where it lies is much quicker than building it and copying it in.
		g.casts = append(g.casts, cast{})
		c := &g.casts[len(g.casts)-1]
		c.spell = spell
		c.hand = hand
		c.caster = wizard
		c.subject = spells.UsualSubject(&g.roster, wizard, spell)
		c.permanent = hand.Includes(m.choice.ExtendedHand)
		c.phase = g.now.phase
		c.witnesses = m.witnesses
	}
}

// recordDecision stores a legal answer to a question of step 2.
func recordDecision(g *Game, wizard duel.ID, decision spells.Decision, a duel.Answer) {
	if decision != spells.DecideSubjects {
		g.roster.wizard(wizard).move.choice.Record(decision, a)
		return
	}
	subjects := a.Targets
	for c := range g.casts.pending {
		if c.isFrom(wizard, g.now.phase) {
			c.subject = subjects[0]
			subjects = subjects[1:]
		}
	}
}

// commitChoices finishes step 3 by spending what each wizard's choice uses up. A release comes before
// the banking. The other viewers are told only when the spells land, which for a haste turn is a set later.
func commitChoices(g *Game) {
	for b, w := range g.roster.actingWizards {
		choice := &w.move.choice
		if choice.Spells.Left == duel.QuickLightning {
			w.spentLightning = true
		}
		if choice.Release {
			w.bank = duel.NoSpell
			emitDeferred(g.log, duel.BankEmptied{Wizard: b.id, Cause: duel.CauseUsed}, b.id, everyone)
		}
		if choice.BankedHand != duel.NoHand {
			w.bank = choice.Spells.Of(choice.BankedHand)
			emitDeferred(g.log, duel.Banked{Wizard: b.id, Spell: w.bank}, b.id, only(b.id))
			emitDeferred(g.log, b.removeEnchantment(duel.DelayedEffect, duel.CauseUsed), b.id, everyone)
		}
		if choice.ExtendedHand != duel.NoHand {
			emitDeferred(g.log, b.removeEnchantment(duel.Permanency, duel.CauseUsed), b.id, everyone)
		}
	}
}
