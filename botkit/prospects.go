package botkit

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
)

// A Prospect is a spell that a hand has begun and can still finish.
type Prospect struct {
	// Hand is Left or Right.
	Hand  duel.Hand  `json:"hand"`
	Spell duel.Spell `json:"spell"`
	// Made is how many of the spell's gestures the hand has made. It is at least 1.
	Made int `json:"made"`
	// Needs holds the gestures that are still to be made, written as in [Spell.Sequences].
	Needs string `json:"needs"`
	// Next is the first of those gestures.
	Next duel.Gesture `json:"next"`
	// Uncertain says that the prospect depends on gestures that the viewer did not see, or on a gesture that a charmer
	// has yet to pick.
	Uncertain bool `json:"uncertain,omitzero"`
}

// Prospects returns each spell that one of a wizard's hands has begun, with the shortest way to finish it. The left
// hand's come first, and each hand's are in order of how many gestures they need. It leaves out a spell that the mind
// spells on the wizard make impossible, and a wizard who is out of the duel has no prospects.
//
// It returns an error if the view is not one that a duel could give, or has no such wizard.
func Prospects(view *duel.View, wizard duel.ID) ([]Prospect, error) {
	if err := checkView(view); err != nil {
		return nil, err
	}
	if !isWizard(view, wizard) {
		return nil, fmt.Errorf("%v is not a wizard in this duel", wizard)
	}
	prospects := []Prospect{}
	if view.Being(wizard).State != duel.Alive {
		return prospects, nil
	}
	state := rulesets.FreestHandState(view, wizard)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		begun := state.Prospects(hand)
		prospects = slices.Grow(prospects, len(begun))
		for _, p := range begun {
			prospects = append(prospects, Prospect{
				Hand:      hand,
				Spell:     p.Spell,
				Made:      p.Made,
				Needs:     formatSteps(p.Needs()),
				Next:      p.Needs()[0].Gesture,
				Uncertain: p.Uncertain,
			})
		}
	}
	return prospects, nil
}

// formatSteps writes steps as a spell table does.
func formatSteps(steps []hands.Step) string {
	var text strings.Builder
	for _, step := range steps {
		letter := step.Gesture.String()
		if step.Both {
			letter = strings.ToLower(letter)
		}
		text.WriteString(letter)
	}
	return text.String()
}
