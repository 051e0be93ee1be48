package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// landWarlocksEnchantments lets enchantments take hold. Remove Enchantment acts last, and empties no bank.
func landWarlocksEnchantments(g *Game) {
	for c := range g.casts.pending {
		switch subject := g.roster.being(c.subject); {
		case spells.IsMind(c.spell):
			landWarlocksMindSpells(g, subject, c)
		case !spells.IsEnchantment(c.spell):
		case g.rules.Spells().IsImmune(subject.kind, c.spell):
			c.fail(g.log, duel.CauseImmune)
		default:
			c.succeed(g.log)
			applyWarlocksEnchantment(g, subject, c)
		}
	}
	for b := range g.roster.living {
		if b.tally.hitByRemoveEnchantment {
			b.endAllEffects(g.log, duel.Because(duel.RemoveEnchantment))
			b.stopsTime = false
		}
	}
}

// applyWarlocksEnchantment gives an enchantment that is not a mind spell its effect.
func applyWarlocksEnchantment(g *Game, subject *being, c *cast) {
	isWizard := subject.kind == duel.Wizard
	switch {
	case c.spell == duel.AntiSpell:
		g.roster.wizard(subject.id).breakHistory()
		emit(g.log, duel.HistoryBroken{Wizard: subject.id})
	case c.spell == duel.TimeStop:
		subject.stopsTime = isWizard
		subject.tally.hitByTimeStop = true
	case spells.IsSickness(c.spell) && !isWizard: // It kills a monster in this set.
		subject.setDuration(c.spell, durationFrom(g.now.turn, spells.Lifetime{}))
	default:
		enchant(g, subject, c)
	}
}

// landWarlocksMindSpells settles all the pending mind spells at one subject, of which first is the first.
func landWarlocksMindSpells(g *Game, subject *being, first *cast) {
	count := 0
	for c := range g.casts.pending {
		if c.isMindSpellAt(subject.id) {
			count++
		}
	}
	failure := warlocksMindFailure(g, subject, first, count)
	for c := range g.casts.pending {
		if c.isMindSpellAt(subject.id) {
			c.settle(g.log, outcome{failure: failure})
		}
	}
	if slot, isWaiting := waitingMindSlot(subject, g.now); isWaiting {
		subject.endMindSpell(g.log, slot, duel.CauseClash)
	}
	switch {
	case failure != "":
	case first.spell == duel.CharmMonster:
		subject.setMaster(g.log, first.caster)
	default:
		applyWarlocksMindSpell(g, subject, first)
	}
}

// waitingMindSlot returns the slot of a mind spell that has yet to bind a being, and that cancels with any mind spell
// which lands on the being now. It returns false if there is no such spell.
func waitingMindSlot(b *being, now moment) (mindSlot, bool) {
	slot := nextTurnSlot
	switch {
	case b.kind == duel.Wizard:
	case now.phase == duel.HasteTurn:
		return slot, false
	case now.phase == duel.NormalTurn:
		slot = thisTurnSlot
	}
	return slot, b.mindSpells[slot].spell != duel.NoSpell
}

// warlocksMindFailure returns why so many mind spells that land on a subject together fail, or the empty Cause if there
// is one and it works.
func warlocksMindFailure(g *Game, subject *being, first *cast, count int) duel.Cause {
	_, isWaiting := waitingMindSlot(subject, g.now)
	isWasted := subject.kind != duel.Wizard && g.now.phase == duel.HasteTurn &&
		first.spell != duel.CharmMonster && !first.permanent
	switch {
	case count > 1, isWaiting, subject.mindSpells[permanentSlot].spell != duel.NoSpell:
		return duel.CauseClash
	case g.rules.Spells().IsImmune(subject.kind, first.spell), isWasted:
		return duel.CauseImmune
	case spells.BindsHand(first.spell) && !first.caster.IsWizard(): // A monster's mirror returned the spell.
		return duel.CauseNoMaster
	default:
		return ""
	}
}

// applyWarlocksMindSpell puts a mind spell on its subject. It binds a monster at once, if this is a normal turn.
func applyWarlocksMindSpell(g *Game, subject *being, c *cast) {
	m := mindSpell{spell: c.spell, permanent: c.permanent, caster: c.caster, from: g.now.turn + 1, landedIn: g.now.turn}
	slot := nextTurnSlot
	if subject.kind != duel.Wizard && g.now.phase == duel.NormalTurn {
		m.from = g.now.turn
		slot = thisTurnSlot
	}
	if m.permanent {
		slot = permanentSlot
	}
	subject.mindSpells[slot] = m

	event := duel.Enchanted{Subject: subject.id, Effect: m.effect()}
	trusted := everyone
	if subject.kind == duel.Wizard && spells.BindsHand(m.spell) {
		event.Effect.Caster = m.caster
		if !c.returned { // Everyone is told whose mirror has returned a spell.
			trusted = c.witnesses
		}
	}
	emitSecret(g.log, event, everyone, trusted)
}
