package board

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/plan"
)

// shareLegend explains the percentages of a hint, and what its reasons compare a move with.
const shareLegend = "Mix your moves in these shares, so that nobody can predict you. " +
	"They are not chances of success. “Less” means less than with idle hands."

// A Suggestion is one of the moves that the archmage would make in the player's place.
type Suggestion struct {
	plan.Suggested
	// Share is how often the archmage would make this move, from 0 to 1.
	Share float64
	// Reason says what the move is good for.
	Reason narrate.Phrase
}

// A hint is the archmage's advice on one question.
type hint struct {
	// open is true if the player wants to see the hint.
	open bool
	// requested is true if the archmage is thinking or has answered.
	requested bool
	// suggestions is nil until the archmage has answered.
	suggestions []Suggestion
}

func (h *hint) close() { h.open = false }

// receive stores the archmage's answer. A nil answer closes the hint, and lets the player ask again.
func (h *hint) receive(suggestions []Suggestion) {
	if suggestions == nil {
		*h = hint{}
		return
	}
	h.suggestions = suggestions
}

// adviceOnGestures presents the hint for a set of gestures, which a mind spell may bind.
func (h *hint) adviceOnGestures(binding hands.Binding) *Advice {
	advice := &Advice{Title: "The archmage would play", Legend: shareLegend, isHint: true}
	for _, suggestion := range h.suggestions {
		made, _ := binding.Apply(suggestion.Gestures)
		caption := fmt.Sprintf("%.0f%% of the time", 100*suggestion.Share)
		if suggestion.Share == 0 {
			caption = "Hardly ever" // The archmage rounds a small share down to zero.
		}
		advice.Rows = append(advice.Rows, AdviceRow{Gestures: &made, Caption: caption, Reason: suggestion.Reason})
	}
	return advice
}

// adviceInMidTurn presents the hint for a question that follows the gestures.
func (h *hint) adviceInMidTurn() *Advice {
	advice := &Advice{Title: "The archmage would choose", isHint: true}
	for _, suggestion := range h.suggestions {
		caption := "These orders"
		if suggestion.BoundHand != duel.NoHand {
			caption = "The " + suggestion.BoundHand.String() + " hand"
		}
		advice.Rows = append(advice.Rows, AdviceRow{Caption: caption, Reason: suggestion.Reason})
	}
	return advice
}

// advice returns what the advice panel is to show: the hint, or a review's advice in a replay, or nil.
func (m *model) advice() *Advice {
	switch {
	case m.isHintVisible() && m.plan.AwaitsGestures():
		return m.hint.adviceOnGestures(m.plan.Binding())
	case m.isHintVisible():
		return m.hint.adviceInMidTurn()
	case m.options.Overlay != nil:
		return m.options.Overlay.Advice
	default:
		return nil
	}
}
