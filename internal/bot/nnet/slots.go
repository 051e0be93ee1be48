package nnet

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// These lists give each spell its place within a group of features. They are written into a weights file's header.
var (
	allSpells = [...]duel.Spell{
		duel.NoSpell, duel.Shield, duel.RemoveEnchantment, duel.MagicMirror, duel.CounterSpell, duel.DispelMagic,
		duel.RaiseDead, duel.CureLightWounds, duel.CureHeavyWounds, duel.SummonGoblin, duel.SummonOgre,
		duel.SummonTroll, duel.SummonGiant, duel.SummonElemental, duel.Missile, duel.FingerOfDeath, duel.LightningBolt,
		duel.QuickLightning, duel.CauseLightWounds, duel.CauseHeavyWounds, duel.Fireball, duel.FireStorm, duel.IceStorm,
		duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.CharmMonster, duel.Paralysis, duel.Fear, duel.AntiSpell,
		duel.Protection, duel.ResistHeat, duel.ResistCold, duel.Disease, duel.Poison, duel.Blindness, duel.Invisibility,
		duel.Haste, duel.TimeStop, duel.DelayedEffect, duel.Permanency, duel.Stab,
		duel.SummonFireElemental, duel.SummonIceElemental, duel.Maladroitness,
	}
	mindSpells = [...]duel.Spell{
		duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.CharmMonster, duel.Paralysis, duel.Fear,
		duel.Maladroitness,
	}
	enchantments = [...]duel.Spell{
		duel.Protection, duel.ResistHeat, duel.ResistCold, duel.Disease, duel.Poison, duel.Blindness, duel.Invisibility,
		duel.Haste, duel.TimeStop, duel.DelayedEffect, duel.Permanency,
	}
)

// The lengths of those lists.
const (
	spellCount       = Feature(len(allSpells))
	mindSpellCount   = Feature(len(mindSpells))
	enchantmentCount = Feature(len(enchantments))
)

// These give each spell of a list its place in the list.
var (
	spellSlots       = slotsOf(allSpells[:])
	mindSpellSlots   = slotsOf(mindSpells[:])
	enchantmentSlots = slotsOf(enchantments[:])
)

func slotsOf(list []duel.Spell) (slots [spells.Count]Feature) {
	for i, spell := range list {
		slots[spell] = Feature(i)
	}
	return slots
}

// describeSpells returns the ids of some spells, for a header.
func describeSpells(list []duel.Spell) string {
	var ids []string
	for _, spell := range list {
		ids = append(ids, spell.String())
	}
	return strings.Join(ids, " ")
}
