package narrate

import "spellcast/duel"

// A SpellHelp explains one spell to a player.
type SpellHelp struct {
	// Effect says what it does, and StoppedBy what stops it.
	Effect, StoppedBy string
}

// HelpFor returns the explanation of a spell.
func HelpFor(s duel.Spell) SpellHelp { return lore[s] }

const (
	counter        = "Counter-spell on its subject, or Dispel Magic."
	counterOrGlass = "Counter-spell, Magic Mirror or Dispel Magic. No shield does."
	counterOrMind  = "Counter-spell, Magic Mirror, Dispel Magic, or another kind of mind spell at once."
	counterOrStrip = "Counter-spell. Remove Enchantment and Dispel Magic end it."
	counterSummons = "Counter-spell on its master. A shield stops its blows."
)

var lore = [...]SpellHelp{
	duel.Shield:            {"For this turn, stops stabs, Missiles and every monster.", "Dispel Magic. It is no help against other spells."},
	duel.RemoveEnchantment: {"Ends the subject's enchantments, or destroys a monster after its attack.", counter},
	duel.MagicMirror:       {"For this turn, sends hostile spells back at their caster.", counter},
	duel.CounterSpell:      {"Shields its subject, and cancels other spells at it. Keeps storms off too.", "Dispel Magic. Finger of Death goes through it."},
	duel.DispelMagic:       {"Cancels every spell, enchantment and monster, and shields its subject.", "Nothing. Monsters still strike one last time."},
	duel.RaiseDead:         {"Brings a corpse back at full health, or heals the living by 5.", "Counter-spell. It and Finger of Death cancel."},
	duel.CureLightWounds:   {"Heals 1.", counter},
	duel.CureHeavyWounds:   {"Heals 2, and cures Disease.", counter},
	duel.SummonGoblin:      {"A goblin serves the subject, and hits for 1 each turn.", counterSummons},
	duel.SummonOgre:        {"An ogre serves the subject, and hits for 2 each turn.", counterSummons},
	duel.SummonTroll:       {"A troll serves the subject, and hits for 3 each turn.", counterSummons},
	duel.SummonGiant:       {"A giant serves the subject, and hits for 4 each turn.", counterSummons},
	duel.SummonElemental:   {"A fire or ice elemental hits everyone for 3 each turn, its summoner too.", "A shield or a resistance. Any storm ends it."},
	duel.Missile:           {"1 damage.", "Any shield, or Magic Mirror."},
	duel.FingerOfDeath:     {"Kills.", "Magic Mirror, Dispel Magic or Raise Dead, but not Counter-spell."},
	duel.LightningBolt:     {"5 damage.", counterOrGlass},
	duel.QuickLightning:    {"5 damage. Each wizard has only one.", counterOrGlass},
	duel.CauseLightWounds:  {"2 damage.", counterOrGlass},
	duel.CauseHeavyWounds:  {"3 damage.", counterOrGlass},
	duel.Fireball:          {"5 heat damage. Destroys an ice elemental.", "Counter-spell, Magic Mirror, Resist Heat or an Ice Storm."},
	duel.FireStorm:         {"5 heat damage to everyone, its caster too.", "Resist Heat, Counter-spell, an Ice Storm or an ice elemental."},
	duel.IceStorm:          {"5 cold damage to everyone, its caster too.", "Resist Cold, Counter-spell, a Fire Storm or a fire elemental."},
	duel.Amnesia:           {"Next turn, the subject repeats its last gestures or its last attack.", counterOrMind},
	duel.Confusion:         {"Next turn, a random hand makes a random gesture. A monster strikes at random now.", counterOrMind},
	duel.CharmPerson:       {"The caster names a hand now, and picks its gesture next turn.", counterOrMind},
	duel.CharmMonster:      {"The monster serves the caster, at once.", counterOrMind},
	duel.Paralysis:         {"Next turn, one hand repeats itself, with C as F, S as D and W as P. A monster stands idle.", counterOrMind},
	duel.Fear:              {"Next turn, the subject cannot make C, D, F or S.", counterOrMind},
	duel.AntiSpell:         {"None of the subject's gestures so far counts any more.", counterOrGlass},
	duel.Protection:        {"A shield in this turn and the next three.", counterOrStrip},
	duel.ResistHeat:        {"Heat never harms the subject again. Destroys a fire elemental.", counterOrStrip},
	duel.ResistCold:        {"Cold never harms the subject again. Destroys an ice elemental.", counterOrStrip},
	duel.Disease:           {"Kills at the end of the sixth turn, counting this one.", "Counter-spell or Magic Mirror. Cure Heavy Wounds, Remove Enchantment and Dispel Magic end it."},
	duel.Poison:            {"Kills at the end of the sixth turn, counting this one.", "Counter-spell or Magic Mirror. Only Remove Enchantment and Dispel Magic end it."},
	duel.Blindness:         {"For three turns, the subject sees no gestures and misses others. Destroys a monster.", "Counter-spell or Magic Mirror. Remove Enchantment and Dispel Magic end it."},
	duel.Invisibility:      {"For three turns, the subject's gestures are unseen and others miss it. Destroys a monster.", "Counter-spell. Dispel Magic ends it. Storms and elementals still hit."},
	duel.Haste:             {"For three turns, two sets of gestures or two attacks.", counterOrStrip},
	duel.TimeStop:          {"The subject takes an extra turn alone, in which no one else is protected.", counter},
	duel.DelayedEffect:     {"The subject's next spell within three turns is banked, to be released at will.", counterOrStrip},
	duel.Permanency:        {"The subject's next mind spell, Protection, Blindness, Invisibility or Haste within three turns lasts for ever.", counterOrStrip},
	duel.Stab:              {"1 damage, with the one knife.", "Any shield. No mirror returns it."},
}
