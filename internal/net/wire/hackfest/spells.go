package hackfest

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// spellsByNumber holds the spell that each number in a packet stands for. The dialect has only the classic spells.
var spellsByNumber = [...]duel.Spell{
	0:  duel.NoSpell,
	1:  duel.Shield,
	2:  duel.RemoveEnchantment,
	3:  duel.MagicMirror,
	4:  duel.CounterSpell,
	5:  duel.DispelMagic,
	6:  duel.RaiseDead,
	7:  duel.CureLightWounds,
	8:  duel.CureHeavyWounds,
	9:  duel.SummonGoblin,
	10: duel.SummonOgre,
	11: duel.SummonTroll,
	12: duel.SummonGiant,
	13: duel.SummonElemental,
	14: duel.Missile,
	15: duel.FingerOfDeath,
	16: duel.LightningBolt,
	17: duel.QuickLightning,
	18: duel.CauseLightWounds,
	19: duel.CauseHeavyWounds,
	20: duel.Fireball,
	21: duel.FireStorm,
	22: duel.IceStorm,
	23: duel.Amnesia,
	24: duel.Confusion,
	25: duel.CharmPerson,
	26: duel.CharmMonster,
	27: duel.Paralysis,
	28: duel.Fear,
	29: duel.AntiSpell,
	30: duel.Protection,
	31: duel.ResistHeat,
	32: duel.ResistCold,
	33: duel.Disease,
	34: duel.Poison,
	35: duel.Blindness,
	36: duel.Invisibility,
	37: duel.Haste,
	38: duel.TimeStop,
	39: duel.DelayedEffect,
	40: duel.Permanency,
	41: duel.Stab,
}

// toSpell returns the spell that a number in a packet stands for. It returns NoSpell and false if there is none.
func toSpell(number int32) (duel.Spell, bool) {
	if number < 0 || int(number) >= len(spellsByNumber) {
		return duel.NoSpell, false
	}
	return spellsByNumber[number], true
}

// spellNumber returns the number that stands for a classic spell in a packet.
func spellNumber(spell duel.Spell) int32 { return int32(slices.Index(spellsByNumber[:], spell)) }

// spellNumbers returns the numbers of a set of classic spells, in rising order.
func spellNumbers(set spells.Set) []int32 {
	var numbers []int32
	for number, spell := range spellsByNumber {
		if spell != duel.NoSpell && set.Has(spell) {
			numbers = append(numbers, int32(number))
		}
	}
	return numbers
}
