package narrate

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// The StoppedBy texts that several spells share.
const (
	byCounterOrDispel    = "[Counter-spell on its subject, or Dispel Magic]."
	byCounterOrMirror    = "[Counter-spell, Magic Mirror or Dispel Magic]. No shield does."
	byCounterOrMindSpell = "[Counter-spell, Magic Mirror, Dispel Magic, or another kind of mind spell at once]."
	byCounterOrRemoval   = "[Counter-spell]. [Remove Enchantment and Dispel Magic] (ends/end) it."
	byCounterOnMaster    = "[Counter-spell on its master, or Dispel Magic]. [A shield] stops its blows."
)

// classicHelp explains the spells of the classic rules. [fillFigures] fills the slots in braces, and
// [withSpellsOf] reads the other marks.
var classicHelp = [spells.Count]SpellHelp{
	duel.Shield: {
		Effect:    "For this turn, stops stabs, Missiles and every monster.",
		StoppedBy: "[Dispel Magic]. It is no help against other spells.",
	},
	duel.RemoveEnchantment: {
		Effect:    "Ends the subject's enchantments, or destroys a monster after its attack.",
		StoppedBy: byCounterOrDispel,
	},
	duel.MagicMirror: {
		Effect:    "For this turn, sends hostile spells back at their caster.",
		StoppedBy: byCounterOrDispel,
	},
	duel.CounterSpell: {
		Effect:    "Shields its subject, and cancels other spells at it. Keeps storms off too.",
		StoppedBy: "[Dispel Magic]. [Finger of Death] goes through it.",
	},
	duel.DispelMagic: {
		Effect:    "Cancels every spell, enchantment and monster, and shields its subject.",
		StoppedBy: "Nothing. Monsters still strike one last time.",
	},
	duel.RaiseDead: {
		Effect:    "Brings a corpse back at full health, or heals the living by {healing}.",
		StoppedBy: "[Counter-spell or Dispel Magic]. It and [Finger of Death] cancel.",
	},
	duel.CureLightWounds: {
		Effect:    "Heals {healing}.",
		StoppedBy: byCounterOrDispel,
	},
	duel.CureHeavyWounds: {
		Effect:    "Heals {healing}<, and cures Disease>.",
		StoppedBy: byCounterOrDispel,
	},
	duel.SummonGoblin: {
		Effect:    "A goblin serves the subject, and hits for {strength} each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonOgre: {
		Effect:    "An ogre serves the subject, and hits for {strength} each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonTroll: {
		Effect:    "A troll serves the subject, and hits for {strength} each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonGiant: {
		Effect:    "A giant serves the subject, and hits for {strength} each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonElemental: {
		Effect:    "A fire or ice elemental hits everyone for {strength} each turn, its summoner too.",
		StoppedBy: "[A shield or a resistance]. [Any storm or Dispel Magic] ends it.",
	},
	duel.Missile: {
		Effect:    "{damage} damage.",
		StoppedBy: "[Any shield, Magic Mirror or Dispel Magic].",
	},
	duel.FingerOfDeath: {
		Effect:    "Kills.",
		StoppedBy: "[Magic Mirror, Dispel Magic or Raise Dead]<, but not Counter-spell>.",
	},
	duel.LightningBolt: {
		Effect:    "{damage} damage.",
		StoppedBy: byCounterOrMirror,
	},
	duel.QuickLightning: {
		Effect:    "{damage} damage. Each wizard has only one.",
		StoppedBy: byCounterOrMirror,
	},
	duel.CauseLightWounds: {
		Effect:    "{damage} damage.",
		StoppedBy: byCounterOrMirror,
	},
	duel.CauseHeavyWounds: {
		Effect:    "{damage} damage.",
		StoppedBy: byCounterOrMirror,
	},
	duel.Fireball: {
		Effect:    "{damage} heat damage. Destroys an ice elemental.",
		StoppedBy: "[Counter-spell, Magic Mirror, Dispel Magic, Resist Heat or an Ice Storm].",
	},
	duel.FireStorm: {
		Effect:    "{damage} heat damage to everyone, its caster too.",
		StoppedBy: "[Resist Heat, Counter-spell, Dispel Magic, an Ice Storm or an ice elemental].",
	},
	duel.IceStorm: {
		Effect:    "{damage} cold damage to everyone, its caster too.",
		StoppedBy: "[Resist Cold, Counter-spell, Dispel Magic, a Fire Storm or a fire elemental].",
	},
	duel.Amnesia: {
		Effect:    "Next turn, the subject repeats its last gestures or its last attack.",
		StoppedBy: byCounterOrMindSpell,
	},
	duel.Confusion: {
		Effect:    "Next turn, a random hand makes a random gesture. A monster strikes at random now.",
		StoppedBy: byCounterOrMindSpell,
	},
	duel.CharmPerson: {
		Effect:    "The caster names a hand now, and picks its gesture next turn.",
		StoppedBy: byCounterOrMindSpell,
	},
	duel.CharmMonster: {
		Effect:    "The monster serves the caster, at once.",
		StoppedBy: byCounterOrMindSpell,
	},
	duel.Paralysis: {
		Effect:    "Next turn, one hand repeats itself, with {paralysed gestures}. A monster stands idle.",
		StoppedBy: byCounterOrMindSpell,
	},
	duel.Fear: {
		Effect:    "Next turn, the subject cannot make C, D, F or S.",
		StoppedBy: byCounterOrMindSpell,
	},
	duel.AntiSpell: {
		Effect:    "None of the subject's gestures so far counts any more.",
		StoppedBy: byCounterOrMirror,
	},
	duel.Protection: {
		Effect:    "A shield in this turn and the next {turns}.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.ResistHeat: {
		Effect:    "Heat never harms the subject again. Destroys a fire elemental.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.ResistCold: {
		Effect:    "Cold never harms the subject again. Destroys an ice elemental.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.Disease: {
		Effect: "Kills {turns} turns after the turn in which it lands.",
		StoppedBy: "[Counter-spell or Magic Mirror]. [Cure Heavy Wounds, Remove Enchantment and Dispel Magic] " +
			"(ends/end) it.",
	},
	duel.Poison: {
		Effect:    "Kills {turns} turns after the turn in which it lands.",
		StoppedBy: "[Counter-spell or Magic Mirror]. Only [Remove Enchantment and Dispel Magic] (ends/end) it.",
	},
	duel.Blindness: {
		Effect:    "For {turns} turns, the subject sees no gestures and misses others. Destroys a monster.",
		StoppedBy: "[Counter-spell or Magic Mirror]. [Remove Enchantment and Dispel Magic] (ends/end) it.",
	},
	duel.Invisibility: {
		Effect:    "For {turns} turns, the subject's gestures are unseen and others miss it. Destroys a monster.",
		StoppedBy: "[Counter-spell]. [Dispel Magic] ends it. Storms and elementals still hit.",
	},
	duel.Haste: {
		Effect:    "For {turns} turns, two sets of gestures or two attacks.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.TimeStop: {
		Effect:    "The subject takes an extra turn alone, in which no one else is protected.",
		StoppedBy: byCounterOrDispel,
	},
	duel.DelayedEffect: {
		Effect:    "The subject's next spell within {turns} turns is banked, to be released at will.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.Permanency: {
		Effect: "The subject's next [mind spell, Protection, Blindness, Invisibility or Haste] within " +
			"{turns} turns lasts for ever.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.Stab: {
		Effect:    "{damage} damage, with the one knife.",
		StoppedBy: "[Any shield]. No mirror returns it.",
	},
}
