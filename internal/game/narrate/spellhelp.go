package narrate

import "spellcast/duel"

// A SpellHelp explains one spell to a player.
type SpellHelp struct {
	// Effect says what the spell does.
	Effect string
	// StoppedBy says what stops the spell.
	StoppedBy string
}

// HelpFor returns the explanation of a spell.
func HelpFor(s duel.Spell) SpellHelp { return spellHelp[s] }

// The StoppedBy texts that several spells share.
const (
	byCounterOrDispel    = "Counter-spell on its subject, or Dispel Magic."
	byCounterOrMirror    = "Counter-spell, Magic Mirror or Dispel Magic. No shield does."
	byCounterOrMindSpell = "Counter-spell, Magic Mirror, Dispel Magic, or another kind of mind spell at once."
	byCounterOrRemoval   = "Counter-spell. Remove Enchantment and Dispel Magic end it."
	byCounterOnMaster    = "Counter-spell on its master, or Dispel Magic. A shield stops its blows."
)

var spellHelp = [...]SpellHelp{
	duel.Shield: {
		Effect:    "For this turn, stops stabs, Missiles and every monster.",
		StoppedBy: "Dispel Magic. It is no help against other spells.",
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
		StoppedBy: "Dispel Magic. Finger of Death goes through it.",
	},
	duel.DispelMagic: {
		Effect:    "Cancels every spell, enchantment and monster, and shields its subject.",
		StoppedBy: "Nothing. Monsters still strike one last time.",
	},
	duel.RaiseDead: {
		Effect:    "Brings a corpse back at full health, or heals the living by 5.",
		StoppedBy: "Counter-spell or Dispel Magic. It and Finger of Death cancel.",
	},
	duel.CureLightWounds: {
		Effect:    "Heals 1.",
		StoppedBy: byCounterOrDispel,
	},
	duel.CureHeavyWounds: {
		Effect:    "Heals 2, and cures Disease.",
		StoppedBy: byCounterOrDispel,
	},
	duel.SummonGoblin: {
		Effect:    "A goblin serves the subject, and hits for 1 each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonOgre: {
		Effect:    "An ogre serves the subject, and hits for 2 each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonTroll: {
		Effect:    "A troll serves the subject, and hits for 3 each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonGiant: {
		Effect:    "A giant serves the subject, and hits for 4 each turn.",
		StoppedBy: byCounterOnMaster,
	},
	duel.SummonElemental: {
		Effect:    "A fire or ice elemental hits everyone for 3 each turn, its summoner too.",
		StoppedBy: "A shield or a resistance. Any storm ends it, and so does Dispel Magic.",
	},
	duel.Missile: {
		Effect:    "1 damage.",
		StoppedBy: "Any shield, Magic Mirror or Dispel Magic.",
	},
	duel.FingerOfDeath: {
		Effect:    "Kills.",
		StoppedBy: "Magic Mirror, Dispel Magic or Raise Dead, but not Counter-spell.",
	},
	duel.LightningBolt: {
		Effect:    "5 damage.",
		StoppedBy: byCounterOrMirror,
	},
	duel.QuickLightning: {
		Effect:    "5 damage. Each wizard has only one.",
		StoppedBy: byCounterOrMirror,
	},
	duel.CauseLightWounds: {
		Effect:    "2 damage.",
		StoppedBy: byCounterOrMirror,
	},
	duel.CauseHeavyWounds: {
		Effect:    "3 damage.",
		StoppedBy: byCounterOrMirror,
	},
	duel.Fireball: {
		Effect:    "5 heat damage. Destroys an ice elemental.",
		StoppedBy: "Counter-spell, Magic Mirror, Dispel Magic, Resist Heat or an Ice Storm.",
	},
	duel.FireStorm: {
		Effect:    "5 heat damage to everyone, its caster too.",
		StoppedBy: "Resist Heat, Counter-spell, Dispel Magic, an Ice Storm or an ice elemental.",
	},
	duel.IceStorm: {
		Effect:    "5 cold damage to everyone, its caster too.",
		StoppedBy: "Resist Cold, Counter-spell, Dispel Magic, a Fire Storm or a fire elemental.",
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
		Effect:    "Next turn, one hand repeats itself, with C as F, S as D and W as P. A monster stands idle.",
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
		Effect:    "A shield in this turn and the next three.",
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
		Effect:    "Kills five turns after the turn in which it lands.",
		StoppedBy: "Counter-spell or Magic Mirror. Cure Heavy Wounds, Remove Enchantment and Dispel Magic end it.",
	},
	duel.Poison: {
		Effect:    "Kills five turns after the turn in which it lands.",
		StoppedBy: "Counter-spell or Magic Mirror. Only Remove Enchantment and Dispel Magic end it.",
	},
	duel.Blindness: {
		Effect:    "For three turns, the subject sees no gestures and misses others. Destroys a monster.",
		StoppedBy: "Counter-spell or Magic Mirror. Remove Enchantment and Dispel Magic end it.",
	},
	duel.Invisibility: {
		Effect:    "For three turns, the subject's gestures are unseen and others miss it. Destroys a monster.",
		StoppedBy: "Counter-spell. Dispel Magic ends it. Storms and elementals still hit.",
	},
	duel.Haste: {
		Effect:    "For three turns, two sets of gestures or two attacks.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.TimeStop: {
		Effect:    "The subject takes an extra turn alone, in which no one else is protected.",
		StoppedBy: byCounterOrDispel,
	},
	duel.DelayedEffect: {
		Effect:    "The subject's next spell within three turns is banked, to be released at will.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.Permanency: {
		Effect: "The subject's next mind spell, Protection, Blindness, Invisibility or Haste within " +
			"three turns lasts for ever.",
		StoppedBy: byCounterOrRemoval,
	},
	duel.Stab: {
		Effect:    "1 damage, with the one knife.",
		StoppedBy: "Any shield. No mirror returns it.",
	},
}
