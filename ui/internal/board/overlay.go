package board

import (
	"time"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A Overlay leads the viewer through a lesson or a replay, and takes over parts of the board for that. There is then no end screen.
type Overlay struct {
	// Status stands in the header, unless it is empty. Bar fills the plan bar, unless it is nil.
	Status string
	Bar    func(*widget.GUI, scene.Rect)
	// Menu has more rows for the board's.
	Menu []widget.Button
	// Coach is nil in a replay.
	Coach *Coach
}

func (b *Board) replaying() bool { return b.Overlay != nil && b.Overlay.Coach == nil }

// Animating reports whether a turn is still playing out.
func (b *Board) Animating() bool { return b.show.Playing() }

// Show has events happen: as a turn plays out, or else at once and in silence.
func (b *Board) Show(events []duel.Event, animated bool, now time.Time) {
	b.obeySettings()
	b.show.Skip()
	b.catchingUp, b.back, b.log.reading = !animated, 0, false
	for _, event := range events {
		b.happen(event, now)
	}
	if b.catchingUp = false; !animated {
		b.hush()
	}
}

// Rewind goes back to the start of an earlier set of gestures, given all the events up to there.
func (b *Board) Rewind(events []duel.Event) {
	b.show.Skip()
	for _, event := range events {
		_ = b.view.Apply(event) // it has taken them before
	}
	b.log.rewind(&b.view)
	b.back, b.sounded.end = 0, false
}
