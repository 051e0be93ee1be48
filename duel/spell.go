package duel

// A Spell is a spell of any rule set, or the stab, which is chosen and aimed like one.
type Spell uint8

// The spells of the classic rules, numbered as in the table of docs/rules.md.
const (
	NoSpell Spell = iota
	Shield
	RemoveEnchantment
	MagicMirror
	CounterSpell
	DispelMagic
	RaiseDead
	CureLightWounds
	CureHeavyWounds
	SummonGoblin
	SummonOgre
	SummonTroll
	SummonGiant
	SummonElemental
	Missile
	FingerOfDeath
	LightningBolt
	QuickLightning
	CauseLightWounds
	CauseHeavyWounds
	Fireball
	FireStorm
	IceStorm
	Amnesia
	Confusion
	CharmPerson
	CharmMonster
	Paralysis
	Fear
	AntiSpell
	Protection
	ResistHeat
	ResistCold
	Disease
	Poison
	Blindness
	Invisibility
	Haste
	TimeStop
	DelayedEffect
	Permanency
	Stab
)

// The spells that only the Warlocks rules have.
const (
	SummonFireElemental Spell = 42
	SummonIceElemental  Spell = 43
	Maladroitness       Spell = 44
)

// spellIDs holds the id of each spell, indexed by its number.
var spellIDs = []string{
	"none",
	"shield", "remove-enchantment", "magic-mirror", "counter-spell", "dispel-magic", "raise-dead",
	"cure-light-wounds", "cure-heavy-wounds", "summon-goblin", "summon-ogre", "summon-troll",
	"summon-giant", "summon-elemental", "missile", "finger-of-death", "lightning-bolt",
	"quick-lightning", "cause-light-wounds", "cause-heavy-wounds", "fireball", "fire-storm",
	"ice-storm", "amnesia", "confusion", "charm-person", "charm-monster", "paralysis", "fear",
	"anti-spell", "protection", "resist-heat", "resist-cold", "disease", "poison", "blindness",
	"invisibility", "haste", "time-stop", "delayed-effect", "permanency", "stab",
	"summon-fire-elemental", "summon-ice-elemental", "maladroitness",
}

// String returns the spell's id, such as "finger-of-death", or "none".
func (s Spell) String() string { return formatEnum(spellIDs, s) }

// MarshalText returns the same text as String.
func (s Spell) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (s *Spell) UnmarshalText(text []byte) error { return parseEnum(spellIDs, "a spell", text, s) }
