package spells

import (
	"strings"
	"unicode"

	"spellcast/duel"
)

// A targeting says what a spell may be aimed at.
type targeting uint8

const (
	anyBeing       targeting = iota // a living being or nobody
	beingOrCorpse                   // a living being, a corpse or nobody
	anyWizard                       // a living wizard or nobody
	requiredWizard                  // a living wizard, and never nobody
	noSubject                       // only nobody
)

// A definition is one row of the spell table.
type definition struct {
	name string
	// sequences are the runs of gestures that make the spell under the classic rules. A lower-case letter needs both
	// hands. All of a spell's sequences have the same length, and end with the same number of hands.
	sequences []string
	aim       targeting
	// reflectable says that a mirror returns the spell.
	reflectable bool
	damage      int
	healing     int
}

// Last is the highest spell number of the classic rules. Every number from 1 to Last is one of their spells, or the
// stab.
const Last = duel.Stab

// These are the spells that only the Warlocks rules have. Package duel has no ids for them, since no record or
// connection carries those rules: use [ID] and [ParseID].
const (
	SummonFireElemental duel.Spell = 42
	SummonIceElemental  duel.Spell = 43
	Maladroitness       duel.Spell = 44
)

// Count is one more than the highest spell number of any rules.
const Count = len(spellTable)

// spellTable defines every spell, indexed by its number.
var spellTable = [...]definition{
	duel.NoSpell:           {name: "Nothing", aim: noSubject},
	duel.Shield:            {name: "Shield", sequences: []string{"P"}},
	duel.RemoveEnchantment: {name: "Remove Enchantment", sequences: []string{"PDWP"}},
	duel.MagicMirror:       {name: "Magic Mirror", sequences: []string{"cw"}},
	duel.CounterSpell:      {name: "Counter-spell", sequences: []string{"WPP", "WWS"}},
	duel.DispelMagic:       {name: "Dispel Magic", sequences: []string{"cDPW"}, aim: requiredWizard},
	duel.RaiseDead:         {name: "Raise Dead", sequences: []string{"DWWFWc"}, aim: beingOrCorpse, healing: 5},
	duel.CureLightWounds:   {name: "Cure Light Wounds", sequences: []string{"DFW"}, healing: 1},
	duel.CureHeavyWounds:   {name: "Cure Heavy Wounds", sequences: []string{"DFPW"}, healing: 2},
	duel.SummonGoblin:      {name: "Summon Goblin", sequences: []string{"SFW"}, aim: anyWizard},
	duel.SummonOgre:        {name: "Summon Ogre", sequences: []string{"PSFW"}, aim: anyWizard},
	duel.SummonTroll:       {name: "Summon Troll", sequences: []string{"FPSFW"}, aim: anyWizard},
	duel.SummonGiant:       {name: "Summon Giant", sequences: []string{"WFPSFW"}, aim: anyWizard},
	duel.SummonElemental:   {name: "Summon Elemental", sequences: []string{"cSWWS"}, aim: requiredWizard},
	duel.Missile:           {name: "Missile", sequences: []string{"SD"}, reflectable: true, damage: 1},
	duel.FingerOfDeath:     {name: "Finger of Death", sequences: []string{"PWPFSSSD"}, reflectable: true},
	duel.LightningBolt:     {name: "Lightning Bolt", sequences: []string{"DFFDD"}, reflectable: true, damage: 5},
	duel.QuickLightning:    {name: "Quick Lightning", sequences: []string{"WDDc"}, reflectable: true, damage: 5},
	duel.CauseLightWounds:  {name: "Cause Light Wounds", sequences: []string{"WFP"}, reflectable: true, damage: 2},
	duel.CauseHeavyWounds:  {name: "Cause Heavy Wounds", sequences: []string{"WPFD"}, reflectable: true, damage: 3},
	duel.Fireball:          {name: "Fireball", sequences: []string{"FSSDD"}, reflectable: true, damage: 5},
	duel.FireStorm:         {name: "Fire Storm", sequences: []string{"SWWc"}, aim: noSubject, damage: 5},
	duel.IceStorm:          {name: "Ice Storm", sequences: []string{"WSSc"}, aim: noSubject, damage: 5},
	duel.Amnesia:           {name: "Amnesia", sequences: []string{"DPP"}, reflectable: true},
	duel.Confusion:         {name: "Confusion", sequences: []string{"DSF"}, reflectable: true},
	duel.CharmPerson:       {name: "Charm Person", sequences: []string{"PSDF"}, reflectable: true},
	duel.CharmMonster:      {name: "Charm Monster", sequences: []string{"PSDD"}, reflectable: true},
	duel.Paralysis:         {name: "Paralysis", sequences: []string{"FFF"}, reflectable: true},
	duel.Fear:              {name: "Fear", sequences: []string{"SWD"}, reflectable: true},
	duel.AntiSpell:         {name: "Anti-spell", sequences: []string{"SPF"}, aim: anyWizard, reflectable: true},
	duel.Protection:        {name: "Protection", sequences: []string{"WWP"}},
	duel.ResistHeat:        {name: "Resist Heat", sequences: []string{"WWFP"}},
	duel.ResistCold:        {name: "Resist Cold", sequences: []string{"SSFP"}},
	duel.Disease:           {name: "Disease", sequences: []string{"DSFFFc"}, reflectable: true},
	duel.Poison:            {name: "Poison", sequences: []string{"DWWFWD"}, reflectable: true},
	duel.Blindness:         {name: "Blindness", sequences: []string{"DWFFd"}, reflectable: true},
	duel.Invisibility:      {name: "Invisibility", sequences: []string{"PPws"}},
	duel.Haste:             {name: "Haste", sequences: []string{"PWPWWc"}},
	duel.TimeStop:          {name: "Time Stop", sequences: []string{"SPPc"}},
	duel.DelayedEffect:     {name: "Delayed Effect", sequences: []string{"DWSSSP"}, aim: anyWizard},
	duel.Permanency:        {name: "Permanency", sequences: []string{"SPFPSDW"}, aim: anyWizard},
	duel.Stab:              {name: "Stab", sequences: []string{"K"}, damage: 1},

	SummonFireElemental: {name: "Summon Fire Elemental"},
	SummonIceElemental:  {name: "Summon Ice Elemental"},
	Maladroitness:       {name: "Maladroitness", reflectable: true},
}

