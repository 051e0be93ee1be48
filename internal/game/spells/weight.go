package spells

import "spellcast/duel"

// Weight ranks a spell by how much it changes a duel, from 1 to 10. It guides bots and hints, and no rule uses it.
func Weight(s duel.Spell) int {
	switch s {
	case duel.FingerOfDeath:
		return 10
	case duel.Poison, duel.Disease, duel.SummonGiant:
		return 8
	case duel.LightningBolt, duel.QuickLightning, duel.Fireball, duel.SummonTroll:
		return 7
	case duel.FireStorm, duel.IceStorm, duel.SummonOgre, duel.Permanency,
		duel.SummonElemental, duel.SummonFireElemental, duel.SummonIceElemental:
		return 6
	case duel.CauseHeavyWounds, duel.CharmPerson, duel.Blindness, duel.Haste, duel.TimeStop, duel.RaiseDead:
		return 5
	case duel.CauseLightWounds, duel.SummonGoblin, duel.Paralysis, duel.AntiSpell, duel.Invisibility:
		return 4
	case duel.Amnesia, duel.Confusion, duel.Maladroitness, duel.Fear, duel.CharmMonster,
		duel.CounterSpell, duel.MagicMirror, duel.DispelMagic:
		return 3
	case duel.Shield, duel.Stab:
		return 1
	default:
		return 2
	}
}
