package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// landSpells is step 4: sight, Dispel Magic, Counter-spell and mirrors decide which spells reach their subjects.
func landSpells(g *Game) {
	g.log.flushDeferred()
	g.casts.sort()
	dispelled := g.casts.hasPending(duel.DispelMagic) // Even a Dispel Magic that misses dispels.
	failMisses(g)
	if dispelled {
		landDispelMagic(g)
	}
	landCounterSpells(g)
	landMirrors(g)
	landShields(g, duel.Shield)
}

// failMisses fails each cast that is aimed at nobody, or at a subject that its caster cannot see.
func failMisses(g *Game) {
	for c := range g.casts.pending {
		if cause := missCause(g, c); cause != "" && !spells.IsStorm(c.spell) {
			c.fail(g.log, cause)
		}
	}
}

// missCause returns why a caster cannot see the subject of his cast, or the empty Cause if he can.
func missCause(g *Game, c *cast) duel.Cause {
	switch {
	case c.subject == duel.Nobody && c.aimedHand == duel.NoHand:
		return duel.CauseNoSubject
	case c.subject == c.caster:
		return ""
	case g.roster.being(c.caster).isSightAffected(duel.Blindness, g.now):
		return duel.Because(duel.Blindness)
	case c.subject != duel.Nobody && g.roster.being(c.subject).isSightAffected(duel.Invisibility, g.now):
		return duel.Because(duel.Invisibility)
	default:
		return ""
	}
}

// landShields settles every cast of s, which is Shield, Counter-spell or Dispel Magic, and shields their subjects.
func landShields(g *Game, s duel.Spell) {
	for c := range g.casts.pending {
		if c.spell == s {
			subject := g.roster.being(c.subject)
			subject.tally.shieldedBy = s
			subject.tally.hasCounterSpell = s == duel.CounterSpell
			c.succeed(g.log)
		}
	}
}

// landDispelMagic cancels every other spell, ends every enchantment, dooms every monster and removes monster corpses.
func landDispelMagic(g *Game) {
	landShields(g, duel.DispelMagic)
	dispelCasts(g)
	for b := range g.roster.living {
		g.roster.disenchant(g.log, b, duel.Because(duel.DispelMagic))
	}
	dispelMonsters(g)
}

// dispelCasts fails every pending spell. A stab is no spell.
func dispelCasts(g *Game) {
	for c := range g.casts.pending {
		if c.spell != duel.Stab {
			c.fail(g.log, duel.Because(duel.DispelMagic))
		}
	}
}

// dispelMonsters dooms every monster, and removes the corpses of monsters.
func dispelMonsters(g *Game) {
	monsters := g.roster.monsters()
	for i := range monsters {
		monster := &monsters[i]
		monster.tally.doomedBy = duel.DispelMagic
		if monster.state == duel.Dead {
			g.roster.removeFromDuel(g.log, monster, duel.Gone, duel.Because(duel.DispelMagic))
		}
	}
}

// landCounterSpells shields the subject of each Counter-spell, and cancels the other spells at that subject.
func landCounterSpells(g *Game) {
	landShields(g, duel.CounterSpell)
	for c := range g.casts.pending {
		if isCountered(g, c) {
			c.fail(g.log, duel.Because(duel.CounterSpell))
		}
	}
}

// isCountered reports whether a Counter-spell on the cast's subject cancels the cast.
func isCountered(g *Game, c *cast) bool {
	return c.subject != duel.Nobody && g.roster.being(c.subject).tally.hasCounterSpell &&
		c.spell != duel.FingerOfDeath && c.spell != duel.Stab
}

// landMirrors puts up each Magic Mirror, and returns the hostile spells at its subject to their casters.
// A returned spell fails if its caster has a mirror too, or a Counter-spell.
func landMirrors(g *Game) {
	raiseMirrors(g)
	for c := range g.casts.pending {
		switch {
		case !returnIfMirrored(g, c):
		case g.roster.being(c.subject).tally.hasMirror:
			c.fail(g.log, duel.Because(duel.MagicMirror))
		case isCountered(g, c):
			c.fail(g.log, duel.Because(duel.CounterSpell))
		}
	}
}

// returnIfMirrored sends a spell back to its caster if it is cast at another being's mirror, and reports whether it
// did.
func returnIfMirrored(g *Game, c *cast) bool {
	isAtAnother := c.subject != duel.Nobody && c.subject != c.caster
	if !isAtAnother || !g.roster.being(c.subject).tally.hasMirror || !g.rules.Spells().IsReflectable(c.spell) {
		return false
	}
	c.caster, c.subject = c.subject, c.caster
	c.returned = true
	return true
}

// raiseMirrors settles each Magic Mirror, and marks its subject.
func raiseMirrors(g *Game) {
	for c := range g.casts.pending {
		if c.spell == duel.MagicMirror {
			g.roster.being(c.subject).tally.hasMirror = true
			c.succeed(g.log)
		}
	}
}
