package plan

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// An elementForm is the form for whether a summoned elemental is fire or ice. Two such questions
// in one turn differ only in their IDs, so the form keeps the whole question.
type elementForm struct {
	plan     *Plan
	question duel.Question
}

func (elementForm) instruction() narrate.Phrase {
	return narrate.Text("An elemental is coming: choose fire or ice")
}

func (f elementForm) answer() duel.Answer {
	if kind, ok := f.plan.elements[f.question.ID]; ok {
		return duel.Answer{Element: kind}
	}
	return duel.Answer{Element: f.question.Usual.Element}
}

func (elementForm) addTo(*duel.Plan) {}

func (f elementForm) fields() []Field {
	field := picker[duel.Kind]{
		values:   []duel.Kind{duel.FireElemental, duel.IceElemental},
		current:  f.answer().Element,
		describe: func(kind duel.Kind) narrate.Phrase { return emphasised(narrate.KindName(kind)) },
		set:      func(kind duel.Kind) { f.plan.elements[f.question.ID] = kind },
	}.fill(Field{Key: fmt.Sprint("element ", f.question.ID), Label: "Summon"})
	return []Field{field}
}
