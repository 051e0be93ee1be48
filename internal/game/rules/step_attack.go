package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// An attack is one attack that a monster is about to make in the current set of gestures.
type attack struct {
	monster duel.ID
	// victim is whom the monster attacks, or Nobody. It is ignored for an elemental, which attacks everyone.
	victim duel.ID
	// orderedBy is the wizard who is asked for the victim, or Nobody.
	orderedBy duel.ID
	// drivenBy is the mind spell that decides the victim instead, or NoSpell.
	drivenBy duel.Spell
	// isSecond marks a hasted monster's second attack.
	isSecond bool
}

// askVictims begins step 9: it lists the monsters' attacks, and asks each master to direct those that obey him.
func askVictims(g *Game) {
	g.attacks = g.attacks[:0]
	var masters ViewerSet
	monsters := g.roster.monsters()
	for i := range monsters {
		monster := &monsters[i]
		if monster.state != duel.Alive || !monster.acts {
			continue
		}
		for n := range spells.AttackCount(g.now.phase, monster.isUnder(duel.Haste, g.now)) {
			a := planAttack(g, monster)
			a.isSecond = n > 0
			g.attacks = append(g.attacks, a)
			masters |= only(a.orderedBy)
		}
	}
	for id := range g.roster.wizardIDs {
		if masters.has(id) {
			g.prompts.add(Prompt{Wizard: id, topic: topicVictims})
		}
	}
}

// planAttack returns one attack by a monster. A mind spell decides the victim if one binds the monster.
// Otherwise a living master is asked, and the attack starts with the usual victim.
func planAttack(g *Game, monster *being) attack {
	a := attack{monster: monster.id}
	if m := monster.activeMindSpell(g.now); m != nil {
		a.drivenBy = m.spell
		if victim := drivenVictim(g, monster, m); g.roster.IsAlive(victim) {
			a.victim = victim
		}
	} else if g.roster.IsAlive(monster.master) {
		a.orderedBy = monster.master
		a.victim = spells.UsualVictim(&g.roster, monster.master, monster.usualVictim)
	}
	return a
}

// drivenVictim returns whom a mind spell makes a monster attack, which may be a being that is no longer alive.
// It rolls for Confusion, unless a permanent Confusion has already fixed its victim.
func drivenVictim(g *Game, monster *being, m *mindSpell) duel.ID {
	switch m.spell {
	case duel.Amnesia:
		return monster.lastVictim
	case duel.Confusion:
		if !m.fixed {
			m.victim = g.roller.confusedVictim(monster.id, &g.roster)
			m.fixed = m.permanent
		}
		return m.victim
	default:
		return duel.Nobody
	}
}

// resolveAttacks finishes step 9: each monster strikes its victim, and an elemental strikes every other living being.
func resolveAttacks(g *Game) {
	for _, a := range g.attacks {
		// A second attack at nobody leaves the victim of the first as the one to remember.
		if monster := g.roster.being(a.monster); a.victim != duel.Nobody || !a.isSecond {
			monster.lastVictim = a.victim
			monster.usualVictim = a.victim
		}
		strikeEveryVictim(g, a, strike)
	}
}

// strike logs an attack on one victim, who may be Nobody, and adds its damage unless the victim has a defence.
func strike(g *Game, a attack, attacker duel.Kind, victimID duel.ID) {
	event := duel.Attacked{Monster: a.monster, Victim: victimID, Driven: a.drivenBy, Again: a.isSecond}
	if victimID != duel.Nobody {
		victim := g.roster.being(victimID)
		if defence := victim.defenceAgainst(attacker, g.now); defence != duel.NoSpell {
			event.Failure = duel.Because(defence)
		} else {
			event.Damage = attacker.MaxHP()
			victim.tally.damage += event.Damage
		}
	}
	emit(g.log, event)
}

// A strikeFunc delivers a monster's attack on one victim, who may be Nobody.
type strikeFunc func(g *Game, a attack, attacker duel.Kind, victim duel.ID)

// strikeEveryVictim delivers an attack on its victim or, for an elemental, on every other living being.
func strikeEveryVictim(g *Game, a attack, deliver strikeFunc) {
	monster := g.roster.being(a.monster)
	if !monster.kind.IsElemental() {
		deliver(g, a, monster.kind, a.victim)
		return
	}
	for b := range g.roster.living {
		if b != monster {
			deliver(g, a, monster.kind, b.id)
		}
	}
}
