package spells

import "spellcast/duel"

// IsTwoHanded reports whether a spell's last gesture needs both hands, so that neither hand can cast anything else.
func IsTwoHanded(s duel.Spell) bool { return twoHandedSpells.Has(s) }

// IsReflectable reports whether a mirror returns the spell.
func IsReflectable(s duel.Spell) bool { return spellTable[s].reflectable }

// IsOffensive reports whether a spell is usually aimed at an enemy.
func IsOffensive(s duel.Spell) bool {
	return IsReflectable(s) || s == duel.Stab || s == duel.RemoveEnchantment
}

// IsStorm reports whether a spell strikes everyone, and so has no subject.
func IsStorm(s duel.Spell) bool { return s == duel.FireStorm || s == duel.IceStorm }

// Resistance returns the enchantment that protects a being from a storm.
func Resistance(storm duel.Spell) duel.Spell {
	if storm == duel.FireStorm {
		return duel.ResistHeat
	}
	return duel.ResistCold
}

// The classes of spell.
const (
	summonses Set = 1<<duel.SummonGoblin | 1<<duel.SummonOgre | 1<<duel.SummonTroll | 1<<duel.SummonGiant |
		1<<duel.SummonElemental | 1<<SummonFireElemental | 1<<SummonIceElemental
	mindSpells Set = 1<<duel.Amnesia | 1<<duel.Confusion | 1<<duel.CharmPerson | 1<<duel.CharmMonster |
		1<<duel.Paralysis | 1<<duel.Fear | 1<<Maladroitness
	enchantments = mindSpells | 1<<duel.AntiSpell | 1<<duel.Protection | 1<<duel.ResistHeat | 1<<duel.ResistCold |
		1<<duel.Disease | 1<<duel.Poison | 1<<duel.Blindness | 1<<duel.Invisibility | 1<<duel.Haste |
		1<<duel.TimeStop | 1<<duel.DelayedEffect | 1<<duel.Permanency
)

// IsSummons reports whether a spell brings a monster.
func IsSummons(s duel.Spell) bool { return summonses.Has(s) }

// summonedKinds gives the monster that each summons brings, unless a wizard picks its kind.
var summonedKinds = [Count]duel.Kind{
	duel.SummonGoblin:   duel.Goblin,
	duel.SummonOgre:     duel.Ogre,
	duel.SummonTroll:    duel.Troll,
	duel.SummonGiant:    duel.Giant,
	SummonFireElemental: duel.FireElemental,
	SummonIceElemental:  duel.IceElemental,
}

// SummonedKind returns the kind of monster that a summons brings. The spell must not be the classic Summon Elemental,
// whose subject picks the kind.
func SummonedKind(s duel.Spell) duel.Kind { return summonedKinds[s] }

// IsMind reports whether a spell is a mind spell, which takes control of a being's next move.
func IsMind(s duel.Spell) bool { return mindSpells.Has(s) }

// IsEnchantment reports whether a spell is an enchantment, which Remove Enchantment and Dispel Magic end.
func IsEnchantment(s duel.Spell) bool { return enchantments.Has(s) }

// IsExtendable reports whether Permanency can make the spell permanent.
func IsExtendable(s duel.Spell) bool {
	switch s {
	case duel.Protection, duel.Blindness, duel.Invisibility, duel.Haste:
		return true
	default:
		return IsMind(s) && s != duel.CharmMonster
	}
}

// Weight ranks a spell by how much it changes a duel, from 1 to 10. It guides bots and hints, and no rule uses it.
func Weight(s duel.Spell) int {
	switch s {
	case duel.FingerOfDeath:
		return 10
	case duel.Poison, duel.Disease, duel.SummonGiant:
		return 8
	case duel.LightningBolt, duel.QuickLightning, duel.Fireball, duel.SummonTroll:
		return 7
	case duel.FireStorm, duel.IceStorm, duel.SummonElemental, duel.SummonOgre, duel.Permanency:
		return 6
	case duel.CauseHeavyWounds, duel.CharmPerson, duel.Blindness, duel.Haste, duel.TimeStop, duel.RaiseDead:
		return 5
	case duel.CauseLightWounds, duel.SummonGoblin, duel.Paralysis, duel.AntiSpell, duel.Invisibility:
		return 4
	case duel.Amnesia, duel.Confusion, duel.Fear, duel.CharmMonster,
		duel.CounterSpell, duel.MagicMirror, duel.DispelMagic:
		return 3
	case duel.Shield, duel.Stab:
		return 1
	default:
		return 2
	}
}
