package board

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// A Suggestion is one of the moves that the archmage would make in the player's place.
type Suggestion struct {
	Gestures duel.Gestures
	Spells   []spells.AimedSpell
	// Share is how often the archmage would make this move, from 0 to 1.
	Share float64
}

// A hint is the archmage's advice for one set of gestures.
type hint struct {
	// open is true if the player wants to see the hint.
	open bool
	// requested is true if the archmage is thinking or has answered.
	requested bool
	// suggestions is nil until the archmage has answered.
	suggestions []explainedSuggestion
}

// An explainedSuggestion is a suggestion with a sentence that says what it is good for.
type explainedSuggestion struct {
	Suggestion
	reason narrate.Phrase
}

func (h *hint) close() { h.open = false }

// receive stores the archmage's answer. A nil answer closes the hint, and lets the player ask again.
func (h *hint) receive(suggestions []Suggestion, narrator narrate.Narrator) {
	if suggestions == nil {
		*h = hint{}
		return
	}
	h.suggestions = make([]explainedSuggestion, len(suggestions))
	for i, suggestion := range suggestions {
		reason := narrator.ExplainMove(suggestion.Gestures, suggestion.Spells)
		h.suggestions[i] = explainedSuggestion{Suggestion: suggestion, reason: reason}
	}
}
