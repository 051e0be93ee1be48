package server

import (
	"reflect"
	"slices"
	"strings"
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
	// audience is what they were last told of the spectators. The lobby does not list it.
	audience []duel.Spectator
}

// isUnattended reports whether the table only keeps seats for players who are away.
func (s *status) isUnattended() bool {
	isPresent := func(sitter duel.Sitter) bool { return sitter.Name != "" && sitter.Bot == "" && !sitter.Away }
	isAway := func(sitter duel.Sitter) bool { return sitter.Away }
	isAllAway := slices.ContainsFunc(s.Seats, isAway) && !slices.ContainsFunc(s.Seats, isPresent)
	return s.Paused || s.Stage == duel.Filling && isAllAway
}

// deadlines holds the times at which a table's public timers run out. A timer that is not running has the zero time.
type deadlines struct {
	gestures time.Time
	// slowMove is by the club's clock.
	slowMove time.Time
	// away is indexed like the table's seats.
	away [duel.MaxWizards]time.Time
}

// deadlinesOf returns the deadlines of a table. The clocks of the questions that follow the gestures are not public,
// since they would betray what a wizard's hands have done. Nor is an away clock that runs for such a question.
func deadlinesOf(t *table) deadlines {
	var d deadlines
	if t.isSlow() && !t.match.Over() {
		d.slowMove = t.club.deadline
	}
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
		Seats:       make([]duel.Sitter, 0, len(t.seating.seats)),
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
	if t.club != nil {
		description.Rated = t.club.terms.Rated
		description.DaysPerTurn = t.club.terms.DaysPerTurn
	}
	for _, s := range t.seating.seats {
		results := t.file.state.scoreOf(s.Name)
		description.Seats = append(description.Seats, duel.Sitter{
			Name:         s.Name,
			Place:        s.Place,
			Figure:       s.Figure,
			Away:         s.isAway(),
			Overdue:      t.seating.isOverdue(s),
			Gone:         s.isAway() && s.Gone,
			Rematch:      s.wantsRematch,
			ClosedWindow: closedWindowName(t, s),
			Host:         s.IsHost,
			Muted:        s.client != nil && s.client.isMuted,
			Wins:         results.Wins,
			Draws:        results.Draws,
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
// otherwise "".
func closedWindowName(t *table, s *seat) string {
	if hasClosedWindow(t, s) {
		return s.Name
	}
	return s.ClosedWindow
}

// describeAudience returns a table's spectators in the order of their names, each name once.
func describeAudience(t *table) []duel.Spectator {
	var audience []duel.Spectator
	for c := range t.seating.spectators {
		audience = append(audience, duel.Spectator{Name: c.name, Muted: c.isMuted})
	}
	slices.SortFunc(audience, func(a, b duel.Spectator) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(audience)
}

// statusMessage returns a table's description for its clients, which includes its audience and how much time is left
// on its timers.
func statusMessage(t *table) wire.Table {
	description := describe(t)
	description.Audience = describeAudience(t)
	due := deadlinesOf(t)
	if !due.gestures.IsZero() {
		description.SecondsLeft = secondsUntil(due.gestures)
	}
	if !due.slowMove.IsZero() {
		description.SecondsLeft = secondsUntil(time.Now().Add(due.slowMove.Sub(t.club.duels.Now())))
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
	audience := describeAudience(t)
	previous := t.status.Load()
	isSameAudience := slices.Equal(audience, previous.audience)
	if reflect.DeepEqual(description, previous.Table) && due == previous.deadlines && isSameAudience {
		return
	}
	t.status.Store(&status{Table: description, changedAt: time.Now(), deadlines: due, audience: audience})
	t.seating.broadcast(statusMessage(t))
}
