package rules

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// landSpells is step 4: sight, Dispel Magic, Counter-spell and mirrors decide which spells arrive.
func (g *Game) landSpells() {
	g.tellHeld()
	slices.SortStableFunc(g.casts, compareCasts)
	dispelled := slices.ContainsFunc(g.casts, func(c cast) bool { return c.spell == duel.DispelMagic })
	g.miss()
	if dispelled {
		g.dispel()
	}
	g.counter()
	g.reflect()
	g.raiseShields(duel.Shield)
}

func (g *Game) miss() {
	for c := range g.pending {
		switch {
		case spells.IsStorm(c.spell) || c.subject == c.caster:
		case c.subject == duel.Nobody:
			g.fail(c, duel.CauseNoSubject)
		case g.under(g.being(c.caster), duel.Blindness):
			g.fail(c, duel.Because(duel.Blindness))
		case g.under(g.being(c.subject), duel.Invisibility):
			g.fail(c, duel.Because(duel.Invisibility))
		}
	}
}

// raiseShields settles every cast of one of the spells that shield their subject.
func (g *Game) raiseShields(s duel.Spell) {
	for c := range g.pending {
		if c.spell == s {
			fate := &g.being(c.subject).fate
			fate.shield, fate.countered = s, s == duel.CounterSpell
			g.succeed(c)
		}
	}
}

func (g *Game) dispel() {
	g.raiseShields(duel.DispelMagic)
	cause := duel.Because(duel.DispelMagic)
	for c := range g.pending {
		if c.spell != duel.Stab {
			g.fail(c, cause)
		}
	}
	for b := range g.living {
		g.strip(b, cause)
	}
	for i := len(g.wizards); i < len(g.beings); i++ {
		monster := &g.beings[i]
		monster.fate.doom = duel.DispelMagic
		if monster.state == duel.Dead {
			g.fell(monster, duel.Gone, cause)
		}
	}
}

func (g *Game) counter() {
	g.raiseShields(duel.CounterSpell)
	for c := range g.pending {
		if g.countered(c) {
			g.fail(c, duel.Because(duel.CounterSpell))
		}
	}
}

func (g *Game) countered(c *cast) bool {
	return c.subject != duel.Nobody && g.being(c.subject).fate.countered &&
		c.spell != duel.FingerOfDeath && c.spell != duel.Stab
}

func (g *Game) reflect() {
	for c := range g.pending {
		if c.spell == duel.MagicMirror {
			g.being(c.subject).fate.mirrored = true
			g.succeed(c)
		}
	}
	for c := range g.pending {
		if !spells.Hostile(c.spell) || c.subject == c.caster || !g.being(c.subject).fate.mirrored {
			continue
		}
		c.caster, c.subject, c.returned = c.subject, c.caster, true
		switch {
		case g.being(c.subject).fate.mirrored:
			g.fail(c, duel.Because(duel.MagicMirror))
		case g.countered(c):
			g.fail(c, duel.Because(duel.CounterSpell))
		}
	}
}
