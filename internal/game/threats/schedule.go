package threats

import (
	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
)

// turnsForeseen is how many turns after the current one a schedule covers. No spell or sickness takes longer.
const turnsForeseen = 8

// A Moment identifies the current set of gestures, or one that is still to come.
type Moment struct {
	Turn  int
	Phase duel.Phase
	// order is 0 for the current set, and greater for each later set.
	order int
}

// A schedule lists the sets of gestures that a wizard has yet to make, the next set first.
type schedule []Moment

// scheduleOf returns a wizard's schedule, supposing that his Haste runs its course and that nobody stops time.
func scheduleOf(view *duel.View, wizard duel.ID) schedule {
	now, being := view.Now(), view.Being(wizard)
	var sets schedule
	if views.AwaitsGestures(view, wizard) {
		sets = append(sets, Moment{Turn: now.Turn, Phase: now.Phase})
	}
	phases := [...]duel.Phase{duel.HasteTurn, duel.NormalTurn}
	isSecondPhaseToCome := now.Phase == duel.HasteTurn
	if rulesets.Of(view).HasteTurnsFollow() {
		phases = [...]duel.Phase{duel.NormalTurn, duel.HasteTurn}
		isSecondPhaseToCome = !views.HasHadHasteTurn(view)
	}
	order := 0
	for turn := now.Turn; turn <= now.Turn+turnsForeseen; turn++ {
		for i, phase := range phases {
			order++
			isToCome := turn > now.Turn || i == 1 && isSecondPhaseToCome
			if isToCome && (phase == duel.NormalTurn || being.Under(duel.Haste, turn)) {
				sets = append(sets, Moment{Turn: turn, Phase: phase, order: order})
			}
		}
	}
	return sets
}

// upTo returns the sets of the schedule that come no later than a moment.
func (s schedule) upTo(last Moment) schedule {
	for len(s) > 0 && s[len(s)-1].order > last.order {
		s = s[:len(s)-1]
	}
	return s
}

// normalTurn returns the moment of the normal turn with that number, and reports whether the schedule has it.
func (s schedule) normalTurn(turn int) (Moment, bool) {
	for _, set := range s {
		if set.Turn == turn && set.Phase == duel.NormalTurn {
			return set, true
		}
	}
	return Moment{}, false
}
