package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// landEnchantments begins step 7: enchantments take hold. Charm Person and Paralysis of a wizard
// wait for bindNamedHands, since their casters may first have to name a hand.
func landEnchantments(g *Game) {
	applyRemoveEnchantments(g)
	for c := range g.casts.pending {
		switch subject := g.roster.being(c.subject); {
		case spells.IsMind(c.spell):
			landMindSpells(g, subject)
		case c.spell == duel.AntiSpell:
			c.succeed(g.log)
			g.roster.wizard(subject.id).breakHistory()
			emit(g.log, duel.HistoryBroken{Wizard: subject.id})
		case c.spell == duel.TimeStop:
			c.succeed(g.log)
			subject.stopsTime = true
		case spells.IsEnchantment(c.spell):
			c.succeed(g.log)
			enchant(g, subject, c)
		}
	}
}

// applyRemoveEnchantments takes from each being that Remove Enchantment has hit both the
// enchantments that it had, and those that are arriving.
func applyRemoveEnchantments(g *Game) {
	for b := range g.roster.living {
		if b.tally.hitByRemoveEnchantment {
			g.roster.disenchant(g.log, b, duel.Because(duel.RemoveEnchantment))
		}
	}
	for c := range g.casts.pending {
		if spells.IsEnchantment(c.spell) && g.roster.being(c.subject).tally.hitByRemoveEnchantment {
			c.fail(g.log, duel.Because(duel.RemoveEnchantment))
		}
	}
}

// enchant starts an enchantment that has a duration. If the subject already has the
// enchantment, it runs on to the later of the two ends, except that Disease and Poison keep their first end.
func enchant(g *Game, subject *being, c *cast) {
	if spells.IsSickness(c.spell) && subject.isUnder(c.spell, g.now) {
		return // A second dose does not restart the count.
	}
	d := durationFrom(g.now.turn, g.rules.Spells().Lifetime(c.spell))
	if c.permanent {
		d.until = forever
	}
	if existing := subject.duration(c.spell); existing != (duration{}) {
		d = duration{from: existing.from, until: max(existing.until, d.until)}
	}
	subject.tally.newEnchantments |= spells.SetOf(c.spell) &^ subject.enchantments
	subject.setDuration(c.spell, d)
	emit(g.log, duel.Enchanted{Subject: subject.id, Effect: d.effect(c.spell)})
}
