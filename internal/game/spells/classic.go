package spells

import "spellcast/duel"

// Classic is the spell table of the classic rules.
var Classic = newTable(classicRows)

// classicRows lists the spells in the order of docs/rules.md.
var classicRows = []row{
	{spell: duel.Shield, sequences: "P"},
	{spell: duel.RemoveEnchantment, sequences: "PDWP"},
	{spell: duel.MagicMirror, sequences: "cw"},
	{spell: duel.CounterSpell, sequences: "WPP WWS"},
	{spell: duel.DispelMagic, sequences: "cDPW", aim: requiredWizard},
	{spell: duel.RaiseDead, sequences: "DWWFWc", aim: beingOrCorpse},
	{spell: duel.CureLightWounds, sequences: "DFW"},
	{spell: duel.CureHeavyWounds, sequences: "DFPW"},
	{spell: duel.SummonGoblin, sequences: "SFW", aim: anyWizard},
	{spell: duel.SummonOgre, sequences: "PSFW", aim: anyWizard},
	{spell: duel.SummonTroll, sequences: "FPSFW", aim: anyWizard},
	{spell: duel.SummonGiant, sequences: "WFPSFW", aim: anyWizard},
	{spell: duel.SummonElemental, sequences: "cSWWS", aim: requiredWizard},
	{spell: duel.Missile, sequences: "SD", reflectable: true},
	{spell: duel.FingerOfDeath, sequences: "PWPFSSSD", reflectable: true},
	{spell: duel.LightningBolt, sequences: "DFFDD", reflectable: true},
	{spell: duel.QuickLightning, sequences: "WDDc", reflectable: true},
	{spell: duel.CauseLightWounds, sequences: "WFP", reflectable: true},
	{spell: duel.CauseHeavyWounds, sequences: "WPFD", reflectable: true},
	{spell: duel.Fireball, sequences: "FSSDD", reflectable: true},
	{spell: duel.FireStorm, sequences: "SWWc", aim: noSubject},
	{spell: duel.IceStorm, sequences: "WSSc", aim: noSubject},
	{spell: duel.Amnesia, sequences: "DPP", reflectable: true, extendable: true, immune: elementals},
	{spell: duel.Confusion, sequences: "DSF", reflectable: true, extendable: true, immune: elementals},
	{spell: duel.CharmPerson, sequences: "PSDF", reflectable: true, extendable: true, immune: monsters},
	{spell: duel.CharmMonster, sequences: "PSDD", reflectable: true, immune: wizards | elementals},
	{spell: duel.Paralysis, sequences: "FFF", reflectable: true, extendable: true, immune: elementals},
	{spell: duel.Fear, sequences: "SWD", reflectable: true, extendable: true, immune: monsters},
	{spell: duel.AntiSpell, sequences: "SPF", aim: anyWizard, reflectable: true},
	{spell: duel.Protection, sequences: "WWP", extendable: true, lifetime: Lifetime{Last: 3}},
	{spell: duel.ResistHeat, sequences: "WWFP", lifetime: Forever},
	{spell: duel.ResistCold, sequences: "SSFP", lifetime: Forever},
	{spell: duel.Disease, sequences: "DSFFFc", reflectable: true, lifetime: Lifetime{Last: 5}},
	{spell: duel.Poison, sequences: "DWWFWD", reflectable: true, lifetime: Lifetime{Last: 5}},
	{
		spell: duel.Blindness, sequences: "DWFFd",
		reflectable: true, extendable: true, lifetime: Lifetime{First: 1, Last: 3},
	},
	{spell: duel.Invisibility, sequences: "PPws", extendable: true, lifetime: Lifetime{First: 1, Last: 3}},
	{spell: duel.Haste, sequences: "PWPWWc", extendable: true, lifetime: Lifetime{First: 1, Last: 3}},
	{spell: duel.TimeStop, sequences: "SPPc"},
	{spell: duel.DelayedEffect, sequences: "DWSSSP", aim: anyWizard, lifetime: Lifetime{Last: 3}},
	{spell: duel.Permanency, sequences: "SPFPSDW", aim: anyWizard, lifetime: Lifetime{Last: 3}},
	{spell: duel.Stab, sequences: "K"},
}
