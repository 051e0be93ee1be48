package threats

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
)

// A Sickness is the Disease or Poison that will kill the viewer.
type Sickness struct {
	Spell duel.Spell
	// FatalTurn is the turn at whose end he dies.
	FatalTurn int
	// Cures lists the spells that rid him of all his sicknesses.
	Cures []duel.Spell
}

// SicknessOf returns the sickness that will kill the viewer first, and reports whether he has any.
func SicknessOf(view *duel.View) (first Sickness, isSick bool) {
	viewer := view.Being(view.You)
	if viewer == nil || viewer.State != duel.Alive {
		return Sickness{}, false
	}
	cures := []duel.Spell{duel.CureHeavyWounds, duel.DispelMagic, duel.RemoveEnchantment}
	for _, effect := range viewer.Effects {
		if !isSickness(effect.Spell) || effect.Until == 0 {
			continue
		}
		if effect.Spell == duel.Poison {
			cures = slices.DeleteFunc(cures, func(s duel.Spell) bool { return s == duel.CureHeavyWounds })
		}
		if !isSick || effect.Until < first.FatalTurn {
			first, isSick = Sickness{Spell: effect.Spell, FatalTurn: effect.Until}, true
		}
	}
	first.Cures = cures
	return first, isSick
}

// LatestCure returns the cure that the viewer can begin latest, as [LatestAnswer] does for a spell. Unlike an answer,
// a cure may land before the fatal turn. [CanTimeAnswers] must be true of the viewer.
func (s Sickness) LatestCure(view *duel.View) (Answer, bool) {
	return s.latestCure(rulesets.HandState(view, view.You), s.FatalTurn-view.Now().Turn+1)
}

// SoonestCure is like [Sickness.LatestCure], but returns the cure that can land first.
func (s Sickness) SoonestCure(view *duel.View) (Answer, bool) {
	for turns := 1; turns <= s.FatalTurn-view.Now().Turn+1; turns++ {
		if cure, isSure := latestLandingIn(turns, s.Cures, rulesets.HandState(view, view.You)); isSure {
			return cure, true
		}
	}
	return Answer{}, false
}

// IsCurableAfter reports whether the viewer finishes a cure with the gestures that he picks now, or can still be sure
// of one afterwards.
func (s Sickness) IsCurableAfter(view *duel.View, picked duel.Gestures) bool {
	state := rulesets.HandState(view, view.You)
	made, _ := state.Next().Apply(picked)
	after := state.After(made)
	offer := after.Completed()
	if slices.ContainsFunc(s.Cures, (offer.Left | offer.Right | offer.Both).Has) {
		return true
	}
	_, found := s.latestCure(after, s.FatalTurn-view.Now().Turn)
	return found
}

// latestCure returns the cure that hands in a state can begin latest, among those that land within that many turns.
func (s Sickness) latestCure(own hands.State, turnsLeft int) (latest Answer, found bool) {
	for turns := 1; turns <= turnsLeft; turns++ {
		if cure, isSure := latestLandingIn(turns, s.Cures, own); isSure && (!found || cure.Wait > latest.Wait) {
			latest, found = cure, true
		}
	}
	return latest, found
}
