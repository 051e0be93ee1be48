package nnet

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// An Aim says what sort of subject a spell is meant for. The search picks the particular being by rule of thumb.
type Aim uint8

// The aims.
const (
	AtSelf Aim = iota
	AtFoe
	AtEnemyMonster
	AtOwnMonster
	AtElemental
	AtCorpse // of a team-mate, or of any monster
	AtNobody
	AtTeamMate
	AtNewMonster // whatever the foe's hand summons, under rules that let a spell be aimed at a hand
	aimCount
)

// An aimSet has one bit for each Aim.
type aimSet uint16

func (s *aimSet) add(aim Aim) { *s |= 1 << aim }

func (s *aimSet) has(aim Aim) bool { return *s&(1<<aim) != 0 }

// DefaultAim returns the aim that a spell most often has.
func DefaultAim(spell duel.Spell) Aim { return aimsBySpell[spell][0] }

// aimsBySpell caches sensibleAims.
var aimsBySpell = func() (table [spells.Count][]Aim) {
	for spell := range duel.Spell(spells.Count) {
		table[spell] = sensibleAims(spell)
	}
	return table
}()

// isWasted reports whether a spell does nothing to the sort of being that an aim stands for.
func isWasted(table *spells.Table, spell duel.Spell, aim Aim) bool {
	return aim == AtEnemyMonster && table.IsImmune(duel.Goblin, spell) ||
		aim == AtElemental && table.IsImmune(duel.FireElemental, spell)
}

// sensibleAims lists the aims that can make sense for a spell under any rules, with the default first.
func sensibleAims(spell duel.Spell) []Aim {
	switch spell {
	case duel.NoSpell, duel.FireStorm, duel.IceStorm, duel.SummonFireElemental, duel.SummonIceElemental:
		return []Aim{AtNobody}
	case duel.Shield:
		return []Aim{AtSelf, AtOwnMonster, AtTeamMate}
	case duel.MagicMirror, duel.Protection, duel.CureLightWounds, duel.CureHeavyWounds:
		return []Aim{AtSelf, AtTeamMate}
	case duel.CounterSpell: // At the foe, it cancels what he summons or casts on himself.
		return []Aim{AtSelf, AtFoe, AtOwnMonster, AtTeamMate}
	case duel.RemoveEnchantment:
		return []Aim{AtFoe, AtEnemyMonster, AtElemental, AtSelf, AtTeamMate, AtNewMonster}
	case duel.RaiseDead:
		return []Aim{AtSelf, AtCorpse}
	case duel.Amnesia, duel.Confusion, duel.Maladroitness, duel.Paralysis, duel.Fear:
		return []Aim{AtFoe, AtEnemyMonster, AtSelf, AtElemental, AtNewMonster} // At the caster, it cancels another.
	case duel.CharmPerson:
		return []Aim{AtFoe, AtSelf}
	case duel.CharmMonster:
		return []Aim{AtEnemyMonster, AtFoe, AtSelf, AtNewMonster}
	case duel.ResistHeat, duel.ResistCold:
		return []Aim{AtSelf, AtElemental}
	case duel.Blindness:
		return []Aim{AtFoe, AtEnemyMonster}
	case duel.Invisibility:
		return []Aim{AtSelf, AtEnemyMonster}
	default:
		if spells.Damage(spell) > 0 {
			return []Aim{AtFoe, AtEnemyMonster, AtElemental, AtNewMonster}
		}
		if spells.IsOffensive(spell) {
			return []Aim{AtFoe}
		}
		return []Aim{AtSelf}
	}
}
