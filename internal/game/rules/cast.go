package rules

import (
	"cmp"

	"spellcast/duel"
)

// A cast is one spell or stab on its way. Each step settles those that it
// deals with, and every cast is settled exactly once.
type cast struct {
	spell duel.Spell
	// caster and subject change places if a mirror returns it.
	caster, subject duel.ID
	// hand is NoHand for a spell released from the bank.
	hand      duel.Hand
	phase     duel.Phase
	witnesses Audience
	permanent bool
	returned  bool
	settled   bool

	// element is the kind of elemental that it summons.
	element duel.Kind
	// binds is the hand that it is to charm or paralyse.
	binds duel.Hand
}

// pending yields the casts that are not yet settled.
func (g *Game) pending(yield func(*cast) bool) {
	for i := range g.casts {
		if c := &g.casts[i]; !c.settled && !yield(c) {
			return
		}
	}
}

// compareCasts orders casts by what everyone will know of them. In the order
// of answering they would betray which hand, or which set of gestures, made each.
func compareCasts(a, b cast) int {
	return cmp.Or(
		cmp.Compare(a.caster, b.caster),
		cmp.Compare(a.spell, b.spell),
		cmp.Compare(a.subject, b.subject),
		cmp.Compare(a.rank(), b.rank()),
	)
}

func (c *cast) rank() int {
	switch {
	case c.hand == duel.NoHand:
		return 2
	case c.permanent:
		return 1
	default:
		return 0
	}
}

// settle reports how a cast turned out. It takes the outcome's Failure, Damage and Healing.
func (g *Game) settle(c *cast, outcome duel.Cast) {
	c.settled = true
	if g.log == nil {
		return
	}
	outcome.Caster, outcome.Spell, outcome.Subject = c.caster, c.spell, c.subject
	if c.returned {
		outcome.Caster, outcome.Subject = c.subject, c.caster
	}
	outcome.Hand, outcome.Held, outcome.Released = c.hand, c.phase == duel.HasteTurn, c.hand == duel.NoHand
	outcome.Permanent, outcome.Returned = c.permanent, c.returned
	confide(g, outcome, everyone, c.witnesses)
}

func (g *Game) succeed(c *cast) { g.settle(c, duel.Cast{}) }

func (g *Game) fail(c *cast, cause duel.Cause) { g.settle(c, duel.Cast{Failure: cause}) }
