package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// harmAndHeal is step 8. It only adds up damage and healing: nothing dies before the reckoning.
func (g *Game) harmAndHeal() {
	for c := range g.pending {
		fate := &g.being(c.subject).fate
		fate.fingered = fate.fingered || c.spell == duel.FingerOfDeath
		fate.raised = fate.raised || c.spell == duel.RaiseDead
		fate.fireballed = fate.fireballed || c.spell == duel.Fireball
	}
	if g.storm != duel.NoSpell {
		for b := range g.living {
			g.weather(b)
		}
	}
	for c := range g.pending {
		subject := g.being(c.subject)
		if subject.state == duel.Dead {
			g.raise(subject)
		} else if failure := g.harmFailure(subject, c.spell); failure != "" {
			g.fail(c, failure)
		} else {
			g.harmOrHeal(subject, c)
		}
	}
}

func (g *Game) weather(b *being) {
	hit, resistance := duel.StormHit{Storm: g.storm, Victim: b.id}, spells.Resistance(g.storm)
	switch {
	case b.fate.countered:
		hit.Failure = duel.Because(duel.CounterSpell)
	case g.wards(b, resistance):
		hit.Failure = duel.Because(resistance)
	case g.storm == duel.IceStorm && b.fate.fireballed:
		hit.Failure = duel.Because(duel.Fireball)
	default:
		hit.Damage = spells.Damage(g.storm)
	}
	b.fate.damage += hit.Damage
	tell(g, hit)
}

// harmFailure says why a spell that has reached a living being does nothing, if so.
func (g *Game) harmFailure(b *being, s duel.Spell) duel.Cause {
	switch {
	case s == duel.Missile || s == duel.Stab:
		return duel.Because(g.shield(b))
	case s == duel.Fireball && b.kind == duel.FireElemental:
		return duel.CauseImmune
	case s == duel.Fireball && g.storm == duel.IceStorm:
		return duel.Because(duel.IceStorm)
	case s == duel.Fireball && g.wards(b, duel.ResistHeat):
		return duel.Because(duel.ResistHeat)
	case s == duel.FingerOfDeath && b.fate.raised:
		return duel.Because(duel.RaiseDead)
	case s == duel.RaiseDead && b.fate.fingered:
		return duel.Because(duel.FingerOfDeath)
	default:
		return ""
	}
}

// shield returns the spell that shields a being in this turn, or NoSpell.
func (g *Game) shield(b *being) duel.Spell {
	if g.wards(b, duel.Protection) {
		return duel.Protection
	}
	return b.fate.shield
}

func (g *Game) harmOrHeal(b *being, c *cast) {
	outcome := duel.Cast{Damage: spells.Damage(c.spell), Healing: spells.Healing(c.spell)}
	b.fate.damage += outcome.Damage
	b.fate.healing += outcome.Healing
	g.settle(c, outcome)
	if c.spell == duel.CureHeavyWounds && g.under(b, duel.Disease) {
		tell(g, b.dropSpan(duel.Disease, duel.Because(c.spell)))
	}
}

// raise settles every Raise Dead at one corpse, which is all that can be aimed there.
func (g *Game) raise(corpse *being) {
	master, raisers := duel.Nobody, Audience(0)
	for c := range g.pending {
		if c.subject == corpse.id {
			master, raisers = c.caster, raisers|only(c.caster)
			g.succeed(c)
		}
	}
	corpse.state, corpse.hp, corpse.fate = duel.Alive, corpse.kind.MaxHP(), fate{}
	tell(g, duel.Rose{Being: corpse.id})
	if corpse.kind == duel.Wizard {
		w := g.wizard(corpse.id)
		w.hands, w.last = hands.Prefixes{}, duel.Gestures{}
		return
	}
	if raisers != only(master) {
		master = duel.Nobody
	}
	corpse.acts = g.phase != duel.StoppedTurn
	g.setMaster(corpse, master)
}
