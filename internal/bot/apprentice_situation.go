package bot

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
)

// A situation is what an apprentice notices of a position, from which it values spells.
// Values and threats are measured roughly in hit points.
type situation struct {
	*apprentice
	turn int
	// maxHP is the most hit points that a wizard can have.
	maxHP int
	self  duel.Being
	// foe is the wizard whom the apprentice fights. Its ID is Nobody if there is none.
	foe duel.Being
	// monster is the strongest enemy monster that the apprentice minds. Its ID is Nobody if there is none.
	monster duel.Being
	// shieldableThreat is the harm that is coming in this turn and that a Shield stops.
	shieldableThreat float64
	// spellThreat is the harm that is coming in this turn from spells that a Shield does not stop.
	spellThreat float64
	// laterThreat is the weight of the worst long spell that an enemy is two or three gestures from.
	laterThreat float64
	// caution, from 0 to 1, scales the value of all defence against shieldable harm.
	caution float64
	// foeAlwaysShields says that the foe has made a palm in each of his latest sets. The apprentice notices that only
	// if the foe has lately done it no harm, or has done nothing but stab.
	foeAlwaysShields bool
	// cures holds the spells that would rid the apprentice of Disease or Poison. It is empty if it has neither.
	cures spells.Set
}

const (
	// goblinAlarmHP is the hit points at or below which the apprentice thinks a goblin worth killing.
	goblinAlarmHP = 5
	// cautiousTurns is how many turns the apprentice stays fully on guard while no wizard's hit points change.
	cautiousTurns = 4
	// lethalThreatBonus is added to the value of stopping harm that would kill the apprentice.
	lethalThreatBonus = 10
	// killValue is the value of a spell that would kill the foe.
	killValue = 12
	// cureValue is the value of a cure. It outweighs any other spell even when the cure has only been begun.
	cureValue = 100
	// piercingFactor multiplies the value of a spell that gets through to a foe who always shields.
	piercingFactor = 3
)

// shieldingSpells are the spells that shield their subject.
var shieldingSpells = spells.SetOf(duel.Shield, duel.Protection, duel.CounterSpell, duel.DispelMagic)

// newSituation returns what an apprentice notices in its view.
func newSituation(a *apprentice, view *duel.View) *situation {
	roster := spells.RosterOf(view)
	s := &situation{apprentice: a, turn: view.Now().Turn, self: *view.Being(view.You)}
	s.maxHP = rulesets.Of(view).MaxHP(duel.Wizard)
	if foe := view.Being(spells.NextOpponent(roster, view.You)); foe != nil {
		s.foe = *foe
		isUnpressed := s.turn-1-s.self.HPTurn >= cautiousTurns
		s.foeAlwaysShields = search.HasHabit(foe, duel.Palm) && (isUnpressed || search.HasHabit(foe, duel.Knife))
	}

	if sickness, isSick := threats.SicknessOf(view); isSick {
		s.cures = spells.SetOf(sickness.Cures...)
	}

	// Caution falls from 1 to 0 as a stand-off drags on. Without that, two Shields could face each other for ever.
	quietTurns := s.turn - 1 - max(s.self.HPTurn, s.foe.HPTurn)
	s.caution = max(0, min(1, 2-float64(quietTurns)/cautiousTurns))

	if view.Now().Phase == duel.StoppedTurn {
		return s // No enemy acts while time is stopped.
	}
	for _, id := range spells.Enemies(roster, view.You) {
		if enemy := view.Being(id); enemy.Kind == duel.Wizard {
			s.noticeWizard(enemy, rulesets.HandState(view, id))
		} else {
			s.noticeMonster(enemy)
		}
	}
	if s.expectsStab() {
		s.shieldableThreat += float64(spells.Damage(duel.Stab))
	}
	if s.self.Under(duel.Protection, s.turn) {
		s.shieldableThreat = 0
	}
	if a.isDistracted(rulesets.HandState(view, view.You)) {
		s.shieldableThreat = 0
		s.spellThreat = 0
	}
	return s
}

// expectsStab reports whether the foe has been both shielding and stabbing in every set.
func (s *situation) expectsStab() bool {
	return s.foeAlwaysShields && search.HasHabit(&s.foe, duel.Knife)
}

// noticeMonster adds the threat of an enemy monster, and takes note of it if it is the strongest so far.
// An elemental is only a threat, and so is a goblin while the apprentice is healthy.
func (s *situation) noticeMonster(monster *duel.Being) {
	s.shieldableThreat += float64(monster.Kind.MaxHP())
	if monster.Kind.IsElemental() || monster.Kind == duel.Goblin && s.self.HP > goblinAlarmHP {
		return
	}
	if s.monster.ID == duel.Nobody || monster.Kind > s.monster.Kind {
		s.monster = *monster
	}
}

// noticeWizard adds the threats of an enemy's watched hand. It overlooks the spells that the apprentice does not know,
// and those that rest on unseen gestures.
func (s *situation) noticeWizard(enemy *duel.Being, state hands.State) {
	var shieldable, other float64
	for _, p := range state.Prospects(watchedHand(enemy)) {
		if p.Uncertain || !s.knows(p.Spell) {
			continue
		}
		weight := float64(spells.Weight(p.Spell))
		switch needed := len(p.Needs()); {
		case needed > 1:
			if needed <= 3 && p.Made >= 3 {
				s.laterThreat = max(s.laterThreat, weight)
			}
		case p.Spell == duel.Missile:
			shieldable = max(shieldable, 1)
		case spells.IsSummons(p.Spell):
			shieldable = max(shieldable, min(3, float64(spells.SummonedStrength(p.Spell))))
		case spells.IsHostile(p.Spell):
			other = max(other, weight*0.7)
		}
	}
	s.shieldableThreat += shieldable
	s.spellThreat += other
}

