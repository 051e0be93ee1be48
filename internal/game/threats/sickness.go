package threats

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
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
		if !spells.IsSickness(effect.Spell) || effect.Until == 0 {
			continue
		}
		if effect.Spell == duel.Poison {
			cures = slices.DeleteFunc(cures, func(s duel.Spell) bool { return s == duel.CureHeavyWounds })
		}
		if !isSick || effect.Until < first.FatalTurn {
			first, isSick = Sickness{Spell: effect.Spell, FatalTurn: effect.Until}, true
		}
	}
	table := rulesets.Of(view).Spells()
	first.Cures = slices.DeleteFunc(cures, func(s duel.Spell) bool { return !table.Has(s) })
	return first, isSick
}

// LatestCure returns the cure that the viewer can begin latest, as [LatestAnswer] does for a spell. Unlike an answer,
// a cure may land before the fatal turn. [CanTimeAnswers] must be true of the viewer.
func (s Sickness) LatestCure(view *duel.View) (Answer, bool) {
	return s.latestCure(ownHandsIn(view), s.setsLeft(view))
}

// setsLeft returns the sets of gestures that the viewer makes before the sickness kills him.
func (s Sickness) setsLeft(view *duel.View) schedule {
	sets := scheduleOf(view, view.You)
	fatal, isAhead := sets.normalTurn(s.FatalTurn)
	if !isAhead {
		return nil
	}
	return sets.upTo(fatal)
}

// SoonestCure is like [Sickness.LatestCure], but returns the cure that can land first.
func (s Sickness) SoonestCure(view *duel.View) (Answer, bool) {
	own, sets := ownHandsIn(view), s.setsLeft(view)
	for last := range sets {
		if cure, isSure := own.latestLandingIn(sets[:last+1], s.Cures); isSure {
			return cure, true
		}
	}
	return Answer{}, false
}

// IsCurableAfter reports whether the viewer finishes a cure with the gestures that he picks now, or can still be sure
// of one afterwards. His orders may be nil.
func (s Sickness) IsCurableAfter(view *duel.View, picked duel.Gestures, orders *duel.Orders) bool {
	state := rulesets.OrderedHandState(view, view.You, rulesets.HandState(view, view.You), orders)
	sets := s.setsLeft(view)
	isIncurable := func(made duel.Gestures) bool {
		after := state.After(made)
		offer := after.Completed()
		_, found := s.latestCure(ownHands{state: after}, sets[1:])
		return !found && !slices.ContainsFunc(s.Cures, (offer.Left|offer.Right|offer.Both).Has)
	}
	return len(sets) > 0 && !slices.ContainsFunc(outcomesOf(state.Next(), picked), isIncurable)
}

// latestCure returns the cure that the hands can begin latest, among those that land in any set of a schedule.
func (s Sickness) latestCure(own ownHands, sets schedule) (latest Answer, found bool) {
	for last := range sets {
		if cure, isSure := own.latestLandingIn(sets[:last+1], s.Cures); isSure && (!found || cure.Wait > latest.Wait) {
			latest, found = cure, true
		}
	}
	return latest, found
}
