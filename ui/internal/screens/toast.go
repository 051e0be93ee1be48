package screens

import (
	"time"

	"spellcast/internal/telling"
	"spellcast/ui/internal/kit"
)

// A Toast says something over every screen for a while, and takes no input.
type Toast struct {
	Text  string
	Until time.Time
}

// Build draws it, while it lasts.
func (t Toast) Build(s *kit.Stage) {
	if s.Now.Before(t.Until) {
		s.WakeAt(t.Until)
		s.Float(s.Bounds.Inset(60, 0), telling.Words(t.Text), 3, s.Colours.Accent)
	}
}
