package spells

import (
	"slices"

	"spellcast/duel"
)

// LegalAnswers lists the legal answers to a question, the usual one first. Where the ways to
// combine targets are more than most, it lists only the usual one and those that change one target.
func LegalAnswers(q duel.Question, most int) []duel.Answer {
	var all []duel.Answer
	switch ask := q.Ask.(type) {
	case duel.AskSubjects:
		return targetings(q.Usual, most, len(ask.Aims), func(i int) []duel.ID { return ask.Aims[i].Legal })
	case duel.AskVictims:
		return targetings(q.Usual, most, len(ask.Orders), func(i int) []duel.ID { return ask.Orders[i].Legal })
	case duel.AskSpells:
		for _, left := range slices.Concat(ask.Left, ask.Both, []duel.Spell{duel.NoSpell}) {
			for _, right := range slices.Concat(ask.Right, ask.Both, []duel.Spell{duel.NoSpell}) {
				all = append(all, duel.Answer{Spells: Pair{Left: left, Right: right}})
			}
		}
	case duel.AskGestures:
		for left := range duel.Unseen {
			for right := range duel.Unseen {
				all = append(all, duel.Answer{Gestures: duel.Gestures{Left: left, Right: right}})
			}
		}
	case duel.AskCharmedGesture:
		for g := range duel.Unseen {
			all = append(all, duel.Answer{Gesture: g})
		}
	default:
		all = []duel.Answer{{}, {Release: true}, {Hand: duel.Left}, {Hand: duel.Right}, {Element: duel.FireElemental}, {Element: duel.IceElemental}}
	}
	return append([]duel.Answer{q.Usual}, slices.DeleteFunc(all, func(a duel.Answer) bool {
		u := q.Usual
		usual := a.Gestures == u.Gestures && a.Gesture == u.Gesture && a.Spells == u.Spells && a.Release == u.Release && a.Hand == u.Hand && a.Element == u.Element
		return usual || q.Ask.Check(a) != nil
	})...)
}

func targetings(usual duel.Answer, most, n int, legal func(int) []duel.ID) []duel.Answer {
	ways := 1
	for i := range n {
		ways = min(ways*len(legal(i)), most+1)
	}
	all := []duel.Answer{usual}
	for i := range n {
		varied := all
		if ways > most {
			varied = all[:1]
		}
		for _, a := range varied {
			for _, id := range legal(i) {
				if id != a.Targets[i] {
					targets := slices.Clone(a.Targets)
					targets[i] = id
					all = append(all, duel.Answer{Targets: targets})
				}
			}
		}
	}
	return all
}
