package spells_test

import (
	"fmt"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

func TestEveryLegalAnswerIsListedOnce(t *testing.T) {
	three := []duel.ID{1, 2, duel.Nobody}
	orders := func(n int) duel.Question {
		var ask duel.AskVictims
		var usual duel.Answer
		for range n {
			ask.Orders, usual.Targets = append(ask.Orders, duel.Order{Legal: three}), append(usual.Targets, 2)
		}
		return duel.Question{Ask: ask, Usual: usual}
	}
	left, chosen := duel.Answer{Hand: duel.Left}, spells.Offer{Left: spells.SetOf(duel.Shield, duel.Amnesia), Both: spells.SetOf(duel.Blindness)}
	for _, c := range []struct {
		q    duel.Question
		want int
	}{
		{duel.Question{Ask: duel.AskGestures{}}, 64},
		{duel.Question{Ask: duel.AskCharmedGesture{}}, 8},
		{duel.Question{Ask: chosen.Ask(), Usual: duel.Answer{Spells: chosen.Usual()}}, 3},
		{duel.Question{Ask: duel.AskRelease{}}, 2},
		{duel.Question{Ask: duel.AskBank{Spells: spells.Pair{Left: duel.Fear}, OrExtend: true}, Usual: left}, 2},
		{duel.Question{Ask: duel.AskHand{}, Usual: left}, 2},
		{duel.Question{Ask: duel.AskElement{}, Usual: duel.Answer{Element: duel.FireElemental}}, 2},
		{orders(4), 81},
		{orders(50), 101}, // too many to combine
	} {
		answers, distinct := spells.LegalAnswers(c.q, 500), map[string]bool{}
		for _, a := range answers {
			if distinct[fmt.Sprint(a)] = true; c.q.Ask.Check(a) != nil {
				t.Errorf("%+v is no answer to %T", a, c.q.Ask)
			}
		}
		if len(answers) != c.want || len(distinct) != c.want || fmt.Sprint(answers[0]) != fmt.Sprint(c.q.Usual) {
			t.Errorf("%T has %d answers, %d of them distinct, not %d", c.q.Ask, len(answers), len(distinct), c.want)
		}
	}
}
