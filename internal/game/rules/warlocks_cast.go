package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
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
		match := g.rules.matcher.Match(w.history)
		if w.move.gestures == (duel.Gestures{Left: duel.Knife, Right: duel.Knife}) { // Only the right hand stabs.
			match.Left, match.Longest.Left = 0, duel.NoSpell
		}
		chosen, isTwoHanded := chooseOrderedSpells(match, orders.Spells)
		for hand := duel.Left; hand <= duel.Right; hand++ {
			orders.use.Spells = orders.use.Spells.With(hand, chosen.Of(hand) == orders.Spells.Of(hand))
		}
		if isTwoHanded {
			castOrBank(g, b, chosen.Left, duel.BothHands)
		} else {
			castOrBank(g, b, chosen.Left, duel.Left)
			castOrBank(g, b, chosen.Right, duel.Right)
		}
	}
}

// chooseOrderedSpells returns the spells that a wizard casts. A named spell that he has not completed gives way to the
// usual one, which is a two-handed spell if there is any, and otherwise the longest.
func chooseOrderedSpells(match hands.Match, named spells.Pair) (chosen spells.Pair, isTwoHanded bool) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if s := named.Of(hand); match.Both.Has(s) {
			return spells.Pair{Left: s, Right: s}, true
		}
	}
	hasLeft, hasRight := match.Left.Has(named.Left), match.Right.Has(named.Right)
	if s := match.LongestOfBoth; s != duel.NoSpell && !hasLeft && !hasRight {
		return spells.Pair{Left: s, Right: s}, true
	}
	chosen = match.Longest
	if hasLeft {
		chosen.Left = named.Left
	}
	if hasRight {
		chosen.Right = named.Right
	}
	return chosen, false
}

// releaseBankedSpell casts a wizard's banked spell at the subject that it was banked with, if that is still alive.
func releaseBankedSpell(g *Game, wizard duel.ID, w *wizard) {
	released := cast{spell: w.bank, caster: wizard, phase: duel.NormalTurn, witnesses: w.move.witnesses}
	if g.roster.IsAlive(w.bankSubject) {
		released.subject = w.bankSubject
	}
	g.casts = append(g.casts, released)
	w.bank = duel.NoSpell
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
		emit(g.log, duel.Banked{Wizard: b.id, Spell: spell})
		emit(g.log, b.removeEnchantment(duel.DelayedEffect, duel.CauseUsed))
		return
	}
	// No spell is held from a haste turn under these rules, so every cast counts as that of a normal turn.
	c := cast{spell: spell, caster: b.id, hand: hand, phase: duel.NormalTurn, witnesses: w.move.witnesses}
	if orders.Extend == namingHand && isExtendableInWarlocks(spell) && b.isUnder(duel.Permanency, g.now) {
		orders.use.Extend = true
		c.permanent = true
		emit(g.log, b.removeEnchantment(duel.Permanency, duel.CauseUsed))
	}
	switch {
	case target.Hand == duel.NoHand:
		c.subject = target.Being
	case !landsBeforeMonsters(spell):
		c.aimedWizard, c.aimedHand = target.Being, target.Hand
	}
	g.casts = append(g.casts, c)
}

// orderedTarget returns the target that a wizard has ordered for a hand's spell, or else the usual one.
func orderedTarget(g *Game, wizard duel.ID, spell duel.Spell, hand duel.Hand) Target {
	orders := &g.orders[wizard-1]
	if spells.IsStorm(spell) {
		return Target{}
	}
	orders.use.Subjects = orders.use.Subjects.With(hand, true)
	switch ordered := orders.Subjects.Of(hand); {
	case ordered != nil:
		return *ordered
	case summonsElemental(spell):
		return Target{}
	default:
		return Target{Being: spells.UsualSubject(&g.roster, wizard, spell)}
	}
}

// landsBeforeMonsters reports whether a spell lands too early to reach a monster that appears in the same set.
func landsBeforeMonsters(s duel.Spell) bool {
	return s == duel.CounterSpell || s == duel.MagicMirror || s == duel.DispelMagic || spells.IsSummons(s)
}

func summonsElemental(s duel.Spell) bool {
	return s == spells.SummonFireElemental || s == spells.SummonIceElemental
}

// isExtendableInWarlocks reports whether Permanency can take a spell, even if it is wasted on it.
func isExtendableInWarlocks(s duel.Spell) bool {
	switch s {
	case duel.DelayedEffect, duel.Permanency, duel.CharmMonster, duel.ResistHeat, duel.ResistCold:
		return true
	default:
		return spells.IsExtendable(s)
	}
}
