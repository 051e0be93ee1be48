package server

import (
	"math"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/net/wire"
)

// clocks times a table's open questions. The table's mutex guards it.
type clocks struct {
	// turnSeconds is the time allowed for gestures.
	turnSeconds float64
	// update is the table's update method, through which timers get the mutex.
	update func(edit func())
	// onExpiry is called, within update, when time runs out for a question.
	onExpiry func(questionKey)

	running map[questionKey]clock
	// gesturesDeadline is when all the gestures of the current set are due, or zero if none has been asked for yet.
	// It is shared so that a player cannot gain time by taking gestures back.
	gesturesDeadline time.Time
}

// A questionKey identifies a question within a duel. Each wizard's questions are numbered separately.
type questionKey struct {
	wizard duel.ID
	id     int
}

// A clock times one question.
type clock struct {
	timer    *time.Timer
	deadline time.Time
}

// ensureRunning starts a question's clock unless it is running already, and returns its deadline.
func (c *clocks) ensureRunning(q match.Question) time.Time {
	key := questionKey{wizard: q.Wizard, id: q.ID}
	if existing, ok := c.running[key]; ok {
		return existing.deadline
	}
	allowed := time.Duration(wire.SecondsAllowed(q.Ask, c.turnSeconds) * float64(time.Second))
	deadline := time.Now().Add(allowed)
	if q.IsForGestures() {
		if c.gesturesDeadline.IsZero() {
			c.gesturesDeadline = deadline
		}
		deadline = c.gesturesDeadline
	}
	timer := time.AfterFunc(time.Until(deadline), func() {
		c.update(func() {
			// The clock may have been stopped while this goroutine waited for the mutex.
			if c.running[key].deadline.Equal(deadline) {
				c.onExpiry(key)
			}
		})
	})
	if c.running == nil {
		c.running = map[questionKey]clock{}
	}
	c.running[key] = clock{timer: timer, deadline: deadline}
	return deadline
}

// beginSet gives the gestures of a new set their full time.
func (c *clocks) beginSet() { c.gesturesDeadline = time.Time{} }

// stopClosed stops the clocks of the questions that are no longer open in the match.
func (c *clocks) stopClosed(m *match.Match) {
	for key, clock := range c.running {
		if !m.IsOpen(key.wizard, key.id) {
			clock.timer.Stop()
			delete(c.running, key)
		}
	}
}

// stopAll stops every clock, and forgets the time that has been used.
func (c *clocks) stopAll() {
	for _, clock := range c.running {
		clock.timer.Stop()
	}
	c.running = nil
	c.gesturesDeadline = time.Time{}
}

// secondsUntil returns the time left before a deadline, rounded to hundredths of a second.
// The result is at least 0.01, because to a client 0 means that there is no clock.
func secondsUntil(deadline time.Time) float64 {
	hundredths := math.Round(time.Until(deadline).Seconds() * 100)
	return max(1, hundredths) / 100
}
