package plan

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A charmForm is the form for the gesture of a hand that the player has charmed.
type charmForm struct {
	plan *Plan
	ask  duel.AskCharmedGesture
}

func (charmForm) instruction() narrate.Phrase {
	return narrate.Text("Choose what the charmed hand does")
}

func (f charmForm) answer() duel.Answer {
	return duel.Answer{Gesture: f.plan.charmedGestures[f.ask.Subject]}
}

func (charmForm) addTo(*duel.Plan) {}

func (f charmForm) fields() []Field { return []Field{f.field()} }

// field offers every gesture, and marks each option with its gesture so that the board can draw it.
func (f charmForm) field() Field {
	whose := f.plan.player.narrator().Possessive(f.ask.Subject).Capitalised()
	field := picker[duel.Gesture]{
		values:   Gestures,
		current:  f.answer().Gesture,
		describe: func(g duel.Gesture) narrate.Phrase { return emphasised(narrate.GestureName(g)) },
		set:      func(g duel.Gesture) { f.plan.charmedGestures[f.ask.Subject] = g },
	}.fill(Field{Key: fmt.Sprint("charm ", f.ask.Subject), Label: fmt.Sprintf("%v %v hand makes", whose, f.ask.Hand)})
	for i := range Gestures {
		field.Groups[0].Options[i].Gesture = &Gestures[i]
	}
	return field
}
