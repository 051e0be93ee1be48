package app

import (
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/search"
	"spellcast/ui/internal/board"
)

// A hint shows from minSuggestions to maxSuggestions moves, if the player has that many.
const (
	minSuggestions = 2
	maxSuggestions = 4
)

// requestHint has the archmage search the player's position in the background, and passes its moves to show.
// Nothing else may use the view.
func requestHint(s *services, view *duel.View, show func([]board.Suggestion)) {
	s.tasks.start(func() callback {
		advice, err := bot.Advise(s.tasks.ctx, view)
		return func() {
			show(suggestionsFrom(advice))
			if err != nil {
				s.nav.toastError(err)
			}
		}
	})
}

// suggestionsFrom picks the moves to show. A move that the archmage would never play is shown only to make up
// the minimum.
func suggestionsFrom(advice search.Advice) []board.Suggestion {
	var suggestions []board.Suggestion
	for i, choice := range advice.Moves {
		if i < minSuggestions || (i < maxSuggestions && choice.Share > 0) {
			suggestion := board.Suggestion{Gestures: choice.Gestures, Spells: choice.Spells, Share: choice.Share}
			suggestions = append(suggestions, suggestion)
		}
	}
	return suggestions
}
