package server

import (
	"reflect"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// A status is a table's public description, and the time at which the description last changed.
type status struct {
	duel.Table
	changedAt time.Time
}

// describe returns the public description of a table. It leaves out how much longer each seat is kept, so that the
// result changes only when the table does. Like the other functions in this file, it needs the table's mutex.
func describe(t *table) duel.Table {
	description := duel.Table{
		ID:          t.id,
		Stage:       t.stage(),
		TurnSeconds: t.terms.TurnSeconds,
		Limit:       t.terms.Limit,
		Locked:      t.hasPassword || t.server.config.Password != "",
		Paused:      t.isPaused(),
		// A person who plays only against bots may always have hints.
		Hints: t.terms.Hints || countPeople(t.terms) == 1,
	}
	for _, s := range t.seating.seats {
		sitter := duel.Sitter{Name: s.Name, Place: s.Place, Away: s.isAway(), Rematch: s.wantsRematch}
		description.Seats = append(description.Seats, sitter)
	}
	if t.match != nil {
		description.Turn = t.match.Turn()
		for _, q := range t.match.OpenQuestions() {
			// Showing that a wizard has been asked a later question would betray what the wizard's hands have done.
			description.Seats[q.Wizard-1].Pending = q.IsForGestures()
		}
	}
	return description
}

// statusMessage returns a table's description for its clients, which includes how much longer each seat is kept.
func statusMessage(t *table) wire.Table {
	description := describe(t)
	for i, s := range t.seating.seats {
		if s.awayTimer != nil && s.isAway() {
			description.Seats[i].Seconds = secondsUntil(s.awayDeadline)
		}
	}
	return wire.Table(description)
}

// publishStatus shows a table's description to the lobby and to the table's clients, if the description has changed.
func publishStatus(t *table) {
	description := describe(t)
	if reflect.DeepEqual(description, t.status.Load().Table) {
		return
	}
	t.status.Store(&status{Table: description, changedAt: time.Now()})
	t.seating.broadcast(statusMessage(t))
}