// ID returns a spell's id, such as "finger-of-death".
func ID(s duel.Spell) string {
	if s <= Last {
		return s.String()
	}
	return strings.ToLower(strings.ReplaceAll(Name(s), " ", "-"))
}

// ParseID returns the spell of any rules that has an id, in any letter case. It returns NoSpell if there is none.
func ParseID(id string) duel.Spell {
	for s := range duel.Spell(Count) {
		if strings.EqualFold(ID(s), id) {
			return s
		}
	}
	return duel.NoSpell
}

// Name returns a spell's name as players read it.
func Name(s duel.Spell) string { return spellTable[s].name }

// Sequences returns the runs of gestures that make a spell. A lower-case letter needs both hands.
func Sequences(s duel.Spell) []string { return spellTable[s].sequences }

// lengths and twoHandedSpells are worked out from the table once, since the referee needs them in every turn.
var lengths, twoHandedSpells = measureSequences()

// measureSequences returns the length of each spell, and the spells whose last gesture needs both hands.
func measureSequences() (lengths [len(spellTable)]uint8, twoHanded Set) {
	for s := duel.Shield; s <= Last; s++ {
		sequence := spellTable[s].sequences[0]
		lengths[s] = uint8(len(sequence))
		if unicode.IsLower(rune(sequence[len(sequence)-1])) {
			twoHanded |= SetOf(s)
		}
	}
	return lengths, twoHanded
}

// Length returns how many gestures a spell takes.
func Length(s duel.Spell) int { return int(lengths[s]) }

// Damage returns the hit points that a spell takes from a being when nothing stops it.
func Damage(s duel.Spell) int { return spellTable[s].damage }

// Healing returns the hit points that a spell gives a living being.
func Healing(s duel.Spell) int { return spellTable[s].healing }
