package app

import (
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
)

// mostSuggestions is how many moves a hint shows.
const mostSuggestions = 4

// advise asks the archmage on another goroutine. A move that it would never play is shown only as the runner-up to a lone best.
func (a *App) advise(view *duel.View, then func([]board.Suggestion)) {
	a.send(func() func() {
		var suggestions []board.Suggestion
		advice, err := bot.Advise(a.alive, view)
		for i, o := range advice.Choices {
			if i < 2 || i < mostSuggestions && o.Share > 0 {
				suggestions = append(suggestions, board.Suggestion{Gestures: o.Gestures, Spells: o.Spells, Share: o.Share})
			}
		}
		return func() {
			if then(suggestions); err != nil {
				a.Toast(screens.ErrorText(err))
			}
		}
	})
}
