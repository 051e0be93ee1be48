package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// An extendForm is the form for which hand's spell Permanency takes.
type extendForm struct {
	plan *Plan
	ask  duel.AskExtend
}

func (extendForm) instruction() narrate.Phrase { return narrate.Text("Choose what Permanency takes") }

func (f extendForm) answer() duel.Answer { return duel.Answer{Hand: handOrLeft(f.plan.extendedHand)} }

func (f extendForm) addTo(plan *duel.Plan) { plan.Extend = f.answer().Hand }

func (f extendForm) fields() []Field {
	field := picker[duel.Hand]{
		values:   []duel.Hand{duel.Left, duel.Right},
		current:  f.answer().Hand,
		describe: func(hand duel.Hand) narrate.Phrase { return describeHandSpell(f.ask.Spells, hand) },
		set:      func(hand duel.Hand) { f.plan.extendedHand = hand },
	}.fill(Field{Key: "extend", Label: "Make permanent"})
	return []Field{field}
}
