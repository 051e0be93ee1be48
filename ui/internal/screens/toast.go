package screens

import (
	"slices"
	"strings"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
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

// Show adds to what is on show.
func (t *Toast) Show(text string, now time.Time) {
	if t.Remove(text); !now.Before(t.until) {
		t.texts = nil
	}
	t.texts, t.until = append(t.texts, text), now.Add(toastTime)
}

// Remove takes back a text, and leaves any others.
func (t *Toast) Remove(text string) {
	t.texts = slices.DeleteFunc(t.texts, func(said string) bool { return said == text })
}

// Build draws it at the top of a part of the screen, while it lasts. The oldest texts make way for the newest.
func (t *Toast) Build(s *widget.GUI, over scene.Rect) {
	if !s.Now.Before(t.until) || len(t.texts) == 0 {
		return
	}
	over = over.Inset(24, 0)
	all := func() narrate.Phrase { return narrate.Text(strings.Join(t.texts, " ")) }
	for len(t.texts) > 1 && len(widget.BannerLines(s, over, gameui.RichText(all()))) > toastLines {
		t.texts = t.texts[1:]
	}
	s.WakeAt(t.until)
	widget.DrawBanner(s, over, gameui.RichText(all()), toastLines, s.Colours.Accent)
}
