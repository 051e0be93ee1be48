package screens

import (
	"slices"
	"strings"
	"time"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// toastDuration is how long a toast stays on show after its latest message.
	toastDuration = 9 * time.Second
	maxToastLines = 3
	// maxPortraitToastLines allows for the shorter lines of a portrait window.
	maxPortraitToastLines = 7
)

// A Toast is a banner that shows messages for a while, above every screen. It takes no input. The zero value shows
// nothing.
type Toast struct {
	// messages has the oldest first.
	messages []string
	expiry   time.Time
}

// Show adds a message after any that are still on show, and restarts the toast's time. A message that is already on
// show moves to the end.
func (t *Toast) Show(message string, now time.Time) {
	if t.hasExpired(now) {
		t.messages = nil
	}
	t.Remove(message)
	t.messages = append(t.messages, message)
	t.expiry = now.Add(toastDuration)
}

// Remove withdraws a message, and leaves any others on show.
func (t *Toast) Remove(message string) {
	t.messages = slices.DeleteFunc(t.messages, func(shown string) bool { return shown == message })
}

// Build draws the toast at the top of an area of the screen, unless it has expired. If the messages take too many
// lines, the oldest are dropped.
func (t *Toast) Build(gui *widget.GUI, area scene.Rect) {
	if t.hasExpired(gui.Now) || len(t.messages) == 0 {
		return
	}
	margin, maxLines := 24.0, maxToastLines
	if gui.IsPortrait() {
		margin, maxLines = 6, maxPortraitToastLines
	}
	area = area.Inset(margin, 0)
	for len(t.messages) > 1 && len(widget.BannerLines(gui, area, t.text())) > maxLines {
		t.messages = t.messages[1:]
	}
	gui.WakeAt(t.expiry)
	widget.DrawBanner(gui, area, t.text(), maxLines, gui.Colours.Accent)
}

func (t *Toast) hasExpired(now time.Time) bool { return !now.Before(t.expiry) }

func (t *Toast) text() widget.RichText { return widget.Plain(strings.Join(t.messages, " ")) }
