package server

import (
	"reflect"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/net/wire"
)

// A status is a table's public description, and the time at which the description last changed.
type status struct {
	duel.Table
	changedAt time.Time
	// deadlines are those from which the table's clients were last told how much time is left.
	deadlines deadlines
}

// deadlines holds the times at which a table's public timers run out. A timer that is not running has the zero time.
type deadlines struct {
	gestures time.Time
	// away is indexed like the table's seats.
	away [duel.MaxWizards]time.Time
}

// deadlinesOf returns the deadlines of a table. The clocks of the questions that follow the gestures are not public,
// since they would betray what a wizard's hands have done. Nor is an away clock that runs for such a question.
func deadlinesOf(t *table) deadlines {
	var d deadlines
	if t.match != nil && slices.ContainsFunc(t.match.OpenQuestions(), match.Question.IsForGestures) {
		d.gestures = t.clocks.gesturesDeadline
	}
	for i, s := range t.seating.seats {
		if s.isAway() && !hasSecretQuestion(t.match, s.id) {
			d.away[i] = s.away.deadline
		}
	}
	return d
}

// describe returns the public description of a table. It leaves out how much time is left on its timers, so that the
// result changes only when the table does. Like the other functions in this file, it needs the table's mutex.
func describe(t *table) duel.Table {
	description := duel.Table{
		ID:          t.id,
		Stage:       t.stage(),
		TurnSeconds: t.terms.TurnSeconds,
		Limit:       t.terms.Limit,
		Rules:       t.terms.Rules,
		Locked:      t.hasPassword || t.server.config.Password != "",
		Paused:      t.isPaused(),
		AwaySeconds: t.seating.awayTime.Seconds(),
		Spectators:  len(t.seating.spectators),
		CanBegin:    canBegin(t),
		// A person who plays only against bots may always have hints.
		Hints: t.terms.Hints || countPeople(t.terms) == 1,
	}
	for _, s := range t.seating.seats {
		description.Seats = append(description.Seats, duel.Sitter{
			Name:         s.Name,
			Place:        s.Place,
			Figure:       s.Figure,
			Away:         s.isAway(),
			Rematch:      s.wantsRematch,
			ClosedWindow: closedWindowName(t, s),
		})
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

// closedWindowName returns the name of a seat's wizard if he had a window on this machine that can be reopened, and
// otherwise "". A window that is missing before the table's first duel is most likely still starting.
func closedWindowName(t *table, s *seat) string {
	isStarting := t.stage() == duel.Filling && !canBegin(t)
	if s.Local && s.isAwaited() && !isStarting {
		return s.Name
	}
	return s.ClosedWindow
}

// statusMessage returns a table's description for its clients, which includes how much time is left on its timers.
func statusMessage(t *table) wire.Table {
	description := describe(t)
	due := deadlinesOf(t)
	if !due.gestures.IsZero() {
		description.SecondsLeft = secondsUntil(due.gestures)
	}
	for i := range description.Seats {
		if !due.away[i].IsZero() {
			description.Seats[i].Seconds = secondsUntil(due.away[i])
		}
	}
	return wire.Table(description)
}

// publishStatus shows a table's status to the lobby and to the table's clients, if the status has changed.
func publishStatus(t *table) {
	description := describe(t)
	due := deadlinesOf(t)
	previous := t.status.Load()
	if reflect.DeepEqual(description, previous.Table) && due == previous.deadlines {
		return
	}
	t.status.Store(&status{Table: description, changedAt: time.Now(), deadlines: due})
	t.seating.broadcast(statusMessage(t))
}