// watchedHand returns the hand of an enemy that the apprentice watches: the last to cast a spell other than Shield.
func watchedHand(enemy *duel.Being) duel.Hand {
	for _, move := range slices.Backward(enemy.Moves) {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if spell := move.Spells.Of(hand); spell != duel.NoSpell && spell != duel.Shield {
				return hand
			}
		}
	}
	return duel.Left
}

// pairValue returns the value of casting two spells together now.
func (s *situation) pairValue(pair spells.Pair) float64 {
	left, right := s.valueNow(pair.Left), s.valueNow(pair.Right)
	switch {
	case spells.IsTwoHanded(pair.Left):
		return left
	case spells.IsMind(pair.Left) && spells.IsMind(pair.Right):
		return 0 // Two mind spells cancel each other.
	case s.cures.Has(pair.Left) && pair.Right == duel.CounterSpell,
		s.cures.Has(pair.Right) && pair.Left == duel.CounterSpell:
		return 0 // The Counter-spell would cancel the cure.
	case shieldingSpells.Has(pair.Left) && shieldingSpells.Has(pair.Right):
		return max(left, right)
	case pair.Left == duel.CounterSpell && !spells.IsOffensive(pair.Right):
		return left // The Counter-spell cancels the other spell on its caster.
	case pair.Right == duel.CounterSpell && !spells.IsOffensive(pair.Left):
		return right
	default:
		return left + right
	}
}

// valueNow returns the value of casting a spell in this turn, against this turn's threats.
func (s *situation) valueNow(spell duel.Spell) float64 {
	if s.cures.Has(spell) {
		return cureValue
	}
	if !s.knows(spell) {
		return 0
	}
	switch spell {
	case duel.Shield:
		return s.fearedHarm() * 1.2
	case duel.Protection:
		return s.fearedHarm()*1.2 + s.valueLater(spell)
	case duel.CounterSpell:
		return s.fearedHarm()*1.2 + s.spellThreat + s.valueLater(spell)/2
	case duel.MagicMirror:
		return s.spellThreat * 1.5
	case duel.Missile, duel.Stab:
		if s.bestSubject(spell) == s.foe.ID && (s.expectsStab() || s.foe.Under(duel.Protection, s.turn)) {
			return 0
		}
		return s.valueLater(spell)
	default:
		return s.valueLater(spell)
	}
}

// fearedHarm returns how much the shieldable threat matters to the apprentice.
func (s *situation) fearedHarm() float64 {
	harm := s.shieldableThreat
	if harm >= float64(s.self.HP) {
		harm += lethalThreatBonus
	}
	return harm * s.caution
}

// valueLater returns the value of casting a spell in a few turns, when this turn's threats are past.
func (s *situation) valueLater(spell duel.Spell) float64 {
	value := s.baseValue(spell) * s.preference[spell]
	switch {
	case s.cures.Has(spell):
		return cureValue
	case s.foeAlwaysShields && spells.IsSummons(spell):
		return 0
	case s.foeAlwaysShields && search.PiercesShield(spell):
		return value * piercingFactor
	default:
		return value
	}
}

// baseValue is valueLater before the apprentice's own preference is applied.
func (s *situation) baseValue(spell duel.Spell) float64 {
	var monsterStrength float64
	if s.monster.ID != duel.Nobody {
		monsterStrength = float64(s.monster.Kind.MaxHP())
	}
	switch spell {
	case duel.NoSpell, duel.Shield, duel.MagicMirror:
		return 0
	case duel.Stab:
		return 0.3
	case duel.SummonGoblin, duel.SummonOgre, duel.SummonTroll, duel.SummonGiant:
		return 2.2 * float64(spells.SummonedStrength(spell))
	case duel.CureLightWounds:
		wounds := s.maxHP - s.self.HP
		return min(float64(wounds), 1)
	case duel.CharmMonster:
		return monsterStrength * 3
	case duel.Protection:
		return (0.5 + monsterStrength) * s.caution
	case duel.CounterSpell:
		return 0.5 + s.laterThreat/2
	case duel.Amnesia, duel.Confusion, duel.Maladroitness, duel.Paralysis, duel.Fear, duel.AntiSpell:
		return 1.2 + s.laterThreat/2
	default:
		damage := spells.Damage(spell)
		if damage >= s.foe.HP || spell == duel.FingerOfDeath || spell == duel.Poison || spell == duel.Disease {
			return killValue
		}
		if damage > 0 {
			return float64(damage)
		}
		return 0.4
	}
}

// prospectsValue returns the discounted value of the best spell that each of the apprentice's hands has begun.
// The right hand may not count the same spell as the left, since casting a spell twice is mostly a waste.
func (s *situation) prospectsValue(own hands.State) float64 {
	var total float64
	taken := duel.NoSpell
	for hand := duel.Left; hand <= duel.Right; hand++ {
		best, bestValue := duel.NoSpell, 0.0
		for _, p := range own.Prospects(hand) {
			tooLong := hand != s.planningHand && len(p.Steps) > 2 && !s.cures.Has(p.Spell)
			if tooLong || p.Uncertain || p.Spell == taken {
				continue
			}
			value := s.valueLater(p.Spell) * math.Pow(gestureDiscount, float64(len(p.Needs())))
			if slices.ContainsFunc(p.Needs(), func(step hands.Step) bool { return step.Both }) {
				value *= gestureDiscount // The spell will also cost the other hand a gesture.
			}
			if value > bestValue {
				best, bestValue = p.Spell, value
			}
		}
		total += bestValue
		taken = best
	}
	return total
}
