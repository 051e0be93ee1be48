package server

import (
	"math"
	"reflect"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// A status is how things have stood since some time.
type status struct {
	duel.Table
	since time.Time
}

// standing leaves out how long seats are kept, which changes of itself.
func (t *table) standing() duel.Table {
	terms := t.booking.Terms
	status := duel.Table{
		ID: t.id, Stage: t.stage(), TurnSeconds: terms.TurnSeconds, Limit: terms.Limit,
		Locked: t.password != "" || t.server.config.Password != "", Paused: t.paused(), Hints: t.allowsHints(),
	}
	for _, s := range t.seats {
		status.Seats = append(status.Seats, duel.Sitter{Name: s.Name, Place: s.Place, Away: s.absent(), Rematch: s.rematch})
	}
	if t.match != nil {
		status.Turn = t.match.Turn()
		for _, q := range t.match.OpenQuestions() {
			// Who is asked anything later in the turn would betray what his hands have done.
			status.Seats[q.Wizard-1].Pending = q.IsForGestures()
		}
	}
	return status
}

// allowsHints reports whether the terms do, or there is only one person.
func (t *table) allowsHints() bool {
	people := 0
	for _, s := range t.seats {
		if s.Bot == "" {
			people++
		}
	}
	return people == 1 || t.booking.Terms.Hints
}

// report is the standing as a client is sent it.
func (t *table) report() wire.Table {
	status := t.standing()
	for i, s := range t.seats {
		if s.away != nil && status.Seats[i].Away {
			status.Seats[i].Seconds = secondsUntil(s.until)
		}
	}
	return wire.Table(status)
}

func (t *table) tellStanding() {
	if now := t.standing(); !reflect.DeepEqual(now, t.status.Load().Table) {
		t.status.Store(&status{now, time.Now()})
		t.tellAll(t.report())
	}
}

func secondsUntil(t time.Time) float64 { return max(1, math.Round(time.Until(t).Seconds()*100)) / 100 }
