package rules

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// forever is the last turn of a permanent effect.
const forever = math.MaxInt32

// A span is the turns in which an enchantment works. The zero span is none.
type span struct{ from, until int32 }

// span returns the being's span for an enchantment from Protection on.
func (b *being) span(s duel.Spell) *span { return &b.spans[s-duel.Protection] }

func (b *being) setSpan(s duel.Spell, sp span) {
	*b.span(s) = sp
	if b.enchantments |= 1 << s; sp == (span{}) {
		b.enchantments &^= 1 << s
	}
}

func (sp span) effect(s duel.Spell) duel.Effect {
	if sp.until == forever {
		return duel.Effect{Spell: s, From: int(sp.from), Permanent: true}
	}
	return duel.Effect{Spell: s, From: int(sp.from), Until: int(sp.until)}
}

// under reports whether an enchantment works on a being in this turn.
func (g *Game) under(b *being, s duel.Spell) bool {
	sp := b.span(s)
	return int(sp.from) <= g.turn && g.turn <= int(sp.until)
}

// wards is under for Protection and the resistances, which do nothing for the frozen.
func (g *Game) wards(b *being, s duel.Spell) bool { return g.under(b, s) && !g.frozen(b) }

// enchant is step 7, but for the hands that must first be named.
func (g *Game) enchant() {
	removed := duel.Because(duel.RemoveEnchantment)
	for b := range g.living {
		if b.fate.stripped {
			g.strip(b, removed)
		}
	}
	for c := range g.pending {
		if spells.IsEnchantment(c.spell) && g.being(c.subject).fate.stripped {
			g.fail(c, removed)
		}
	}
	for c := range g.pending {
		switch subject := g.being(c.subject); {
		case spells.IsMind(c.spell):
			g.landMindSpells(subject)
		case c.spell == duel.AntiSpell:
			g.succeed(c)
			g.wizard(subject.id).hands = hands.Prefixes{}
			tell(g, duel.HistoryBroken{Wizard: subject.id})
		case c.spell == duel.TimeStop:
			g.succeed(c)
			subject.stopsTime = true
		case spells.IsEnchantment(c.spell):
			g.succeed(c)
			g.prolong(subject, c)
		}
	}
}

// prolong starts an enchantment that has a duration, or runs it on to the later of its two ends.
func (g *Game) prolong(b *being, c *cast) {
	now := int32(g.turn)
	fresh := span{now, now + 3}
	switch c.spell {
	case duel.ResistHeat, duel.ResistCold:
		fresh.until = forever
	case duel.Disease, duel.Poison:
		if g.under(b, c.spell) {
			return // the count does not restart
		}
		fresh.until = now + 5
	case duel.Blindness, duel.Invisibility, duel.Haste:
		fresh.from = now + 1
	default:
	}
	if c.permanent {
		fresh.until = forever
	}
	sp := b.span(c.spell)
	if *sp != (span{}) {
		fresh = span{sp.from, max(sp.until, fresh.until)}
	}
	b.setSpan(c.spell, fresh)
	tell(g, duel.Enchanted{Subject: b.id, Effect: sp.effect(c.spell)})
}

// dropSpan ends an enchantment, and returns the event that says so.
func (b *being) dropSpan(s duel.Spell, cause duel.Cause) duel.Disenchanted {
	event := duel.Disenchanted{Subject: b.id, Effect: b.span(s).effect(s), Cause: cause}
	b.setSpan(s, span{})
	return event
}

// endSpans ends the being's enchantments that last no longer than the given turn.
func (g *Game) endSpans(b *being, turn int, cause duel.Cause) {
	for s := range b.enchantments.All {
		if int(b.span(s).until) <= turn {
			tell(g, b.dropSpan(s, cause))
		}
	}
}

func (g *Game) expireSpans(b *being) { g.endSpans(b, g.turn, duel.CauseExpired) }

// strip ends all of a being's enchantments, and empties its bank.
func (g *Game) strip(b *being, cause duel.Cause) {
	g.endSpans(b, forever, cause)
	for slot := range b.minds {
		g.endMind(b, slot, cause)
	}
	if b.kind == duel.Wizard && g.wizard(b.id).bank != duel.NoSpell {
		g.wizard(b.id).bank = duel.NoSpell
		tell(g, duel.BankEmptied{Wizard: b.id, Cause: cause})
	}
}
