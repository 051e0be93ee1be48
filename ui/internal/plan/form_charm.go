package plan

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// Gestures lists what a hand can do, in the order of the selector.
var Gestures = []duel.Gesture{duel.Fingers, duel.Palm, duel.Snap, duel.Wave, duel.Digit, duel.Clap, duel.Knife, duel.Nothing}

type charmForm struct {
	*Plan
	ask duel.AskCharmedGesture
}

func (charmForm) prompt() narrate.Phrase { return narrate.Text("Choose what the charmed hand does") }

func (f charmForm) answer() duel.Answer { return duel.Answer{Gesture: f.charmed[f.ask.Subject]} }

func (charmForm) settled() bool { return false }

func (f charmForm) fields() []Field {
	label := fmt.Sprintf("%v %v hand makes", f.teller().Possessive(f.ask.Subject).Capitalised(), f.ask.Hand)
	name := func(g duel.Gesture) narrate.Phrase { return strong(narrate.GestureName(g)) }
	field := choice(fmt.Sprint("charm ", f.ask.Subject), label, Gestures, f.answer().Gesture, name, func(g duel.Gesture) {
		f.charmed[f.ask.Subject] = g
	})
	for i := range Gestures {
		field.Groups[0].Options[i].Gesture = &Gestures[i]
	}
	return []Field{field}
}
