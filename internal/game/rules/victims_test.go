package rules

import (
	"fmt"
	"slices"
	"testing"

	"spellcast/duel"
)

func TestOrdersAreCheckedAsTheirQuestionChecksThem(t *testing.T) {
	questions := 0
	for seed := range uint64(trialCount / 10) {
		tr := newTrial(t, seed, false)
		for !tr.game.Over() {
			prompts := tr.game.OpenPrompts()
			if len(prompts) == 0 {
				tr.advance()
				continue
			}
			if i := slices.IndexFunc(prompts, Prompt.IsForVictims); i >= 0 {
				compareChecks(t, tr.game, prompts[i])
				questions++
			}
			tr.answerOneQuestion()
		}
	}
	if questions < 20 {
		t.Errorf("only %d masters were asked", questions)
	}
}

// compareChecks fails unless Game.Check and a question about victims say the same of legal and illegal answers.
func compareChecks(t *testing.T, g *Game, p Prompt) {
	t.Helper()
	q := g.Question(p)
	usual := q.Usual.Targets
	answers := []duel.Answer{{}, {Targets: usual, Release: true}, {Targets: slices.Concat(usual, usual)}}
	for victim := duel.ID(-1); victim < duel.FirstMonster+duel.ID(g.roster.Len()); victim++ {
		targets := slices.Clone(usual)
		targets[len(targets)-1] = victim
		answers = append(answers, duel.Answer{Targets: targets})
	}
	for _, answer := range answers {
		if got, want := fmt.Sprint(g.Check(p, answer)), fmt.Sprint(q.Ask.Check(answer)); got != want {
			t.Fatalf("%v: got %s, want %s", answer.Targets, got, want)
		}
	}
}
