package screens

import (
	"time"

	"spellcast/internal/telling"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/scene"
)

// A Toast says something over every screen for a while, and takes no input.
type Toast struct {
	Text  string
	Until time.Time
}

// Build draws it at the top of a part of the screen, while it lasts.
func (t Toast) Build(s *kit.Stage, over scene.Rect) {
	if s.Now.Before(t.Until) {
		s.WakeAt(t.Until)
		s.Float(over.Inset(24, 0), telling.Words(t.Text), 3, s.Colours.Accent)
	}
}
