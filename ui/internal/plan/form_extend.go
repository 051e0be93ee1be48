package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

type extendForm struct {
	*Plan
	ask duel.AskExtend
}

func (extendForm) prompt() narrate.Phrase { return narrate.Text("Choose what Permanency takes") }

func (f extendForm) answer() duel.Answer { return duel.Answer{Hand: max(duel.Left, f.extend)} }

func (f extendForm) settled() bool {
	return agreedTo(f.Plan, func(was duel.AskExtend) bool { return was == f.ask })
}

func (f extendForm) fields() []Field {
	name := func(hand duel.Hand) narrate.Phrase { return spellOf(f.ask.Spells, hand) }
	return []Field{choice("extend", "Make permanent", []duel.Hand{duel.Left, duel.Right}, f.answer().Hand, name, func(hand duel.Hand) { f.extend = hand })}
}
