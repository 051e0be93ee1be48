package plan

import (
	"cmp"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

type elementForm struct {
	*Plan
	question duel.Question
}

func (elementForm) prompt() narrate.Phrase {
	return narrate.Text("An elemental is coming: choose fire or ice")
}

func (f elementForm) answer() duel.Answer {
	return duel.Answer{Element: cmp.Or(f.elements[f.question.ID], f.question.Usual.Element)}
}

func (elementForm) settled() bool { return false }

func (f elementForm) fields() []Field {
	kinds := []duel.Kind{duel.FireElemental, duel.IceElemental}
	name := func(k duel.Kind) narrate.Phrase { return strong(narrate.KindName(k)) }
	return []Field{choice(fmt.Sprint("element ", f.question.ID), "Summon", kinds, f.answer().Element, name, func(k duel.Kind) {
		f.elements[f.question.ID] = k
	})}
}
