package duels

import (
	"errors"
	"sync/atomic"
	"time"

	"spellcast/internal/club/store"
)

const (
	// heartbeatInterval is how often a running club writes down that it is running.
	heartbeatInterval = 30 * time.Second
	// maxHeartbeatGap is the longest time between two heartbeats of one process that does not count as downtime.
	// A longer one means that the machine has slept, that its clock has jumped, or that its disk has been full.
	maxHeartbeatGap = 2 * heartbeatInterval
)

// A clock is the club's clock, which is the time of day less all the time for which the club has been down. Deadlines
// are stored by it, so no duel has to be touched to put them all off.
type clock struct {
	store *store.Store
	// now returns the time of day. Downtime is always measured by the system's clock.
	now func() time.Time
	// downtime holds a time.Duration.
	downtime atomic.Int64

	// Only one goroutine at a time calls beat, which alone uses the remaining fields.
	lastBeat time.Time
	// isDown is true from the start of the process until its first heartbeat has been written.
	isDown bool
}

// loadClock returns the clock of a club that is starting.
func loadClock(s *store.Store, now func() time.Time) (*clock, error) {
	lastBeat, downtime, err := s.Downtime()
	if errors.Is(err, store.ErrNotFound) {
		lastBeat = time.Now()
	} else if err != nil {
		return nil, err
	}
	c := &clock{store: s, now: now, lastBeat: lastBeat, isDown: true}
	c.downtime.Store(int64(downtime))
	_ = c.beat() // A club starts even on a full disk. Its clock then stands still until a heartbeat is written.
	return c, nil
}

func (c *clock) clubTime() time.Time { return c.now().Round(0).Add(-time.Duration(c.downtime.Load())) }

// beatIfDue is beat, unless the latest heartbeat is recent and no write has failed since.
// No deadline may be acted on while it fails.
func (c *clock) beatIfDue() error {
	if gap := c.gapUntil(time.Now()); !c.isDown && !c.store.IsFailing() && gap.Abs() < heartbeatInterval {
		return nil
	}
	return c.beat()
}

// gapUntil returns the time since the latest heartbeat by the wall clock, which goes on while a machine sleeps.
func (c *clock) gapUntil(t time.Time) time.Duration { return t.Round(0).Sub(c.lastBeat) }

// beat writes down that the club is running, and counts the time since the latest heartbeat as downtime if it was.
func (c *clock) beat() error {
	now := time.Now()
	// The gap is negative if the system's clock has been set back. The club's clock then goes on from where it was.
	if gap := c.gapUntil(now); c.isDown || gap.Abs() > maxHeartbeatGap {
		c.downtime.Add(int64(gap))
		c.lastBeat = now
		c.isDown = true
	}
	err := c.store.Write(func(q store.Queries) error { return q.SetDowntime(now, time.Duration(c.downtime.Load())) })
	if err != nil {
		c.isDown = true
		return err
	}
	c.lastBeat = now
	c.isDown = false
	return nil
}
