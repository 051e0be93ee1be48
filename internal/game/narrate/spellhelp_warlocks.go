package narrate

import "spellcast/duel"

// The texts that several spells share under the Warlocks rules.
const (
	byAnyMindSpell     = "[Counter-spell, Magic Mirror, Dispel Magic, or any other mind spell at once]."
	byElementalsEnemy  = "[A shield or a resistance]. [Any storm, Dispel Magic or the next elemental] ends it."
	healsFirst         = " Healing comes before damage, and can take a wizard to {wizard's limit}."
	holdsBackMonsters  = "A monster is held back now, unless it is an elemental."
	killsMonsterAtOnce = "Kills a wizard {turns} turns after the turn in which it lands, and a monster in that turn."
)

// warlocksHelp holds the texts that differ under the Warlocks rules. An empty text is as in classicHelp.
var warlocksHelp = map[duel.Spell]SpellHelp{
	duel.RemoveEnchantment: {StoppedBy: byCounterOrMirror},
	duel.MagicMirror: {
		Effect:    "For this turn, sends others' spells back at their casters, friendly ones and summonses too.",
		StoppedBy: "[Counter-spell on its subject, or Dispel Magic]. It returns neither, nor a mirror.",
	},
	duel.DispelMagic: {
		Effect: "Cancels every spell, enchantment and monster, and shields its subject. Banked spells stay.",
	},
	duel.CureLightWounds: {Effect: "Heals {healing}." + healsFirst},
	duel.CureHeavyWounds: {Effect: "Heals {healing}<, and cures Disease>." + healsFirst},
	duel.SummonFireElemental: {
		Effect:    "A fire elemental hits everyone for {strength} each turn, its summoner too.",
		StoppedBy: byElementalsEnemy,
	},
	duel.SummonIceElemental: {
		Effect:    "An ice elemental hits everyone for {strength} each turn, its summoner too.",
		StoppedBy: byElementalsEnemy,
	},
	duel.FingerOfDeath:  {StoppedBy: "[Magic Mirror or Dispel Magic]<, but not Counter-spell>."},
	duel.QuickLightning: {Effect: "{damage} damage. A wizard can cast it again, but then it does nothing."},
	duel.Amnesia: {
		Effect:    "Next turn, a wizard repeats his last gestures. A monster is held back now.",
		StoppedBy: byAnyMindSpell,
	},
	duel.Confusion: {
		Effect:    "Next turn, a random hand makes any gesture, even a stab or none. A monster strikes at random now.",
		StoppedBy: byAnyMindSpell,
	},
	duel.Maladroitness: {
		Effect:    "Next turn, both hands make the same gesture. " + holdsBackMonsters,
		StoppedBy: byAnyMindSpell,
	},
	duel.CharmPerson: {
		Effect:    "Next turn, the caster picks a hand and its gesture, and the subject does not know which.",
		StoppedBy: byAnyMindSpell,
	},
	duel.CharmMonster: {
		Effect:    "The monster serves the caster at once, but keeps its victim until he gives it another.",
		StoppedBy: byAnyMindSpell,
	},
	duel.Paralysis: {
		Effect: "Next turn, the caster picks a hand to repeat itself, with {paralysed gestures}. " +
			"A monster is held back now.",
		StoppedBy: byAnyMindSpell,
	},
	duel.Fear: {
		Effect:    "Next turn, a wizard cannot make C, D, F or S. " + holdsBackMonsters,
		StoppedBy: byAnyMindSpell,
	},
	duel.Disease: {Effect: killsMonsterAtOnce},
	duel.Poison:  {Effect: killsMonsterAtOnce},
	duel.Haste: {
		Effect: "An extra turn after this turn and each of the next {turns}. A monster attacks twice instead, " +
			"unless it is an elemental.",
	},
	duel.TimeStop: {
		Effect: "The subject takes an extra turn, in which no lasting effect counts. A monster makes an extra attack " +
			"that no shield stops.",
	},
	duel.DelayedEffect: {
		Effect: "Within {turns} turns, the subject may bank a spell with its aim, to be released at will. " +
			"Everyone learns which spell.",
		StoppedBy: "[Counter-spell]. [Remove Enchantment and Dispel Magic] (ends/end) it, until a spell is banked.",
	},
	duel.Permanency: {
		Effect: "Within {turns} turns, the subject may cast one [mind spell, Protection, Blindness, Invisibility, " +
			"Haste, Delayed Effect or Permanency] for ever.",
	},
	duel.Stab: {Effect: "{damage} damage. If both hands stab, only the right one counts."},
}
