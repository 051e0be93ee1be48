package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A gesturesForm is the form for the player's own gestures, which he sets through [Plan.Pick].
type gesturesForm struct{ plan *Plan }

func (gesturesForm) instruction() narrate.Phrase { return narrate.Text("Choose your gestures") }

func (f gesturesForm) answer() duel.Answer { return duel.Answer{Gestures: f.plan.picked} }

func (gesturesForm) addTo(*duel.Plan) {}

// fields returns a placeholder for each hand, which is replaced if the hand's gesture completes a spell.
func (f gesturesForm) fields() []Field {
	var fields []Field
	for hand := duel.Left; hand <= duel.Right; hand++ {
		field := handField(hand)
		switch {
		case !f.plan.FilledHands().Includes(hand):
			field.Value = narrate.Text("Choose a gesture")
		case f.plan.Expected().Of(hand) == duel.Unseen:
			field.Value = narrate.Text("Its charmer decides")
		default:
			field.Value = narrate.Text("No spell yet")
		}
		fields = append(fields, field)
	}
	return fields
}
