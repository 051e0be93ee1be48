package threats

// This file finds the gestures with which the viewer is sure to finish a spell in a given set.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// An Answer is a spell that the viewer casts on himself, to stop a threat or to cure a sickness.
type Answer struct {
	Spell duel.Spell
	// Hand is the hand that makes the steps.
	Hand duel.Hand
	// Wait is how many sets of gestures the viewer has to spare before the first step. If it is 0, he must make that
	// step now.
	Wait int
	// Begins is the set of gestures in which he makes the first step.
	Begins Moment
	// Steps are the gestures that are still to be made.
	Steps []hands.Step
	// BindsOtherHand is true if the viewer is under his own Paralysis or Charm Person, and must now name the other hand
	// for it.
	BindsOtherHand bool
}

// Gestures returns the gestures that the answer calls for in a set, counted from 0 for the current one.
// A hand that the answer does not need does nothing.
func (a Answer) Gestures(set int) duel.Gestures {
	if set < a.Wait {
		return duel.Gestures{}
	}
	step := a.Steps[set-a.Wait]
	if step.Both {
		return duel.Gestures{Left: step.Gesture, Right: step.Gesture}
	}
	return duel.Gestures{}.With(a.Hand, step.Gesture)
}

// ownHands is the state of the viewer's hands.
type ownHands struct {
	state hands.State
	// namesBoundHand is true if he himself names the hand that a mind spell binds in the next set.
	namesBoundHand bool
}

func ownHandsIn(view *duel.View) ownHands {
	return ownHands{state: rulesets.HandState(view, view.You), namesBoundHand: rulesets.NamesHandOf(view, view.You)}
}

// latestLandingIn returns the spell among some that the hands can begin latest, and still be sure to finish in the last
// set of a schedule.
func (h ownHands) latestLandingIn(sets schedule, candidates []duel.Spell) (latest Answer, found bool) {
	for _, spell := range candidates {
		for _, sequence := range h.state.Matcher.Sequences(spell) {
			// A sequence that is longer than the sets that are left must already have been begun.
			steps := sequence[max(0, len(sequence)-len(sets)):]
			wait := len(sets) - len(steps)
			for hand := duel.Left; hand <= duel.Right; hand++ {
				answer := Answer{Spell: spell, Hand: hand, Wait: wait, Begins: sets[wait], Steps: steps}
				answer.BindsOtherHand = h.namesBoundHand && wait == 0
				if (!found || wait > latest.Wait) && answer.isSure(h.stateFor(answer), 0) {
					latest, found = answer, true
				}
			}
		}
	}
	return latest, found
}

// stateFor returns the state of the hands once the viewer has named any hand that an answer has him name.
func (h ownHands) stateFor(answer Answer) hands.State {
	state := h.state
	if answer.BindsOtherHand {
		state.Ahead = slices.Clone(state.Ahead)
		state.Ahead[0].Hand = answer.Hand.Other()
		state.Ahead[0].Gesture = duel.Nothing
	}
	return state
}

// isSure reports whether hands that are in a state before one of the answer's sets are certain to complete the answer,
// without surrendering.
func (a Answer) isSure(state hands.State, set int) bool {
	if set == a.Wait+len(a.Steps) {
		return state.Completed().Of(a.Hand).Has(a.Spell)
	}
	binding, picked := state.Next(), a.Gestures(set)
	spoils := func(made duel.Gestures) bool { return !a.isSure(state.After(made), set+1) }
	return !binding.MightSurrender(picked) && !slices.ContainsFunc(outcomesOf(binding, picked), spoils)
}

// outcomesOf returns the gestures that may be made when some are picked under a binding. Gestures that a roll or a
// charmer may decide are Unseen.
func outcomesOf(binding hands.Binding, picked duel.Gestures) []duel.Gestures {
	if bindsOneHand := binding.Spell == duel.Confusion || spells.BindsHand(binding.Spell); !bindsOneHand ||
		binding.Hand != duel.NoHand {
		made, _ := binding.Apply(picked)
		return []duel.Gestures{made}
	}
	if binding.Spell != duel.Paralysis {
		return []duel.Gestures{hands.UnseenGestures} // Either hand may be the one that is moved.
	}
	left, right := binding, binding
	left.Hand = duel.Left
	right.Hand = duel.Right
	return slices.Concat(outcomesOf(left, picked), outcomesOf(right, picked))
}
