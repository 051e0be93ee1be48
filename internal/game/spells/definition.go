package spells

import (
	"cmp"

	"spellcast/duel"
)

// A class is a family of spells that the rules treat alike.
type class uint8

const (
	otherSpell class = iota
	summons
	storm
	// enchantment is the class of the enchantments that are not mind spells.
	enchantment
	mindSpell
)

// A definition holds the properties that a spell has under every rule set. A [Table] holds the others.
type definition struct {
	name  string
	class class
	// summons is the monster that a summons brings, unless a wizard picks its kind.
	summons duel.Kind
	// hostile says that the spell is meant to harm or hinder its subject.
	hostile bool
	damage  int
	healing int
}

// Count is one more than the highest number of any spell. It is the length of an array that a spell indexes.
const Count = len(definitions)

// definitions holds every spell of every rule set.
var definitions = [...]definition{
	duel.NoSpell:           {name: "Nothing"},
	duel.Shield:            {name: "Shield"},
	duel.RemoveEnchantment: {name: "Remove Enchantment"},
	duel.MagicMirror:       {name: "Magic Mirror"},
	duel.CounterSpell:      {name: "Counter-spell"},
	duel.DispelMagic:       {name: "Dispel Magic"},
	duel.RaiseDead:         {name: "Raise Dead", healing: 5},
	duel.CureLightWounds:   {name: "Cure Light Wounds", healing: 1},
	duel.CureHeavyWounds:   {name: "Cure Heavy Wounds", healing: 2},
	duel.SummonGoblin:      {name: "Summon Goblin", class: summons, summons: duel.Goblin},
	duel.SummonOgre:        {name: "Summon Ogre", class: summons, summons: duel.Ogre},
	duel.SummonTroll:       {name: "Summon Troll", class: summons, summons: duel.Troll},
	duel.SummonGiant:       {name: "Summon Giant", class: summons, summons: duel.Giant},
	duel.SummonElemental:   {name: "Summon Elemental", class: summons},
	duel.Missile:           {name: "Missile", hostile: true, damage: 1},
	duel.FingerOfDeath:     {name: "Finger of Death", hostile: true},
	duel.LightningBolt:     {name: "Lightning Bolt", hostile: true, damage: 5},
	duel.QuickLightning:    {name: "Quick Lightning", hostile: true, damage: 5},
	duel.CauseLightWounds:  {name: "Cause Light Wounds", hostile: true, damage: 2},
	duel.CauseHeavyWounds:  {name: "Cause Heavy Wounds", hostile: true, damage: 3},
	duel.Fireball:          {name: "Fireball", hostile: true, damage: 5},
	duel.FireStorm:         {name: "Fire Storm", class: storm, damage: 5},
	duel.IceStorm:          {name: "Ice Storm", class: storm, damage: 5},
	duel.Amnesia:           {name: "Amnesia", class: mindSpell, hostile: true},
	duel.Confusion:         {name: "Confusion", class: mindSpell, hostile: true},
	duel.CharmPerson:       {name: "Charm Person", class: mindSpell, hostile: true},
	duel.CharmMonster:      {name: "Charm Monster", class: mindSpell, hostile: true},
	duel.Paralysis:         {name: "Paralysis", class: mindSpell, hostile: true},
	duel.Fear:              {name: "Fear", class: mindSpell, hostile: true},
	duel.AntiSpell:         {name: "Anti-spell", class: enchantment, hostile: true},
	duel.Protection:        {name: "Protection", class: enchantment},
	duel.ResistHeat:        {name: "Resist Heat", class: enchantment},
	duel.ResistCold:        {name: "Resist Cold", class: enchantment},
	duel.Disease:           {name: "Disease", class: enchantment, hostile: true},
	duel.Poison:            {name: "Poison", class: enchantment, hostile: true},
	duel.Blindness:         {name: "Blindness", class: enchantment, hostile: true},
	duel.Invisibility:      {name: "Invisibility", class: enchantment},
	duel.Haste:             {name: "Haste", class: enchantment},
	duel.TimeStop:          {name: "Time Stop", class: enchantment},
	duel.DelayedEffect:     {name: "Delayed Effect", class: enchantment},
	duel.Permanency:        {name: "Permanency", class: enchantment},
	duel.Stab:              {name: "Stab", damage: 1},

	duel.SummonFireElemental: {name: "Summon Fire Elemental", class: summons, summons: duel.FireElemental},
	duel.SummonIceElemental:  {name: "Summon Ice Elemental", class: summons, summons: duel.IceElemental},
	duel.Maladroitness:       {name: "Maladroitness", class: mindSpell, hostile: true},
}

