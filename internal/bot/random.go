package bot

import (
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// maxTargetCombinations limits the answers among which the random bot picks, when a question has several targets.
const maxTargetCombinations = 500

// newRandom returns a bot that gives any legal answer, except gestures that could be a surrender.
func newRandom(options Options) Bot {
	return Func(func(view *duel.View, q duel.Question) duel.Answer {
		answers := spells.LegalAnswers(q, maxTargetCombinations)
		if _, ok := q.Ask.(duel.AskGestures); ok {
			// The usual answer, which is listed first, always stays, so that the list is never empty.
			binding := rulesets.HandState(view, view.You).Next()
			answers = slices.DeleteFunc(answers[1:], func(a duel.Answer) bool {
				return binding.MightSurrender(a.Gestures)
			})
			answers = append(answers, q.Usual)
		}
		rng := rand.New(rand.NewPCG(options.Seed, uint64(len(view.Turns))<<20+uint64(q.ID)))
		return answers[rng.IntN(len(answers))]
	})
}
