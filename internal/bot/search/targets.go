package search

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// foeOf returns the enemy whom a wizard fights, or Nobody if none is alive.
// That is the next enemy in seat order, unless a later one is a much easier target.
func foeOf(g *rules.Game, wizard duel.ID) duel.ID {
	// Both penalties count as extra hit points.
	const invisiblePenalty, laterSeatPenalty = 10, 4
	foe, foeToughness := duel.Nobody, 0
	for i := range g.WizardCount() {
		id := duel.ID((int(wizard)+i)%g.WizardCount() + 1)
		enemy := g.Being(id)
		if enemy.State() != duel.Alive || g.AreAllies(wizard, id) {
			continue
		}
		toughness := enemy.HP()
		if enemy.IsUnder(duel.Invisibility) {
			toughness += invisiblePenalty
		}
		if foe != duel.Nobody {
			toughness += laterSeatPenalty
		}
		if foe == duel.Nobody || toughness < foeToughness {
			foe, foeToughness = id, toughness
		}
	}
	return foe
}

// An attackKind tells spells from monsters' attacks, which are aimed at different steps of a turn.
type attackKind uint8

const (
	spellAttack attackKind = iota
	monsterAttack
)

// An attack is damage that a wizard has aimed at a being.
type attack struct {
	kind   attackKind
	wizard duel.ID
	target duel.ID
	damage int
}

// remainingHP returns a being's hit points, less the damage of one kind that a wizard has already aimed at it.
func (p *policy) remainingHP(target rules.BeingRef, wizard duel.ID, kind attackKind) int {
	hp := target.HP()
	for _, a := range p.attacks {
		if a.wizard == wizard && a.target == target.ID() && a.kind == kind {
			hp -= a.damage
		}
	}
	return hp
}

// Subject picks the subject of a spell, by the aim that the caster's move gives to the casting hand.
func (p *policy) Subject(caster duel.ID, spell duel.Spell, hand duel.Hand) duel.ID {
	return p.target(caster, spell, hand).Being
}

// target is like Subject, but can also return a hand.
func (p *policy) target(caster duel.ID, spell duel.Spell, hand duel.Hand) duel.Target {
	planned := p.moves[caster].CastingOf(hand)
	aim := planned.Aim
	if planned.Spell != spell { // A mind spell has changed what the hand casts.
		aim = nnet.DefaultAim(spell)
	}
	if aim == nnet.AtNewMonster {
		return p.summoningHand(caster)
	}
	subject := p.resolveAim(caster, spell, aim)
	if hand == duel.NoHand && p.game.Rules().TakesOrders() { // The spell was aimed when it was banked.
		subject = p.game.Being(caster).Secrets().BankSubject
	}
	damage := spells.Damage(spell)
	p.attacks = append(p.attacks, attack{kind: spellAttack, wizard: caster, target: subject, damage: damage})
	return duel.Target{Being: subject}
}

// summoningHand returns a hand with which an enemy of a wizard can summon a monster now, or nobody if there is none.
// It prefers the hand of the wizard's foe.
func (p *policy) summoningHand(wizard duel.ID) duel.Target {
	var found duel.Target
	for id := range livingEnemies(p.game, wizard) {
		hand := nnet.SummoningHand(p.game.Being(id))
		if hand != duel.NoHand && (found.Being == duel.Nobody || id == p.foes[wizard]) {
			found = duel.Target{Being: id, Hand: hand}
		}
	}
	return found
}

// resolveAim returns the being that an aim stands for, or Nobody if there is none.
func (p *policy) resolveAim(caster duel.ID, spell duel.Spell, aim nnet.Aim) duel.ID {
	switch aim {
	case nnet.AtSelf:
		return caster
	case nnet.AtFoe:
		return cmp.Or(duel.ID(p.moves[caster].FoeSeat), p.foes[caster])
	case nnet.AtTeamMate:
		return p.neediestTeamMate(caster)
	case nnet.AtNobody:
		return duel.Nobody
	case nnet.AtCorpse:
		for id := duel.ID(1); int(id) <= p.game.WizardCount(); id++ {
			if p.game.Being(id).State() == duel.Dead && p.game.AreAllies(caster, id) {
				return id
			}
		}
		return p.bestMonster(caster, spell, aim)
	default:
		return p.bestMonster(caster, spell, aim)
	}
}

// neediestTeamMate returns the living team-mate of a wizard who is sick, or else the weakest. A wizard who has none
// gets himself.
func (p *policy) neediestTeamMate(wizard duel.ID) duel.ID {
	const sicknessPenalty = 20 // This outweighs any difference in hit points.
	neediest, lowest := wizard, 0
	for id := range livingWizards(p.game) {
		if id == wizard || !p.game.AreAllies(wizard, id) {
			continue
		}
		mate := p.game.Being(id)
		health := mate.HP()
		if mate.IsUnder(duel.Disease) || mate.IsUnder(duel.Poison) {
			health -= sicknessPenalty
		}
		if neediest == wizard || health < lowest {
			neediest, lowest = id, health
		}
	}
	return neediest
}

