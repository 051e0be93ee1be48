package spells

import (
	"slices"

	"spellcast/duel"
)

// LegalAnswers lists the legal answers to a question, with the usual answer first. If a question about
// targets has more than maxCombinations answers, LegalAnswers lists only the usual answer and those
// that differ from it in one target.
func LegalAnswers(q duel.Question, maxCombinations int) []duel.Answer {
	if legal, ok := legalTargets(q.Ask); ok {
		return targetAnswers(q.Usual, legal, maxCombinations)
	}
	answers := []duel.Answer{q.Usual}
	for _, a := range candidateAnswers(q.Ask) {
		if !isSameApartFromTargets(a, q.Usual) && q.Ask.Check(a) == nil {
			answers = append(answers, a)
		}
	}
	return answers
}

// legalTargets returns the beings allowed at each position of Answer.Targets.
// It reports false for a question that does not ask for targets.
func legalTargets(ask duel.Ask) (legal [][]duel.ID, ok bool) {
	switch ask := ask.(type) {
	case duel.AskSubjects:
		for _, aim := range ask.Aims {
			legal = append(legal, aim.Legal)
		}
		return legal, true
	case duel.AskVictims:
		for _, order := range ask.Orders {
			legal = append(legal, order.Legal)
		}
		return legal, true
	default:
		return nil, false
	}
}

// targetAnswers is LegalAnswers for a question about targets.
func targetAnswers(usual duel.Answer, legal [][]duel.ID, maxCombinations int) []duel.Answer {
	combinations := 1
	for _, ids := range legal {
		combinations = min(combinations*len(ids), maxCombinations+1) // The cap prevents overflow.
	}
	answers := []duel.Answer{usual}
	for position, ids := range legal {
		// Vary this position in every answer so far, or in the usual answer alone if that would be too many.
		bases := answers
		if combinations > maxCombinations {
			bases = answers[:1]
		}
		for _, base := range bases {
			for _, id := range ids {
				if id != base.Targets[position] {
					targets := slices.Clone(base.Targets)
					targets[position] = id
					answers = append(answers, duel.Answer{Targets: targets})
				}
			}
		}
	}
	return answers
}

// candidateAnswers lists answers to a question that does not ask for targets. The list holds every
// legal answer once, and may hold illegal answers too.
func candidateAnswers(ask duel.Ask) []duel.Answer {
	var answers []duel.Answer
	switch ask := ask.(type) {
	case duel.AskSpells:
		for _, left := range slices.Concat(ask.Left, ask.Both, []duel.Spell{duel.NoSpell}) {
			for _, right := range slices.Concat(ask.Right, ask.Both, []duel.Spell{duel.NoSpell}) {
				answers = append(answers, duel.Answer{Spells: Pair{Left: left, Right: right}})
			}
		}
	case duel.AskGestures:
		for left := range duel.Unseen {
			for right := range duel.Unseen {
				answers = append(answers, duel.Answer{Gestures: duel.Gestures{Left: left, Right: right}})
			}
		}
	case duel.AskCharmedGesture:
		for g := range duel.Unseen {
			answers = append(answers, duel.Answer{Gesture: g})
		}
	default:
		answers = []duel.Answer{
			{}, {Release: true},
			{Hand: duel.Left}, {Hand: duel.Right},
			{Element: duel.FireElemental}, {Element: duel.IceElemental},
		}
	}
	return answers
}

func isSameApartFromTargets(a, b duel.Answer) bool {
	return a.Gestures == b.Gestures && a.Gesture == b.Gesture && a.Spells == b.Spells &&
		a.Release == b.Release && a.Hand == b.Hand && a.Element == b.Element
}
