// Package spells works out what hands have completed and can still reach,
// whom a spell may be aimed at, and the usual answers. The referee, the window,
// the bots and the hackfest dialect all share this one copy.
package spells

import "spellcast/duel"

// A reach says what a spell may be aimed at.
type reach uint8

const (
	anyBeing      reach = iota // a living being or nobody
	beingOrCorpse              // the same, or a corpse
	anyWizard                  // a living wizard or nobody
	someWizard                 // a living wizard
	noSubject
)

// A lore is one row of the spell table.
type lore struct {
	name string
	// sequences are the ways to make it. A lower-case letter needs both hands.
	sequences []string
	reach     reach
	hostile   bool
	damage    int
	healing   int
}

var table = [...]lore{
	duel.NoSpell:           {name: "Nothing", reach: noSubject},
	duel.Shield:            {name: "Shield", sequences: []string{"P"}},
	duel.RemoveEnchantment: {name: "Remove Enchantment", sequences: []string{"PDWP"}},
	duel.MagicMirror:       {name: "Magic Mirror", sequences: []string{"cw"}},
	duel.CounterSpell:      {name: "Counter-spell", sequences: []string{"WPP", "WWS"}},
	duel.DispelMagic:       {name: "Dispel Magic", sequences: []string{"cDPW"}, reach: someWizard},
	duel.RaiseDead:         {name: "Raise Dead", sequences: []string{"DWWFWc"}, reach: beingOrCorpse, healing: 5},
	duel.CureLightWounds:   {name: "Cure Light Wounds", sequences: []string{"DFW"}, healing: 1},
	duel.CureHeavyWounds:   {name: "Cure Heavy Wounds", sequences: []string{"DFPW"}, healing: 2},
	duel.SummonGoblin:      {name: "Summon Goblin", sequences: []string{"SFW"}, reach: anyWizard},
	duel.SummonOgre:        {name: "Summon Ogre", sequences: []string{"PSFW"}, reach: anyWizard},
	duel.SummonTroll:       {name: "Summon Troll", sequences: []string{"FPSFW"}, reach: anyWizard},
	duel.SummonGiant:       {name: "Summon Giant", sequences: []string{"WFPSFW"}, reach: anyWizard},
	duel.SummonElemental:   {name: "Summon Elemental", sequences: []string{"cSWWS"}, reach: someWizard},
	duel.Missile:           {name: "Missile", sequences: []string{"SD"}, hostile: true, damage: 1},
	duel.FingerOfDeath:     {name: "Finger of Death", sequences: []string{"PWPFSSSD"}, hostile: true},
	duel.LightningBolt:     {name: "Lightning Bolt", sequences: []string{"DFFDD"}, hostile: true, damage: 5},
	duel.QuickLightning:    {name: "Quick Lightning", sequences: []string{"WDDc"}, hostile: true, damage: 5},
	duel.CauseLightWounds:  {name: "Cause Light Wounds", sequences: []string{"WFP"}, hostile: true, damage: 2},
	duel.CauseHeavyWounds:  {name: "Cause Heavy Wounds", sequences: []string{"WPFD"}, hostile: true, damage: 3},
	duel.Fireball:          {name: "Fireball", sequences: []string{"FSSDD"}, hostile: true, damage: 5},
	duel.FireStorm:         {name: "Fire Storm", sequences: []string{"SWWc"}, reach: noSubject, damage: 5},
	duel.IceStorm:          {name: "Ice Storm", sequences: []string{"WSSc"}, reach: noSubject, damage: 5},
	duel.Amnesia:           {name: "Amnesia", sequences: []string{"DPP"}, hostile: true},
	duel.Confusion:         {name: "Confusion", sequences: []string{"DSF"}, hostile: true},
	duel.CharmPerson:       {name: "Charm Person", sequences: []string{"PSDF"}, hostile: true},
	duel.CharmMonster:      {name: "Charm Monster", sequences: []string{"PSDD"}, hostile: true},
	duel.Paralysis:         {name: "Paralysis", sequences: []string{"FFF"}, hostile: true},
	duel.Fear:              {name: "Fear", sequences: []string{"SWD"}, hostile: true},
	duel.AntiSpell:         {name: "Anti-spell", sequences: []string{"SPF"}, reach: anyWizard, hostile: true},
	duel.Protection:        {name: "Protection", sequences: []string{"WWP"}},
	duel.ResistHeat:        {name: "Resist Heat", sequences: []string{"WWFP"}},
	duel.ResistCold:        {name: "Resist Cold", sequences: []string{"SSFP"}},
	duel.Disease:           {name: "Disease", sequences: []string{"DSFFFc"}, hostile: true},
	duel.Poison:            {name: "Poison", sequences: []string{"DWWFWD"}, hostile: true},
	duel.Blindness:         {name: "Blindness", sequences: []string{"DWFFd"}, hostile: true},
	duel.Invisibility:      {name: "Invisibility", sequences: []string{"PPws"}},
	duel.Haste:             {name: "Haste", sequences: []string{"PWPWWc"}},
	duel.TimeStop:          {name: "Time Stop", sequences: []string{"SPPc"}},
	duel.DelayedEffect:     {name: "Delayed Effect", sequences: []string{"DWSSSP"}, reach: anyWizard},
	duel.Permanency:        {name: "Permanency", sequences: []string{"SPFPSDW"}, reach: anyWizard},
	duel.Stab:              {name: "Stab", sequences: []string{"K"}, damage: 1},
}

