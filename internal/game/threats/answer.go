package threats

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// An Answer is a spell with which the viewer can protect himself from a threat. It is cast on the viewer, in the very
// turn in which the threat lands.
type Answer struct {
	Spell duel.Spell
	// Hand is the hand that makes the steps.
	Hand duel.Hand
	// Wait is how many turns the viewer has to spare before the first step. If it is 0, he must make that step now.
	Wait int
	// Steps are the gestures that are still to be made.
	Steps []hands.Step
}

// AnswersTo returns the spells that stop a spell when they are cast on its subject in the same turn.
// It returns nil for a spell that is not an attack.
func AnswersTo(ruleset *rulesets.Ruleset, threat duel.Spell) []duel.Spell {
	switch {
	case threat == duel.Missile || threat == duel.Stab || spells.IsSummons(threat):
		return []duel.Spell{duel.Shield, duel.CounterSpell, duel.DispelMagic}
	case threat == duel.FingerOfDeath:
		return []duel.Spell{duel.MagicMirror, duel.DispelMagic}
	case spells.IsHostile(threat) && ruleset.Spells().IsReflectable(threat):
		return []duel.Spell{duel.CounterSpell, duel.MagicMirror, duel.DispelMagic}
	case spells.IsStorm(threat):
		return []duel.Spell{duel.CounterSpell, duel.DispelMagic}
	default:
		return nil
	}
}

// CanTimeAnswers reports whether the viewer and another wizard are both about to gesture, and will go on doing so once
// a turn. Only then does [LatestAnswer] know when the wizard's spells land.
func CanTimeAnswers(view *duel.View, wizard duel.ID) bool {
	if view.You == duel.Nobody || view.Now().Phase != duel.NormalTurn {
		return false
	}
	isHaste := func(effect duel.Effect) bool { return effect.Spell == duel.Haste }
	for _, id := range []duel.ID{view.You, wizard} {
		if !views.AwaitsGestures(view, id) || slices.ContainsFunc(view.Being(id).Effects, isHaste) {
			return false
		}
	}
	return true
}

// LatestAnswer returns the answer to a threat that the viewer can begin latest. It counts only answers that the mind
// spells now on him cannot spoil, and reports false if there is none. [CanTimeAnswers] must be true of the threat's
// wizard.
func LatestAnswer(view *duel.View, _ duel.ID, threat hands.Prospect) (Answer, bool) {
	return latestLandingIn(len(threat.Needs()), AnswersTo(rulesets.Of(view), threat.Spell), rulesets.HandState(view, view.You))
}

// latestLandingIn returns the spell among some that hands in a state can begin latest, and still be sure to finish with
// the last of that many turns.
func latestLandingIn(turns int, candidates []duel.Spell, own hands.State) (latest Answer, found bool) {
	for _, spell := range candidates {
		for _, sequence := range rulesets.Classic.Matcher().Sequences(spell) {
			for hand := duel.Left; hand <= duel.Right; hand++ {
				// A sequence that is longer than the turns that are left must already have been begun.
				steps := sequence[max(0, len(sequence)-turns):]
				answer := Answer{Spell: spell, Hand: hand, Wait: turns - len(steps), Steps: steps}
				if (!found || answer.Wait > latest.Wait) && answer.isSure(own) {
					latest, found = answer, true
				}
			}
		}
	}
	return latest, found
}

// Gestures returns the gestures that the answer calls for in a turn, counted from 0 for the current one.
// A hand that the answer does not need does nothing.
func (a Answer) Gestures(turn int) duel.Gestures {
	if turn < a.Wait {
		return duel.Gestures{}
	}
	step := a.Steps[turn-a.Wait]
	if step.Both {
		return duel.Gestures{Left: step.Gesture, Right: step.Gesture}
	}
	return duel.Gestures{}.With(a.Hand, step.Gesture)
}

// isSure reports whether hands in the given state are certain to complete the answer, without surrendering.
func (a Answer) isSure(state hands.State) bool {
	for turn := range a.Wait + len(a.Steps) {
		binding, picked := state.Next(), a.Gestures(turn)
		if binding.MightSurrender(picked) {
			return false
		}
		made, _ := binding.Apply(picked)
		bindsOneHand := binding.Spell == duel.Confusion || spells.BindsHand(binding.Spell)
		if bindsOneHand && binding.Hand == duel.NoHand {
			made = duel.Gestures{Left: duel.Unseen, Right: duel.Unseen} // Either hand may be the one that is moved.
		}
		state = state.After(made)
	}
	return state.Completed().Of(a.Hand).Has(a.Spell)
}
