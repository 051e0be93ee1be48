package board

import (
	"math"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// company is how things stand with the others at the table. On a hackfest server nothing is known of that.
type company struct {
	table duel.Table
	// since is when that was said, and elapsed how many whole seconds ago.
	since   time.Time
	elapsed float64
}

// tick reports whether a seat's countdown has moved.
func (c *company) tick(now time.Time) bool {
	was := c.elapsed
	c.elapsed = math.Floor(now.Sub(c.since).Seconds())
	return c.elapsed != was && slices.ContainsFunc(c.table.Seats, func(s duel.Sitter) bool { return s.Seconds > 0 })
}

func (c *company) sitter(wizard duel.ID) duel.Sitter {
	if wizard >= 1 && int(wizard) <= len(c.table.Seats) {
		return c.table.Seats[wizard-1]
	}
	return duel.Sitter{}
}

// those returns the wizards whose sitters match.
func (c *company) those(match func(duel.Sitter) bool) (wizards []duel.ID) {
	for i, s := range c.table.Seats {
		if match(s) {
			wizards = append(wizards, duel.ID(i+1))
		}
	}
	return wizards
}

// slow returns the people who have yet to gesture. A bot is never worth naming.
func (c *company) slow() []duel.ID {
	return c.those(func(s duel.Sitter) bool { return s.Pending && s.Bot == "" })
}

// Fighting reports whether the player has a duel to lose.
func (b *Board) Fighting() bool {
	me := b.view.Being(b.view.You)
	return me != nil && !b.view.Over && me.State != duel.Surrendered && !b.forfeited
}

// ready reports whether a wizard's gestures are in while somebody's are not.
func (b *Board) ready(wizard duel.ID) bool {
	return views.AwaitsGestures(&b.view, wizard) && len(b.company.slow()) > 0 && !b.company.sitter(wizard).Pending
}

func (b *Board) canTakeBack() bool {
	return b.Fighting() && b.ready(b.view.You) && !b.plan.AwaitsGestures()
}

// absence returns the chip of a wizard who is away, if he is.
func (b *Board) absence(w *duel.Being) (c chip, away bool) {
	sitter := b.company.sitter(w.ID)
	c = chip{long: "Away", short: "Away", account: "Not connected.", bad: true}
	if sitter.Seconds > 0 {
		left := narrate.FormatClock(sitter.Seconds - b.company.elapsed)
		c.long, c.account = "Away · "+left, "Not connected. The seat is kept for "+left+" more."
	}
	return c, sitter.Away && w.State == duel.Alive && !b.view.Over
}

// few names one or two wizards, and counts more.
func (b *Board) few(wizards []duel.ID) string {
	name := func(i int) string { return b.company.sitter(wizards[i]).Name }
	switch {
	case len(wizards) == 1:
		return name(0)
	case len(wizards) == 2 && len([]rune(name(0)+name(1))) <= 24:
		return name(0) + " and " + name(1)
	default:
		return narrate.Count(len(wizards), "wizard")
	}
}

// rematchNews says who wants one, or is empty.
func (b *Board) rematchNews() string {
	keen := b.company.those(func(s duel.Sitter) bool { return s.Rematch })
	switch {
	case len(keen) == 0:
		return ""
	case slices.Contains(keen, b.view.You):
		return "You have asked for a rematch. It begins when the others have too."
	case len(keen) == 1:
		return b.few(keen) + " wants a rematch."
	default:
		return b.few(keen) + " want a rematch."
	}
}

// rematchButton is dim once the player has asked, and for a spectator.
func (b *Board) rematchButton(id widget.ID, tab int) widget.Button {
	button := widget.Button{ID: id, Label: "Rematch", Primary: true, TabOrder: tab}
	if b.view.You != duel.Nobody && !b.company.sitter(b.view.You).Rematch {
		button.Click = b.actions.Rematch
	}
	return button
}

// markReady puts a tick on the slot of a hand whose gesture is in.
func markReady(s *widget.GUI, tile scene.Rect) {
	side := max(10, math.Round(tile.H*0.38))
	widget.DrawCheckMark(s, scene.Rect{X: tile.Right() - side + 2, Y: tile.Y - 2, W: side, H: side})
}
