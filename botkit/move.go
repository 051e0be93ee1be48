package botkit

// This file turns a Move into answers to the referee's questions.

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// maxSummonses is the most monsters that one wizard summons in a set: one with each hand in a haste turn and in its
// normal turn, and one from the bank in each.
const maxSummonses = 6

// checkMove returns an error if a move names a being or a value that does not exist. Under the Warlocks rules the
// referee checks the orders.
func checkMove(view *duel.View, wizard duel.ID, move Move) error {
	if !isWizard(view, wizard) {
		return errors.New("there is no such wizard in this duel")
	}
	if move.Element != duel.Wizard && !move.Element.IsElemental() {
		return fmt.Errorf("the element must be %v or %v", duel.FireElemental, duel.IceElemental)
	}
	if rulesets.Of(view).TakesOrders() {
		return duel.AskGestures{}.Check(duel.Answer{Gestures: move.Gestures})
	}
	ask := duel.AskGestures{Orders: classicOrderChoices(view)}
	return ask.Check(duel.Answer{Gestures: move.Gestures, Orders: &move.Orders})
}

// classicOrderChoices returns the targets that orders can name under the classic rules: nobody, every being, and the
// monsters that can appear in this set.
func classicOrderChoices(view *duel.View) *duel.OrderChoices {
	wizards := len(view.Wizards())
	monsters := len(view.Beings) - wizards + wizards*maxSummonses
	targets := make([]duel.Target, 0, 1+wizards+monsters)
	for id := range duel.ID(1 + wizards) {
		targets = append(targets, duel.Target{Being: id})
	}
	for n := range duel.ID(monsters) {
		targets = append(targets, duel.Target{Being: duel.FirstMonster + n})
	}
	return &duel.OrderChoices{Targets: targets, Monsters: targets[1+wizards:]}
}

// answerFrom returns what a move says to a question. The answer may be illegal.
func answerFrom(move Move, question duel.Question) duel.Answer {
	orders, answer := &move.Orders, question.Usual
	switch ask := question.Ask.(type) {
	case duel.AskGestures:
		answer.Gestures = move.Gestures
		if ask.Orders != nil {
			answer.Orders = orders
		}
	case duel.AskCharmedGesture:
		binding, _ := spells.BindingOrderFor(orders, ask.Subject)
		answer.Gesture = binding.Gesture
	case duel.AskSpells:
		answer.Spells = spells.OfferIn(ask).Fill(orders.Spells)
	case duel.AskRelease:
		answer.Release = orders.Release
	case duel.AskBank:
		if orders.Bank != duel.NoHand || orders.Extend != duel.NoHand {
			answer.Hand = orders.Bank
		}
	case duel.AskExtend:
		answer.Hand = orders.Extend
	case duel.AskSubjects:
		answer.Targets = orderedSubjects(orders, ask, question.Usual.Targets)
	case duel.AskElement:
		answer.Element = move.Element
	case duel.AskHand:
		binding, _ := spells.BindingOrderFor(orders, ask.Subject)
		answer.Hand = binding.Hand
	case duel.AskVictims:
		answer.Targets = orderedVictims(orders, ask, question.Usual.Targets)
	}
	return answer
}

// orderedSubjects returns the subject of each aim: the ordered one if that is legal, and otherwise the usual one.
func orderedSubjects(orders *duel.Orders, ask duel.AskSubjects, usual []duel.ID) []duel.ID {
	subjects := slices.Clone(usual)
	for i, aim := range ask.Aims {
		ordered := orders.Subjects.Of(aim.Hand)
		if aim.Hand != duel.NoHand && ordered != nil && slices.Contains(aim.Legal, ordered.Being) {
			subjects[i] = ordered.Being
		}
	}
	return subjects
}

// orderedVictims returns the victim of each attack: the ordered one if that is legal, and otherwise the usual one.
func orderedVictims(orders *duel.Orders, ask duel.AskVictims, usual []duel.ID) []duel.ID {
	victims := slices.Clone(usual)
	for i, attack := range ask.Orders {
		for _, order := range orders.Victims {
			if order.Monster.Being == attack.Monster && slices.Contains(attack.Legal, order.Victim.Being) {
				victims[i] = order.Victim.Being
			}
		}
	}
	return victims
}
