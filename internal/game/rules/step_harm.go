package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// harmAndHeal is step 8: it settles every cast that is still pending. It only adds damage
// and healing to each being's tally, since nothing dies before the reckoning.
func harmAndHeal(g *Game) {
	noteInteractingSpells(g)
	if g.storm != duel.NoSpell {
		for b := range g.roster.living {
			hitWithStorm(g, b)
		}
	}
	for c := range g.casts.pending {
		subject := g.roster.being(c.subject)
		if subject.state == duel.Dead {
			raiseCorpse(g, subject)
		} else if failure := harmFailure(g, subject, c.spell); failure != "" {
			c.fail(g.log, failure)
		} else {
			result := outcome{damage: spells.Damage(c.spell), healing: spells.Healing(c.spell)}
			applyDamageAndHealing(g, subject, c, result)
		}
	}
}

// noteInteractingSpells marks the subjects of the spells that change what another spell does,
// so that the order in which the casts are settled does not matter.
func noteInteractingSpells(g *Game) {
	for c := range g.casts.pending {
		switch c.spell {
		case duel.FingerOfDeath:
			g.roster.being(c.subject).tally.hitByFingerOfDeath = true
		case duel.RaiseDead:
			g.roster.being(c.subject).tally.hitByRaiseDead = true
		case duel.Fireball:
			g.roster.being(c.subject).tally.hitByFireball = true
		default:
		}
	}
}

// hitWithStorm adds the raging storm's damage to one being, unless something protects the being.
func hitWithStorm(g *Game, b *being) {
	hit := duel.StormHit{Storm: g.storm, Victim: b.id}
	switch resistance := spells.Resistance(g.storm); {
	case b.tally.hasCounterSpell:
		hit.Failure = duel.Because(duel.CounterSpell)
	case b.isProtectedBy(resistance, g.now):
		hit.Failure = duel.Because(resistance)
	case g.storm == duel.IceStorm && b.tally.hitByFireball:
		hit.Failure = duel.Because(duel.Fireball)
	default:
		hit.Damage = spells.Damage(g.storm)
	}
	b.tally.damage += hit.Damage
	emit(g.log, hit)
}

// harmFailure returns why a spell that has reached a living subject does nothing, or the empty Cause if it works.
func harmFailure(g *Game, subject *being, s duel.Spell) duel.Cause {
	switch {
	case s == duel.Missile || s == duel.Stab:
		return duel.Because(subject.shield(g.now))
	case s == duel.Fireball && subject.kind == duel.FireElemental:
		return duel.CauseImmune
	case s == duel.Fireball && g.storm == duel.IceStorm:
		return duel.Because(duel.IceStorm)
	case s == duel.Fireball && subject.isProtectedBy(duel.ResistHeat, g.now):
		return duel.Because(duel.ResistHeat)
	case s == duel.FingerOfDeath && subject.tally.hitByRaiseDead:
		return duel.Because(duel.RaiseDead)
	case s == duel.RaiseDead && subject.tally.hitByFingerOfDeath:
		return duel.Because(duel.FingerOfDeath)
	default:
		return ""
	}
}

// applyDamageAndHealing settles a cast that works on a living subject, with a result's damage and healing.
func applyDamageAndHealing(g *Game, subject *being, c *cast, result outcome) {
	subject.tally.damage += result.damage
	subject.tally.healing += result.healing
	c.settle(g.log, result)
	if c.spell == duel.CureHeavyWounds && subject.isUnder(duel.Disease, g.now) {
		emit(g.log, subject.removeEnchantment(duel.Disease, duel.Because(c.spell)))
	}
}

// raiseCorpse revives a corpse, and settles every cast at it. Only Raise Dead can be aimed at a corpse.
// A raised monster serves the caster, or nobody if several wizards raised it.
func raiseCorpse(g *Game, corpse *being) {
	var casters ViewerSet
	master := duel.Nobody
	for c := range g.casts.pending {
		if c.subject == corpse.id {
			casters |= only(c.caster)
			master = c.caster
			c.succeed(g.log)
		}
	}
	if casters != only(master) {
		master = duel.Nobody
	}

	corpse.state = duel.Alive
	corpse.hp = g.rules.StartingHP(corpse.kind)
	corpse.tally = tally{}
	emit(g.log, duel.Rose{Being: corpse.id})
	if corpse.kind == duel.Wizard {
		w := g.roster.wizard(corpse.id)
		w.breakHistory()
		w.last = duel.Gestures{}
	} else {
		corpse.acts = g.now.phase != duel.StoppedTurn
		corpse.setMaster(g.log, master)
	}
}
