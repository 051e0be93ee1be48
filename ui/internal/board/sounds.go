package board

import (
	"slices"
	"time"

	"spellcast/duel"
)

// lowTime is how much is left on the clock when it is heard, unless that is over half the turn.
const lowTime = 10 * time.Second

// sounded is what has been heard already, or has gone by in silence.
type sounded struct {
	// set counts the sets of gestures, and warned is the deadline of which the clock last warned.
	set    int
	warned time.Time
	end    bool
}

// sound plays whatever has come due. A cue is shared if every window at the table would play it at this moment.
func (b *Board) sound(now time.Time) {
	b.show.Advance(now)
	for _, cue := range b.show.Sounds() {
		b.actions.PlaySound(cue, true)
	}
	if b.catchingUp || b.show.Playing() {
		return
	}
	switch deadline := b.plan.Deadline(); {
	case b.view.Over && !b.sounded.end:
		// At a shared desktop, somebody in the room has won if anyone has.
		won := slices.Contains(b.view.Winners, b.view.You) || len(b.view.Winners) > 0 && (b.SharedDesktop || b.view.You == duel.Nobody)
		b.actions.PlaySound(map[bool]string{true: "victory", false: "defeat"}[won], true)
		b.sounded.end = true
	case b.sounded.set < len(b.view.Turns) && !b.view.Over && (b.plan.AwaitsGestures() || b.SharedDesktop):
		b.actions.PlaySound("your-turn", true)
		b.sounded.set = len(b.view.Turns)
	case !deadline.IsZero() && b.talk.outage == nil && !deadline.Equal(b.sounded.warned) &&
		deadline.Sub(now) <= min(lowTime, time.Duration(b.view.TurnSeconds/2*float64(time.Second))):
		b.actions.PlaySound("clock-low", false)
		b.sounded.warned = deadline
	}
}

// hush lets all that has happened so far go unheard, except the very start of a duel.
func (b *Board) hush() {
	if len(b.view.Turns) > 1 || b.view.Over {
		b.sounded.set, b.sounded.end = len(b.view.Turns), b.view.Over
	}
}

// picked is heard alike for every gesture, so that the room learns nothing.
func (b *Board) picked() { b.actions.PlaySound("pick", false) }
