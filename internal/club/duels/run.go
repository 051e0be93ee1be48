package duels

// This file holds the service's work in the background.

import (
	"context"
	"errors"
	"sync"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/timing"
)

const (
	// flushInterval is how often the moves of live duels are written, and so the most of them that a crash can undo.
	flushInterval = 100 * time.Millisecond
	// deadlineInterval is how often deadlines are looked at, and maxExpiries the most that are acted on each time.
	deadlineInterval = time.Second
	maxExpiries      = 200
	// unreadableDelay is how far the deadline of a duel that cannot be loaded is put off.
	unreadableDelay = time.Hour
)

// Run writes the moves of live duels and acts on deadlines, until the context ends. The function expire is
// [server.Server.ExpireClubDuel].
func (s *Service) Run(ctx context.Context, expire func(id int) error) {
	var tasks sync.WaitGroup
	tasks.Go(func() { timing.Repeat(ctx, flushInterval, func() { _ = s.Flush() }) }) // Flush logs its failures.
	tasks.Go(func() { timing.Repeat(ctx, deadlineInterval, func() { s.expireOverdue(expire) }) })
	tasks.Wait()
}

// expireOverdue acts on the deadlines that have passed. It does nothing while the club cannot write.
func (s *Service) expireOverdue(expire func(id int) error) {
	if s.clock.beatIfDue() != nil {
		return
	}
	overdue, err := s.store.OverdueDuels(s.Now(), maxExpiries)
	for _, id := range overdue {
		if _, isUnreadable := errors.AsType[wire.Refused](expire(id)); isUnreadable {
			err = s.store.Write(func(q store.Queries) error { return q.SetDeadline(id, s.Now().Add(unreadableDelay)) })
		}
	}
	if err != nil {
		s.log.Error("cannot keep deadlines", "error", err)
	}
}

// Close writes what is still queued, and the time at which the club stops. Run must have returned.
func (s *Service) Close() error { return errors.Join(s.Flush(), s.clock.beat()) }
