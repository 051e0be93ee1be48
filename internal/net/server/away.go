package server

// This file holds the timers that give up on players who are away.

import (
	"slices"
	"time"

	"spellcast/internal/game/match"
)

// An awayClock counts down the time for which a table waits for an absent player. The zero awayClock is stopped, and
// has all of its time left.
type awayClock struct {
	// timer is nil while the clock is stopped. Otherwise it fires at deadline.
	timer    *time.Timer
	deadline time.Time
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
	c.used = 0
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
		case !s.away.isRunning():
			st.startAwayClock(s)
		}
	}
}

// startAwayClock arranges for onAwayTimeout to be called when the seat's clock has used up awayTime.
func (st *seating) startAwayClock(s *seat) {
	left := st.awayTime - s.away.used
	s.away.started = time.Now()
	deadline := s.away.started.Add(left)
	s.away.deadline = deadline
	s.away.timer = time.AfterFunc(left, func() {
		st.update(func() {
			// The clock may have been stopped while this goroutine waited for the mutex.
			if s.away.deadline.Equal(deadline) {
				st.onAwayTimeout(s)
			}
		})
	})
}
