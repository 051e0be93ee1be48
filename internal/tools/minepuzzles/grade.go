package main

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/puzzle"
)

// The spells by which themeOf recognises a theme.
var (
	cures     = spells.SetOf(duel.CureLightWounds, duel.CureHeavyWounds, duel.RaiseDead)
	reversals = spells.SetOf(duel.MagicMirror, duel.DispelMagic, duel.RemoveEnchantment, duel.TimeStop)
	elements  = spells.SetOf(
		duel.FireStorm, duel.IceStorm, duel.Fireball, duel.ResistHeat, duel.ResistCold, duel.SummonElemental)
	handBinders = spells.SetOf(
		duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.Paralysis, duel.Fear, duel.AntiSpell, duel.Blindness)
)

// themeOf returns the rarest theme that fits a solution.
func themeOf(d idea) puzzle.Theme {
	own := d.Spells()
	atStake := own
	if d.Goal.Survive {
		atStake |= d.Threats
	}
	plays := slices.Concat(d.Plays...)
	isAtMonsters := func(one play) bool { return one.IsAtMonster || spells.IsSummons(one.Spell) }
	blows := slices.DeleteFunc(slices.Clone(plays), func(one play) bool { return spells.Damage(one.Spell) == 0 })
	switch {
	case atStake.Has(duel.FingerOfDeath):
		return puzzle.TheFinger
	case d.Sick.Player && d.Goal.Survive, d.Sick.Enemy && !d.Goal.Survive, own&cures != 0:
		return puzzle.Cures
	case own&reversals != 0:
		return puzzle.Reversals
	case atStake&elements != 0:
		return puzzle.FireAndIce
	case slices.ContainsFunc(plays, isAtMonsters), d.monstersMatter() && !d.Goal.Survive:
		return puzzle.Monsters
	case own&handBinders != 0:
		return puzzle.MindSpells
	case d.Bound.Player:
		return puzzle.BoundHands
	case d.monstersMatter() && d.Threats&^commonplace == 0:
		return puzzle.Monsters
	case d.Goal.Survive:
		return puzzle.Counters
	case len(blows) > 1:
		return puzzle.Combinations
	default:
		return puzzle.DirectHits
	}
}

// difficultyOf grades a candidate. Each turn after the first counts for three points, and each of these for one: both
// hands are needed, only one pair of gestures works, the bot missed the move, a spell is aimed oddly, the first move
// casts nothing, and the solution has more than two different spells. Each two points make a grade.
func difficultyOf(c candidate, d idea) puzzle.Difficulty {
	const pointsPerTurn, pointsPerGrade, maxPairsForBothHands = 3, 2, 3
	points := pointsPerTurn * (c.Goal.Turns - 1)
	for _, isHard := range []bool{
		c.Working <= maxPairsForBothHands && !d.Bound.Player,
		c.Working == 1 && !d.Bound.Player,
		!c.WasFound,
		slices.ContainsFunc(slices.Concat(d.Plays...), func(one play) bool { return one.IsAimedOddly }),
		len(d.Plays[0]) == 0,
		len(d.Spells().List()) > 2,
	} {
		if isHard {
			points++
		}
	}
	return min(puzzle.MaxDifficulty, puzzle.Difficulty(1+points/pointsPerGrade))
}
