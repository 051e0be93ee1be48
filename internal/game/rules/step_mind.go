package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// landMindSpells settles all the pending mind spells at one subject, as part of step 7.
// Either they all fail, or they count as one spell.
func landMindSpells(g *Game, subject *being) {
	leadIndex := leadingMindCast(g.casts, subject.id)
	lead := &g.casts[leadIndex]
	target := spells.MindSubject{
		Kind:      subject.kind,
		Paralysed: subject.kind == duel.Wizard && g.roster.wizard(subject.id).paralysedHand != duel.NoHand,
	}
	failure := mindSpellFailure(g.casts, lead, target)
	for c := range g.casts.pending {
		if c.isMindSpellAt(subject.id) {
			c.settle(g.log, outcome{failure: failure})
		}
	}
	if failure != "" {
		return
	}

	switch {
	case lead.spell == duel.CharmMonster:
		subject.setMaster(g.log, lead.caster)
	case target.NeedsHandNamed(lead.spell):
		lead.boundHand = duel.Left
		g.prompts.add(Prompt{Wizard: lead.caster, topic: topicHand, index: leadIndex})
	case lead.spell == duel.Paralysis && target.Paralysed:
		lead.boundHand = g.roster.wizard(subject.id).paralysedHand
	default:
		applyMindSpell(g, subject, lead)
	}
}

func (c *cast) isMindSpellAt(subject duel.ID) bool {
	return c.subject == subject && spells.IsMind(c.spell)
}

// leadingMindCast returns the index of the cast that stands for all the pending mind spells at a subject, of which
// there must be some. That is the first, unless any is permanent: spells that count as one are then permanent.
func leadingMindCast(casts castList, subject duel.ID) int {
	lead := -1
	for i := range casts {
		if c := &casts[i]; !c.settled && c.isMindSpellAt(subject) && (lead < 0 || c.permanent) {
			lead = i
		}
	}
	return lead
}

// mindSpellFailure returns why the mind spells at the subject of lead fail, or the empty Cause if they work.
func mindSpellFailure(casts castList, lead *cast, subject spells.MindSubject) duel.Cause {
	clash, allAlike := false, true
	for other := range casts.pending {
		if other != lead && other.isMindSpellAt(lead.subject) {
			clash = clash || subject.Clash(lead.spell, other.spell)
			allAlike = allAlike && other.spell == lead.spell
		}
	}
	switch {
	// Different spells clash even if the subject is immune to some of them, but an elemental ignores them all.
	case subject.IsImmuneTo(lead.spell) && (allAlike || subject.Kind.IsElemental()):
		return duel.CauseImmune
	case clash:
		return duel.CauseClash
	case subject.NeedsHandNamed(lead.spell) && !lead.caster.IsWizard(): // A monster's mirror returned the spell.
		return duel.CauseNoMaster
	default:
		return ""
	}
}

// bindNamedHands finishes step 7: Charm Person and Paralysis take hold of the hands that have been named.
func bindNamedHands(g *Game) {
	for i := range g.casts {
		if c := &g.casts[i]; c.boundHand != duel.NoHand {
			applyMindSpell(g, g.roster.being(c.subject), c)
		}
	}
}

// applyMindSpell puts a mind spell on its subject, and ends the mind spells that it replaces.
func applyMindSpell(g *Game, subject *being, c *cast) {
	m := mindSpell{
		spell:     c.spell,
		permanent: c.permanent,
		hand:      c.boundHand,
		caster:    c.caster,
		from:      g.now.turn + 1,
		landedIn:  g.now.turn,
	}
	slot := nextTurnSlot
	if c.spell == duel.Confusion && subject.kind != duel.Wizard { // A monster is confused at once.
		m.from = g.now.turn
		slot = thisTurnSlot
		subject.endMindSpell(g.log, thisTurnSlot, duel.CauseReplaced)
	}
	// A spell that lands in a stopped turn replaces any that landed earlier under the same turn number.
	for other := range mindSlotCount {
		if subject.mindSpells[other].landedIn == g.now.turn {
			subject.endMindSpell(g.log, other, duel.CauseReplaced)
		}
	}
	if m.permanent {
		slot = permanentSlot
		subject.endMindSpell(g.log, permanentSlot, duel.CauseReplaced)
	}
	subject.mindSpells[slot] = m
	announceMindSpell(g.log, subject.id, &m)
}

// announceMindSpell logs that a mind spell has taken hold. Only its subject and its caster learn which hand it binds.
func announceMindSpell(log *eventLog, subject duel.ID, m *mindSpell) {
	event := duel.Enchanted{Subject: subject, Effect: m.effect()}
	if m.hand == duel.NoHand {
		emit(log, event)
		return
	}
	event.Effect.Hand = m.hand
	trusted := only(subject)
	if m.caster.IsWizard() {
		trusted |= only(m.caster)
	}
	emitSecret(log, event, everyone, trusted)
}
