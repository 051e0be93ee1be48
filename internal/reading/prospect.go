package reading

import (
	"cmp"
	"slices"

	"spellcast/duel"
)

// A Prospect is a spell that a hand has begun.
type Prospect struct {
	Spell duel.Spell
	// Made is how many of its gestures are made, and Needs lists the rest.
	Made  int
	Needs []Step
	// Possible says that the count rests on gestures that the viewer did not see.
	Possible bool
}

// Prospects returns each unfinished spell that a hand has begun, by the
// shortest way to finish it: the soonest first, then the weightiest.
func (h History) Prospects(hand duel.Hand, spentLightning bool) []Prospect {
	var found []Prospect
	for _, p := range patterns {
		if p.spell == duel.QuickLightning && spentLightning {
			continue
		}
		for made := len(p.steps) - 1; made > 0; made-- {
			if fits, fog := h.endsWith(hand, p.steps[:made]); fits {
				found = append(found, Prospect{Spell: p.spell, Made: made, Needs: p.steps[made:], Possible: fog})
				break
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Prospect) int {
		return cmp.Or(len(a.Needs)-len(b.Needs), Weight(b.Spell)-Weight(a.Spell))
	})
	var listed Set
	return slices.DeleteFunc(found, func(p Prospect) bool {
		again := listed.Has(p.Spell)
		listed |= SetOf(p.Spell)
		return again
	})
}

// endsWith reports whether a hand's latest gestures can be those steps, and whether that takes fog.
func (h History) endsWith(hand duel.Hand, steps []Step) (fits, fog bool) {
	own, other := h.from(hand)
	matches := func(packed uint32, want duel.Gesture) bool {
		made := duel.Gesture(packed & 0xf)
		fog = fog || made == duel.Unseen
		return made == want || made == duel.Unseen
	}
	for _, step := range slices.Backward(steps) {
		if !matches(own, step.Gesture) || step.Both && !matches(other, step.Gesture) {
			return false, false
		}
		own, other = own>>4, other>>4
	}
	return true, fog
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
