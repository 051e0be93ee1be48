package overlay

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
)

// reviewAdvice keeps a review's advice beside a replay. The zero reviewAdvice shows nothing.
type reviewAdvice struct {
	// name is that of the wizard whose play was reviewed.
	name     string
	mistakes []replay.Mistake
	// shown is the mistake that the replay reached last, or nil.
	shown *replay.Mistake
}

// ShowAdvice puts a review's mistakes beside the replay. Each appears when the replay reaches its turn, and stays
// until another appears. The first mistake, unless it is nil, is shown at once.
func (r *Replay) ShowAdvice(name string, mistakes []replay.Mistake, first *replay.Mistake) {
	r.advice = reviewAdvice{name: name, mistakes: mistakes, shown: first}
}

// at returns the advice to show when that many sets of gestures are finished, or nil.
func (a *reviewAdvice) at(position int) *board.Advice {
	// Just after a turn has been played, its own advice matters more than that for the next turn.
	isAboutPosition := func(m replay.Mistake) bool { return m.Set == position || m.Set == position-1 }
	if a.shown == nil || !isAboutPosition(*a.shown) {
		if i := slices.IndexFunc(a.mistakes, isAboutPosition); i >= 0 {
			a.shown = &a.mistakes[i]
		}
	}
	if a.shown == nil {
		return nil
	}
	made := board.AdviceRow{Caption: "Played", Reason: a.shown.Made.Reason}
	better := board.AdviceRow{Caption: "Better", Reason: a.shown.Better.Reason}
	if a.shown.IsAboutOrders {
		made.Caption, better.Caption = "Orders given", "Better orders"
	} else {
		made.Gestures, better.Gestures = &a.shown.Made.Gestures, &a.shown.Better.Gestures
	}
	return &board.Advice{
		Title:  "Review of " + strings.ToLower(narrate.TurnName(a.shown.Turn)),
		Rows:   []board.AdviceRow{made, better},
		Legend: fmt.Sprintf("The choice cost %s %.0f points of the chance of winning.", a.name, 100*a.shown.Cost),
	}
}
