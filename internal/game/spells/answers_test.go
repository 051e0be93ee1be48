package spells_test

import (
	"fmt"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// victimsQuestion returns a question about that many attacks, each of which has three legal victims.
func victimsQuestion(attacks int) duel.Question {
	var ask duel.AskVictims
	var usual duel.Answer
	for range attacks {
		ask.Orders = append(ask.Orders, duel.Order{Legal: []duel.ID{1, 2, duel.Nobody}})
		usual.Targets = append(usual.Targets, 2)
	}
	return duel.Question{Ask: ask, Usual: usual}
}

func TestEveryLegalAnswerIsListedOnce(t *testing.T) {
	leftHand := duel.Answer{Hand: duel.Left}
	offer := spells.Offer{Left: spells.SetOf(duel.Shield, duel.Amnesia), Both: spells.SetOf(duel.Blindness)}
	bankOrExtend := duel.AskBank{Spells: spells.Pair{Left: duel.Fear}, OrExtend: true}
	for _, test := range []struct {
		question duel.Question
		want     int
	}{
		{question: duel.Question{Ask: duel.AskGestures{}}, want: 64},
		{question: duel.Question{Ask: duel.AskCharmedGesture{}}, want: 8},
		{question: duel.Question{Ask: offer.Ask(), Usual: duel.Answer{Spells: offer.Usual()}}, want: 3},
		{question: duel.Question{Ask: duel.AskRelease{}}, want: 2},
		{question: duel.Question{Ask: bankOrExtend, Usual: leftHand}, want: 2},
		{question: duel.Question{Ask: duel.AskHand{}, Usual: leftHand}, want: 2},
		{question: duel.Question{Ask: duel.AskElement{}, Usual: duel.Answer{Element: duel.FireElemental}}, want: 2},
		{question: victimsQuestion(4), want: 81},
		{question: victimsQuestion(50), want: 101}, // too many to combine
	} {
		q := test.question
		answers := spells.LegalAnswers(q, 500)
		distinct := map[string]bool{}
		for _, a := range answers {
			distinct[fmt.Sprint(a)] = true
			if q.Ask.Check(a) != nil {
				t.Errorf("%+v is no answer to %T", a, q.Ask)
			}
		}
		if len(answers) != test.want || len(distinct) != test.want {
			t.Errorf("%T has %d answers, %d of them distinct, not %d", q.Ask, len(answers), len(distinct), test.want)
		}
		if fmt.Sprint(answers[0]) != fmt.Sprint(q.Usual) {
			t.Errorf("the first answer to %T is %+v, not the usual answer", q.Ask, answers[0])
		}
	}
}
