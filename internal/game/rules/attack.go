package rules

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// An attack is one blow that a monster is about to strike. An elemental's has no one victim.
type attack struct {
	monster, victim duel.ID
	// master is the wizard who is asked for its victim, if any is.
	master duel.ID
	driven duel.Spell
	again  bool
}

// askVictims opens step 9: it lists the attacks, and asks each master about those that are his to direct.
func (g *Game) askVictims() {
	g.attacks = g.attacks[:0]
	var masters Audience
	for b := range g.living {
		if b.kind == duel.Wizard || !b.acts {
			continue
		}
		first := g.planAttack(b)
		g.attacks = append(g.attacks, first)
		masters |= only(first.master)
		if g.phase == duel.NormalTurn && g.under(b, duel.Haste) {
			second := g.planAttack(b)
			second.again = true
			g.attacks = append(g.attacks, second)
		}
	}
	for id := duel.ID(1); int(id) <= len(g.wizards); id++ {
		if masters.has(id) {
			g.prompt(id, onVictims, 0)
		}
	}
}

func (g *Game) planAttack(b *being) attack {
	a := attack{monster: b.id}
	m := g.binding(b)
	if m == nil {
		if g.lives(b.master) {
			a.master, a.victim = b.master, spells.UsualVictim(g.roster(), b.master, b.habit)
		}
		return a
	}
	a.driven = m.spell
	switch m.spell {
	case duel.Amnesia:
		a.victim = b.victim
	case duel.Confusion:
		if !m.fixed {
			m.victim, m.fixed = g.rollVictim(b), m.permanent
		}
		a.victim = m.victim
	default:
	}
	if !g.lives(a.victim) {
		a.victim = duel.Nobody
	}
	return a
}

// rollVictim picks a random living being other than the monster. There is always one: nothing has died yet.
func (g *Game) rollVictim(monster *being) duel.ID {
	var room [32]duel.ID
	others := room[:0]
	for b := range g.living {
		if b != monster {
			others = append(others, b.id)
		}
	}
	victim := others[g.roll(len(others))]
	if g.dice != nil {
		return g.dice.Victim(monster.id, slices.Clone(others), victim)
	}
	return victim
}

func (g *Game) victimsQuestion(master duel.ID) (ask duel.AskVictims, usual []duel.ID) {
	for _, a := range g.attacks {
		if a.master == master {
			ask.Orders = append(ask.Orders, duel.Order{Monster: a.monster, Legal: spells.Victims(g.roster(), a.monster)})
			usual = append(usual, a.victim)
		}
	}
	return ask, usual
}

func (g *Game) orderMonsters(master duel.ID, victims []duel.ID) {
	for i := range g.attacks {
		if a := &g.attacks[i]; a.master == master {
			a.victim, victims = victims[0], victims[1:]
		}
	}
}

// attack finishes step 9.
func (g *Game) attack() {
	for _, a := range g.attacks {
		monster := g.being(a.monster)
		if monster.kind.IsElemental() {
			for b := range g.living {
				if a.victim = b.id; b != monster {
					g.strike(monster, a)
				}
			}
			continue
		}
		if a.victim != duel.Nobody || !a.again {
			monster.victim, monster.habit = a.victim, a.victim
		}
		g.strike(monster, a)
	}
}

func (g *Game) strike(monster *being, a attack) {
	blow := duel.Attacked{Monster: a.monster, Victim: a.victim, Driven: a.driven, Again: a.again}
	if a.victim != duel.Nobody {
		victim := g.being(a.victim)
		if blow.Failure = duel.Because(g.defence(victim, monster.kind)); blow.Failure == "" {
			blow.Damage = monster.kind.MaxHP()
			victim.fate.damage += blow.Damage
		}
	}
	tell(g, blow)
}

// defence returns the spell that saves a being from a monster of that kind, or NoSpell.
func (g *Game) defence(victim *being, attacker duel.Kind) duel.Spell {
	switch {
	case !attacker.IsElemental() && g.under(victim, duel.Invisibility):
		return duel.Invisibility
	case attacker == duel.FireElemental && g.wards(victim, duel.ResistHeat):
		return duel.ResistHeat
	case attacker == duel.IceElemental && g.wards(victim, duel.ResistCold):
		return duel.ResistCold
	default:
		return g.shield(victim)
	}
}