// Every is the set of the spells of all rule sets, with the stab.
const Every = Set(1<<Count-1) &^ (1 << duel.NoSpell)

// Name returns a spell's name as players read it.
func Name(s duel.Spell) string { return definitions[s].name }

// Damage returns the hit points that a spell takes from a being when nothing stops it.
func Damage(s duel.Spell) int { return definitions[s].damage }

// Healing returns the hit points that a spell gives a living being.
func Healing(s duel.Spell) int { return definitions[s].healing }

// IsHostile reports whether a spell is meant to harm or hinder its subject. The stab is no spell, and so is not.
func IsHostile(s duel.Spell) bool { return definitions[s].hostile }

// IsOffensive reports whether a spell is usually aimed at an enemy.
func IsOffensive(s duel.Spell) bool {
	return IsHostile(s) || s == duel.Stab || s == duel.RemoveEnchantment
}

// IsStorm reports whether a spell strikes everyone, and so has no subject.
func IsStorm(s duel.Spell) bool { return definitions[s].class == storm }

// Resistance returns the enchantment that protects a being from a storm.
func Resistance(storm duel.Spell) duel.Spell {
	if storm == duel.FireStorm {
		return duel.ResistHeat
	}
	return duel.ResistCold
}

// IsSummons reports whether a spell brings a monster.
func IsSummons(s duel.Spell) bool { return definitions[s].class == summons }

// SummonedKind returns the kind of monster that a summons brings. It returns Wizard for any other spell, and for the
// classic Summon Elemental, whose subject picks the kind.
func SummonedKind(s duel.Spell) duel.Kind { return definitions[s].summons }

// SummonsServant reports whether a spell summons a monster that has a master, which is any but an elemental.
func SummonsServant(s duel.Spell) bool { return IsSummons(s) && !SummonsElemental(s) }

// SummonsElemental reports whether a spell summons an elemental, whether the spell or its subject picks the kind.
func SummonsElemental(s duel.Spell) bool {
	return s == duel.SummonElemental || SummonedKind(s).IsElemental()
}

// SummonedStrength returns the damage that the monster of a summons deals. Both kinds of elemental deal the same.
func SummonedStrength(summons duel.Spell) int {
	return cmp.Or(SummonedKind(summons), duel.FireElemental).MaxHP()
}

// IsSickness reports whether a spell is Disease or Poison, which kill their subject when they run out.
func IsSickness(s duel.Spell) bool { return s == duel.Disease || s == duel.Poison }

// LandsBeforeMonsters reports whether a spell lands too early to reach a monster that appears in the same set, so
// that to aim it at a hand is to aim it at nobody.
func LandsBeforeMonsters(s duel.Spell) bool {
	return s == duel.CounterSpell || s == duel.MagicMirror || s == duel.DispelMagic || IsSummons(s)
}

// IsMind reports whether a spell is a mind spell, which takes control of a being's next move.
func IsMind(s duel.Spell) bool { return definitions[s].class == mindSpell }

// IsEnchantment reports whether a spell is an enchantment, which Remove Enchantment and Dispel Magic end.
func IsEnchantment(s duel.Spell) bool { return definitions[s].class == enchantment || IsMind(s) }
