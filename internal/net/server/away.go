package server

// This file holds the timers that give up on players who are away.

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"spellcast/internal/game/match"
)

// An awayClock counts down the time for which a table waits for an absent player. The zero awayClock is stopped, and
// has all of its time left.
type awayClock struct {
	// timer is nil while the clock is stopped.
	timer *time.Timer
	// deadline is when the running clock will have used up its limit.
	deadline time.Time
	limit    time.Duration
	// started is when the timer was started.
	started time.Time
	// used is how long the clock had run before that.
	used time.Duration
}

func (c *awayClock) isRunning() bool { return c.timer != nil }

// stop stops the clock, which keeps the time that it has used.
func (c *awayClock) stop() {
	if c.isRunning() {
		c.timer.Stop()
		*c = awayClock{used: c.used + time.Since(c.started)}
	}
}

// reset stops the clock, and gives it all of its time again.
func (c *awayClock) reset() {
	c.stop()
	*c = awayClock{}
}

// updateAwayClocks runs the clock of each absent player whom the table is waiting for. During a duel, that is a player
// with an open question. A player who has missed the end is waited for only if somebody wants a rematch. A clock starts
// afresh when its player comes back, and after a pause.
func (st *seating) updateAwayClocks(m *match.Match, paused bool) {
	isRematchWanted := st.has(func(s *seat) bool { return s.wantsRematch })
	for _, s := range st.seats {
		isAskedOf := func(q match.Question) bool { return q.Wizard == s.id }
		switch {
		case paused || !s.isAwaited() || s.MissedEnd && !isRematchWanted:
			s.away.reset()
		case m != nil && !m.Over() && !slices.ContainsFunc(m.OpenQuestions(), isAskedOf):
			s.away.stop()
		case !s.away.isRunning() || s.away.limit != st.awayLimit(s):
			s.away.stop()
			st.startAwayClock(s)
		}
	}
}

// awayLimit returns how long, in all, the table waits for a seat's player. A device that may sleep gets the longer
// time, unless there are other people at the table and none of their clients could stop the wait.
func (st *seating) awayLimit(s *seat) time.Duration {
	isOther := func(other *seat) bool { return other != s && other.isActive() }
	canStopWaiting := func(other *seat) bool { return isOther(other) && other.CanStopWaiting }
	if s.MaySleep && (!st.has(isOther) || st.has(canStopWaiting)) {
		return st.sleepTime
	}
	return st.awayTime
}

// isOverdue reports whether a seat's player has kept the table waiting for the ordinary away time.
func (st *seating) isOverdue(s *seat) bool { return s.away.used >= st.awayTime }

// startAwayClock arranges for onAwayTimeout to be called when the seat's clock has used up its limit. If the limit is
// longer than awayTime, the clock first stops at awayTime, which makes the player overdue, and the table restarts it.
func (st *seating) startAwayClock(s *seat) {
	clock := &s.away
	clock.limit = st.awayLimit(s)
	clock.started = time.Now()
	deadline := clock.started.Add(clock.limit - clock.used)
	clock.deadline = deadline

	next := clock.limit
	onTimer := func() { st.onAwayTimeout(s) }
	if clock.limit > st.awayTime && !st.isOverdue(s) {
		next = st.awayTime
		onTimer = clock.stop
	}
	clock.timer = time.AfterFunc(next-clock.used, func() {
		st.update(func() {
			// The clock may have been stopped while this goroutine waited for the mutex.
			if clock.deadline.Equal(deadline) {
				onTimer()
			}
		})
	})
}

// stopWaiting gives up on an absent player who is overdue, because another player has asked for that.
func (r request) stopWaiting(name string) error {
	t := r.table
	absent := t.seating.findByName(name)
	switch {
	case r.seat == nil:
		return errNoSeat
	case absent == nil || !absent.isAwaited():
		return errors.New("the table is not waiting for a player of that name")
	case !t.seating.isOverdue(absent):
		return fmt.Errorf("%s has not been away for long enough", absent.Name)
	}
	t.announce(r.seat.Name + " has stopped waiting for " + absent.Name + ".")
	t.giveUpOn(absent)
	return nil
}
