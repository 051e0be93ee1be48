package spellbook

import (
	"slices"

	"spellcast/duel"
)

// A category is a group of spells that serve one purpose.
type category struct {
	name   string
	spells []duel.Spell
}

// categories puts each spell in exactly one category.
var categories = []category{
	{name: "Attack", spells: []duel.Spell{
		duel.Missile, duel.CauseLightWounds, duel.CauseHeavyWounds, duel.Fireball, duel.LightningBolt,
		duel.QuickLightning, duel.FireStorm, duel.IceStorm, duel.FingerOfDeath, duel.Disease, duel.Poison,
		duel.Stab,
	}},
	{name: "Defence", spells: []duel.Spell{
		duel.Shield, duel.Protection, duel.CounterSpell, duel.MagicMirror, duel.DispelMagic, duel.RemoveEnchantment,
		duel.ResistHeat, duel.ResistCold,
	}},
	{name: "Healing", spells: []duel.Spell{duel.CureLightWounds, duel.CureHeavyWounds, duel.RaiseDead}},
	{name: "Summons", spells: []duel.Spell{
		duel.SummonGoblin, duel.SummonOgre, duel.SummonTroll, duel.SummonGiant, duel.SummonElemental,
		duel.SummonFireElemental, duel.SummonIceElemental,
	}},
	{name: "Mind", spells: []duel.Spell{
		duel.Amnesia, duel.Confusion, duel.Maladroitness, duel.CharmPerson, duel.CharmMonster, duel.Paralysis,
		duel.Fear,
	}},
	{name: "Trickery", spells: []duel.Spell{
		duel.AntiSpell, duel.Blindness, duel.Invisibility, duel.Haste, duel.TimeStop, duel.DelayedEffect,
		duel.Permanency,
	}},
}

// categoryOf returns the index in categories of a spell's category.
func categoryOf(spell duel.Spell) int {
	return slices.IndexFunc(categories, func(c category) bool { return slices.Contains(c.spells, spell) })
}
