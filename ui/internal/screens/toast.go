package screens

import (
	"slices"
	"strings"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// toastTime is how long a toast is on show after the last thing that it was given to say.
	toastTime  = 9 * time.Second
	toastLines = 3
)

// A Toast says things over every screen for a while, and takes no input.
type Toast struct {
	texts []string
	until time.Time
}

// Say adds to what is on show.
func (t *Toast) Say(text string, now time.Time) {
	if t.Unsay(text); !now.Before(t.until) {
		t.texts = nil
	}
	t.texts, t.until = append(t.texts, text), now.Add(toastTime)
}

// Unsay takes back a text, and leaves any others.
func (t *Toast) Unsay(text string) {
	t.texts = slices.DeleteFunc(t.texts, func(said string) bool { return said == text })
}

// Build draws it at the top of a part of the screen, while it lasts. The oldest texts make way for the newest.
func (t *Toast) Build(s *widget.Stage, over scene.Rect) {
	if !s.Now.Before(t.until) || len(t.texts) == 0 {
		return
	}
	over = over.Inset(24, 0)
	all := func() narrate.Phrase { return narrate.Words(strings.Join(t.texts, " ")) }
	for len(t.texts) > 1 && len(s.FloatLines(over, all())) > toastLines {
		t.texts = t.texts[1:]
	}
	s.WakeAt(t.until)
	s.Float(over, all(), toastLines, s.Colours.Accent)
}
