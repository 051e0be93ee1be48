package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A mind is a mind spell that has taken hold.
type mind struct {
	spell     duel.Spell
	permanent bool
	// hand and gesture are what it does to a wizard, and victim what Confusion does to a monster.
	hand    duel.Hand
	gesture duel.Gesture
	// fixed says that a permanent spell has settled those, and repeats them.
	fixed  bool
	victim duel.ID
	caster duel.ID
	// from is the turn in which it binds, or begins to.
	from int
	// cast is the turn in which it took hold.
	cast int
}

// The slots of being.minds.
const (
	thisTurn = iota
	nextTurn
	lasting
)

// effect leaves out the hand, which is a secret.
func (m *mind) effect() duel.Effect {
	if m.permanent {
		return duel.Effect{Spell: m.spell, From: m.from, Permanent: true}
	}
	return duel.Effect{Spell: m.spell, From: m.from, Until: m.from}
}

// binding returns the mind spell that binds a being now, or nil.
func (g *Game) binding(b *being) *mind {
	switch {
	case g.phase == duel.StoppedTurn:
		return nil
	case b.minds[thisTurn].spell != duel.NoSpell:
		return &b.minds[thisTurn]
	case b.minds[lasting].spell != duel.NoSpell && b.minds[lasting].from <= g.turn:
		return &b.minds[lasting]
	default:
		return nil
	}
}

// landMindSpells settles all the mind spells at one subject together.
func (g *Game) landMindSpells(subject *being) {
	var kinds spells.Set
	count, lead := 0, 0
	for i := range g.casts {
		if c := &g.casts[i]; c.minding(subject) {
			kinds |= spells.SetOf(c.spell)
			if count++; count == 1 || c.permanent {
				lead = i // spells that count as one are permanent if any is
			}
		}
	}
	c := &g.casts[lead]
	failure := g.mindFailure(subject, c, count)
	if kinds != spells.SetOf(c.spell) && !subject.kind.IsElemental() {
		failure = duel.CauseClash
	}
	for other := range g.pending {
		if other.minding(subject) {
			g.fail(other, failure)
		}
	}

	switch {
	case failure != "":
	case c.spell == duel.CharmMonster:
		g.setMaster(subject, c.caster)
	case subject.kind != duel.Wizard || !spells.BindsHand(c.spell):
		g.sway(subject, c)
	case g.stillParalysed(subject, c):
		c.binds = g.wizard(subject.id).paralysed
	default:
		c.binds = duel.Left
		g.prompt(c.caster, onHand, lead)
	}
}

func (c *cast) minding(subject *being) bool {
	return !c.settled && c.subject == subject.id && spells.IsMind(c.spell)
}

// stillParalysed reports whether the cast is a Paralysis of a wizard whose hand is already held.
func (g *Game) stillParalysed(subject *being, c *cast) bool {
	return c.spell == duel.Paralysis && subject.kind == duel.Wizard && g.wizard(subject.id).paralysed != duel.NoHand
}

// mindFailure says why count mind spells of one kind fail on a subject, if they do.
func (g *Game) mindFailure(subject *being, c *cast, count int) duel.Cause {
	wizard := subject.kind == duel.Wizard
	namesHand := wizard && spells.BindsHand(c.spell) && !g.stillParalysed(subject, c)
	switch {
	case subject.kind.IsElemental(),
		wizard && c.spell == duel.CharmMonster,
		!wizard && (c.spell == duel.Fear || c.spell == duel.CharmPerson):
		return duel.CauseImmune
	case count > 1 && (namesHand || c.spell == duel.CharmMonster):
		return duel.CauseClash
	case namesHand && !c.caster.IsWizard():
		return duel.CauseNoMaster
	default:
		return ""
	}
}

// bindHands finishes step 7, now that the hands are named.
func (g *Game) bindHands() {
	for i := range g.casts {
		if c := &g.casts[i]; c.binds != duel.NoHand {
			g.sway(g.being(c.subject), c)
		}
	}
}

// sway puts a mind spell on a being.
func (g *Game) sway(b *being, c *cast) {
	m := mind{spell: c.spell, permanent: c.permanent, hand: c.binds, caster: c.caster, from: g.turn + 1, cast: g.turn}
	slot := nextTurn
	if c.spell == duel.Confusion && b.kind != duel.Wizard {
		m.from, slot = g.turn, thisTurn
		g.endMind(b, thisTurn, duel.CauseReplaced)
	}
	for earlier := range b.minds {
		// Only a stopped turn can find one that landed under the same turn number.
		if b.minds[earlier].cast == g.turn {
			g.endMind(b, earlier, duel.CauseReplaced)
		}
	}
	if m.permanent {
		g.endMind(b, lasting, duel.CauseReplaced)
		slot = lasting
	}
	b.minds[slot] = m

	effect, trusted := m.effect(), only(b.id)
	effect.Hand = m.hand
	if c.caster.IsWizard() {
		trusted |= only(c.caster)
	}
	if m.hand == duel.NoHand {
		trusted = everyone
	}
	confide(g, duel.Enchanted{Subject: b.id, Effect: effect}, everyone, trusted)
}

func (g *Game) endMind(b *being, slot int, cause duel.Cause) {
	if m := &b.minds[slot]; m.spell != duel.NoSpell {
		tell(g, duel.Disenchanted{Subject: b.id, Effect: m.effect(), Cause: cause})
		*m = mind{}
	}
}

func (g *Game) expireMinds(b *being) {
	g.endMind(b, thisTurn, duel.CauseExpired)
	b.minds[thisTurn], b.minds[nextTurn] = b.minds[nextTurn], mind{}
}

// lapseCharms ends the charms whose caster is out before he has named the gesture.
func (g *Game) lapseCharms(b *being) {
	for slot := nextTurn; slot <= lasting; slot++ {
		if m := &b.minds[slot]; m.spell == duel.CharmPerson && !m.fixed && !g.lives(m.caster) {
			g.endMind(b, slot, duel.CauseNoMaster)
		}
	}
}

func (g *Game) setMaster(monster *being, master duel.ID) {
	if monster.master != master {
		monster.master, monster.habit = master, duel.Nobody
		tell(g, duel.MasterChanged{Monster: monster.id, Master: master})
	}
}