// Name returns a spell's name as players read it.
func Name(s duel.Spell) string { return table[s].name }

// Sequences returns the ways to make a spell. A lower-case letter needs both hands.
func Sequences(s duel.Spell) []string { return table[s].sequences }

// lengths and twoHanded are drawn from the table once, since the referee asks for them in every turn.
var lengths, twoHanded = func() (lengths [len(table)]uint8, twoHanded Set) {
	for s := duel.Shield; s <= duel.Stab; s++ {
		sequence := table[s].sequences[0]
		if lengths[s] = uint8(len(sequence)); sequence[len(sequence)-1] >= 'a' {
			twoHanded |= SetOf(s)
		}
	}
	return lengths, twoHanded
}()

// Length returns how many gestures a spell takes.
func Length(s duel.Spell) int { return int(lengths[s]) }

// TwoHanded reports whether a spell ends with both hands, and so takes both.
func TwoHanded(s duel.Spell) bool { return twoHanded.Has(s) }

// Hostile reports whether a mirror returns the spell.
func Hostile(s duel.Spell) bool { return table[s].hostile }

// Offensive reports whether a spell is usually aimed at an enemy.
func Offensive(s duel.Spell) bool {
	return Hostile(s) || s == duel.Stab || s == duel.RemoveEnchantment
}

// Damage returns the hit points that a spell takes when nothing stops it.
func Damage(s duel.Spell) int { return table[s].damage }

// Healing returns the hit points that a spell gives a living being.
func Healing(s duel.Spell) int { return table[s].healing }

// IsStorm reports whether a spell strikes everyone, and so has no subject.
func IsStorm(s duel.Spell) bool { return s == duel.FireStorm || s == duel.IceStorm }

// Resistance returns the enchantment that keeps a storm off.
func Resistance(storm duel.Spell) duel.Spell {
	if storm == duel.FireStorm {
		return duel.ResistHeat
	}
	return duel.ResistCold
}

// IsSummons reports whether a spell brings a monster.
func IsSummons(s duel.Spell) bool { return s >= duel.SummonGoblin && s <= duel.SummonElemental }

// IsMind reports whether a spell is one of the six mind spells.
func IsMind(s duel.Spell) bool { return s >= duel.Amnesia && s <= duel.Fear }

// BindsHand reports whether a spell holds one of a wizard's hands, which its caster names.
func BindsHand(s duel.Spell) bool { return s == duel.Paralysis || s == duel.CharmPerson }

// IsEnchantment reports whether Remove Enchantment and Dispel Magic end the spell.
func IsEnchantment(s duel.Spell) bool { return s >= duel.Amnesia && s <= duel.Permanency }

// Extendable reports whether Permanency takes the spell.
func Extendable(s duel.Spell) bool {
	switch s {
	case duel.Protection, duel.Blindness, duel.Invisibility, duel.Haste:
		return true
	default:
		return IsMind(s) && s != duel.CharmMonster
	}
}

// Weight ranks a spell by how much it changes a duel, from 1 to 10.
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
	case duel.Amnesia, duel.Confusion, duel.Fear, duel.CharmMonster, duel.CounterSpell, duel.MagicMirror, duel.DispelMagic:
		return 3
	case duel.Shield, duel.Stab:
		return 1
	default:
		return 2
	}
}