// bestMonster returns the strongest monster that matches an aim, or Nobody. A monster that the spell would kill comes
// before all others, and a monster that the caster's other spells will already kill comes last.
func (p *policy) bestMonster(caster duel.ID, spell duel.Spell, aim nnet.Aim) duel.ID {
	const killBonus = 10
	best, bestScore := duel.Nobody, 0
	for monster := range p.game.Monsters {
		if !p.matchesAim(monster, caster, aim) {
			continue
		}
		score := monster.Kind().MaxHP()
		remaining := p.remainingHP(monster, caster, spellAttack)
		if aim != nnet.AtCorpse && remaining <= 0 {
			score = 1
		} else if spells.Damage(spell) >= remaining {
			score += killBonus
		}
		if score > bestScore {
			best, bestScore = monster.ID(), score
		}
	}
	return best
}

// matchesAim reports whether a monster is the sort of subject that a wizard means by an aim.
func (p *policy) matchesAim(monster rules.BeingRef, wizard duel.ID, aim nnet.Aim) bool {
	switch {
	case monster.State() != duel.Alive:
		return monster.State() == duel.Dead && aim == nnet.AtCorpse
	case monster.Kind().IsElemental():
		return aim == nnet.AtElemental
	case monster.Master() == wizard:
		return aim == nnet.AtOwnMonster
	case nnet.IsStray(p.game, monster):
		return aim == nnet.AtEnemyMonster
	default:
		return aim == nnet.AtEnemyMonster && !p.game.AreAllies(wizard, monster.Master())
	}
}

// What a monster's attack is worth, in hit points of the master's foe.
const (
	// These three are the value of one point of damage to the foe, to another enemy wizard, and to a monster.
	foeDamageValue, wizardDamageValue, monsterDamageValue = 1, 0.9, 0.8
	// wizardKillValue is the value of killing a wizard.
	wizardKillValue = 1000
	// monsterKillValue is the value of killing a monster, for each point of its strength.
	monsterKillValue = 2.2
)

// Victim picks the being that a monster gains most by attacking, or the master's foe if no attack gains anything.
func (p *policy) Victim(master, attacker duel.ID) duel.ID {
	return p.bestVictim(master, p.game.Being(attacker).Kind(), wizardPrey|monsterPrey)
}

// A prey is the sorts of being that a monster may be sent at.
type prey uint8

const (
	wizardPrey prey = 1 << iota
	monsterPrey
)

// bestVictim is like Victim for a kind of monster, which need not have appeared yet, and considers only some prey.
func (p *policy) bestVictim(master duel.ID, attacker duel.Kind, allowed prey) duel.ID {
	g := p.game
	strength := attacker.MaxHP()
	totalStrength := max(strength, totalMonsterStrength(g, master))
	best, bestScore := p.foes[master], 0.0
	consider := func(target rules.BeingRef, damageValue, killValue float64) {
		remaining := p.remainingHP(target, master, monsterAttack)
		if target.State() != duel.Alive || remaining <= 0 || target.IsSafeFromMonsters() {
			return
		}
		score := damageValue * float64(strength)
		if totalStrength >= target.HP() {
			// The master's monsters can kill the target together, and this monster earns its share of the kill.
			score = max(score, killValue*min(1, float64(strength)/float64(remaining)))
		}
		if score > bestScore {
			best, bestScore = target.ID(), score
		}
	}

	for id := duel.ID(1); int(id) <= g.WizardCount() && allowed&wizardPrey != 0; id++ {
		if id == p.foes[master] {
			consider(g.Being(id), foeDamageValue, wizardKillValue)
		} else if !g.AreAllies(master, id) {
			consider(g.Being(id), wizardDamageValue, wizardKillValue)
		}
	}
	for monster := range g.Monsters {
		if allowed&monsterPrey != 0 && p.isThreat(monster, master) {
			consider(monster, monsterDamageValue, monsterKillValue*float64(monster.Kind().MaxHP()))
		}
	}
	p.attacks = append(p.attacks, attack{kind: monsterAttack, wizard: master, target: best, damage: strength})
	return best
}

// isThreat reports whether a living monster serves a wizard's enemy, or is an elemental that favours his foe.
func (p *policy) isThreat(monster rules.BeingRef, wizard duel.ID) bool {
	if p.matchesAim(monster, wizard, nnet.AtElemental) {
		return p.elementalAdvantage(wizard, monster.Kind()) < 0
	}
	return p.matchesAim(monster, wizard, nnet.AtEnemyMonster) && !nnet.IsStray(p.game, monster)
}

// totalMonsterStrength returns the damage that all of a master's living monsters deal in one turn.
func totalMonsterStrength(g *rules.Game, master duel.ID) int {
	total := 0
	for monster := range g.Monsters {
		if monster.Master() == master && monster.State() == duel.Alive {
			total += monster.Kind().MaxHP()
		}
	}
	return total
}
