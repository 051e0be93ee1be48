package app

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/forecast/worstcase"
)

// requestForecast works out a forecast in the background, and passes it to show. Nothing else may use the view.
func requestForecast(s *services, view *duel.View, move forecast.Move, show func(forecast.Forecast)) {
	s.tasks.start(func() (apply callback) {
		// A server can describe a position that the rules never reach. That must not crash the window.
		defer func() {
			if cause := recover(); cause != nil {
				apply = func() { s.nav.toastError(fmt.Errorf("there is no forecast for this position: %v", cause)) }
			}
		}()
		result := worstcase.Of(view, move)
		return func() { show(result) }
	})
}
