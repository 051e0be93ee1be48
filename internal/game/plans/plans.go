// Package plans answers questions from a [duel.Plan]. A match does that for a player whose plan it holds, and the
// window does it where the server cannot, so both follow a plan in the same way.
package plans

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
)

const (
	// maxSubjects is the most spells that a wizard casts at once: one from each hand, and one from the bank.
	maxSubjects = 3
	// maxAttacks is the most attacks that a monster makes at once, as it does when it is hasted.
	maxAttacks = 2
)

// Check returns an error if a plan is longer than any that a duel with that many monsters needs, or holds a value
// that does not exist. A plan that passes may still not apply.
func Check(plan duel.Plan, monsters int) error {
	if len(plan.Subjects) > maxSubjects {
		return fmt.Errorf("a plan has at most %d subjects", maxSubjects)
	}
	if len(plan.Victims) > maxAttacks*monsters {
		return fmt.Errorf("a plan has at most %d victims for each monster", maxAttacks)
	}
	// The JSON form has a name for every spell, hand and being, so any other value fails to come back from it.
	text, err := json.Marshal(plan)
	if err != nil || json.Unmarshal(text, new(duel.Plan)) != nil {
		return errors.New("the plan names a spell, a hand or a being that does not exist")
	}
	return nil
}

// Answer returns the legal answer that a plan gives to a question. It reports false if the plan does not apply.
func Answer(plan duel.Plan, q duel.Question) (duel.Answer, bool) {
	var answer duel.Answer
	applies := false
	switch ask := q.Ask.(type) {
	case duel.AskSpells:
		answer.Spells = plan.Spells
		applies = true
	case duel.AskRelease:
		if plan.Release != nil {
			answer.Release = *plan.Release
			applies = true
		}
	case duel.AskBank:
		if plan.Bank != nil {
			answer.Hand = *plan.Bank
			applies = castsAsPlanned(plan, ask.Spells)
		}
	case duel.AskExtend:
		answer.Hand = plan.Extend
		applies = castsAsPlanned(plan, ask.Spells)
	case duel.AskSubjects:
		answer.Targets, applies = subjects(plan, ask.Aims)
	case duel.AskVictims:
		answer.Targets, applies = victims(plan, ask.Orders, q.Usual.Targets)
	}
	if !applies || q.Ask.Check(answer) != nil {
		return duel.Answer{}, false
	}
	return answer, true
}

// castsAsPlanned reports whether each spell that a question offers is the plan's spell for that hand.
func castsAsPlanned(plan duel.Plan, offered duel.Pair[duel.Spell]) bool {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if spell := offered.Of(hand); spell != duel.NoSpell && spell != plan.Spells.Of(hand) {
			return false
		}
	}
	return true
}

// subjects returns the planned subject for each aim. It reports false if an aim has none.
func subjects(plan duel.Plan, aims []duel.Aim) ([]duel.ID, bool) {
	var targets []duel.ID
	for _, aim := range aims {
		isForAim := func(s duel.PlannedSubject) bool { return s.Spell == aim.Spell && s.Hand == aim.Hand }
		i := slices.IndexFunc(plan.Subjects, isForAim)
		if i < 0 {
			return nil, false
		}
		targets = append(targets, plan.Subjects[i].Subject)
	}
	return targets, true
}

// victims returns the planned victim for each order, or the usual one where the plan allows that. It reports false if
// an order has neither.
func victims(plan duel.Plan, orders []duel.Order, usual []duel.ID) ([]duel.ID, bool) {
	unused := map[duel.ID][]duel.ID{}
	for _, planned := range plan.Victims {
		unused[planned.Monster] = append(unused[planned.Monster], planned.Victim)
	}
	targets := slices.Clone(usual)
	for i, order := range orders {
		planned := unused[order.Monster]
		if len(planned) > 0 {
			unused[order.Monster] = planned[1:]
		}
		if len(planned) > 0 && slices.Contains(order.Legal, planned[0]) {
			targets[i] = planned[0]
		} else if !plan.UsualVictims {
			return nil, false
		}
	}
	return targets, true
}
