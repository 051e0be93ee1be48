package board

import (
	"math"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/views"
)

// presence is what the server has said about the people at the table: who is away, who has yet to gesture,
// and who wants a rematch. A hackfest server says none of this, so the table then stays the zero value.
type presence struct {
	view  *duel.View
	table duel.Table
	// seat is the player's wizard at the table. Unlike the view's, it is known before the duel begins.
	seat duel.ID
	// received is when the table arrived.
	received time.Time
	// elapsed is the number of whole seconds from then to the latest tick.
	elapsed float64
}

func (p *presence) setTable(table duel.Table, now time.Time) {
	p.table = table
	p.received = now
	p.elapsed = 0
}

// tick lets time pass, and reports whether the countdown on an absent player's seat has changed.
func (p *presence) tick(now time.Time) bool {
	previous := p.elapsed
	p.elapsed = math.Floor(now.Sub(p.received).Seconds())
	hasCountdown := func(sitter duel.Sitter) bool { return sitter.Seconds > 0 }
	return p.elapsed != previous && slices.ContainsFunc(p.table.Seats, hasCountdown)
}

// gesturesDeadline returns when the current gestures are due. It reports false if that clock is not running.
func (p *presence) gesturesDeadline() (time.Time, bool) {
	timeLeft := time.Duration(p.table.SecondsLeft * float64(time.Second))
	return p.received.Add(timeLeft), timeLeft > 0
}

// sitter returns whoever plays a wizard, or the zero Sitter if that is not known.
func (p *presence) sitter(wizard duel.ID) duel.Sitter {
	if wizard < 1 || int(wizard) > len(p.table.Seats) {
		return duel.Sitter{}
	}
	return p.table.Seats[wizard-1]
}

// wizardsWhere returns the wizards whose sitters match, in seat order.
func (p *presence) wizardsWhere(match func(duel.Sitter) bool) []duel.ID {
	var wizards []duel.ID
	for i, sitter := range p.table.Seats {
		if match(sitter) {
			wizards = append(wizards, duel.ID(i+1))
		}
	}
	return wizards
}

// pendingPeople returns the wizards who have yet to gesture. It leaves out bots, which are never worth naming.
func (p *presence) pendingPeople() []duel.ID {
	return p.wizardsWhere(func(sitter duel.Sitter) bool { return sitter.Pending && sitter.Bot == "" })
}

// wantingRematch returns the wizards who have asked for a rematch.
func (p *presence) wantingRematch() []duel.ID {
	return p.wizardsWhere(func(sitter duel.Sitter) bool { return sitter.Rematch })
}

// isReady reports whether a wizard has sent gestures while another person has not.
func (p *presence) isReady(wizard duel.ID) bool {
	return views.AwaitsGestures(p.view, wizard) && len(p.pendingPeople()) > 0 && !p.sitter(wizard).Pending
}

// isAway reports whether a wizard is still in the duel but not connected.
func (p *presence) isAway(wizard *duel.Being) bool {
	return p.sitter(wizard.ID).Away && wizard.State == duel.Alive && !p.view.Over
}

// seatKeptFor returns for how many more seconds an absent wizard's seat is kept.
// It reports false if that time is not running.
func (p *presence) seatKeptFor(wizard duel.ID) (seconds float64, running bool) {
	granted := p.sitter(wizard).Seconds
	return granted - p.elapsed, granted > 0
}
