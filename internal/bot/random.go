package bot

import (
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// newRandom returns the yardstick that gives any legal answer, but for gestures that could be a surrender.
func newRandom(t Options) Bot {
	return Func(func(view *duel.View, q duel.Question) duel.Answer {
		answers := spells.LegalAnswers(q, 500)
		if _, ok := q.Ask.(duel.AskGestures); ok {
			binding := hands.StateOf(view, view.You).Next()
			answers = append(slices.DeleteFunc(answers[1:], func(a duel.Answer) bool { return binding.MightSurrender(a.Gestures) }), q.Usual)
		}
		return answers[rand.New(rand.NewPCG(t.Seed, uint64(len(view.Turns))<<20+uint64(q.ID))).IntN(len(answers))]
	})
}
