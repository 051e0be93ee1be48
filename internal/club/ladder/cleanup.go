package ladder

// This file removes what the ladder no longer needs.

import (
	"context"
	"errors"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/sys/timing"
)

const (
	// cleanupInterval is how often unused modules and old fights are removed.
	cleanupInterval = time.Minute
	// keptFights is how many of the latest fights are kept, and deleteBatch is how many are removed in a transaction.
	keptFights  = 50_000
	deleteBatch = 50
)

// RunCleanup removes unused modules and old fights, until the context ends. A closed ladder needs that too.
func (s *Service) RunCleanup(ctx context.Context) {
	var cleanedAt time.Time
	timing.Repeat(ctx, time.Second, func() {
		if s.options.Now().Sub(cleanedAt).Abs() < cleanupInterval {
			return
		}
		cleanedAt = s.options.Now()
		if err := errors.Join(s.deleteUnusedModules(), s.deleteOldFights(ctx)); err != nil {
			s.options.Log.Error("cannot remove the ladder's old modules or fights", "error", err)
		}
	})
}

func (s *Service) deleteUnusedModules() error {
	s.modulesMu.Lock()
	defer s.modulesMu.Unlock()
	unused, err := s.options.Store.UnusedModules()
	if err != nil {
		return err
	}
	for _, digest := range unused {
		if err := s.options.Store.Write(func(q store.Queries) error { return q.DeleteModule(digest) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) deleteOldFights(ctx context.Context) error {
	for ctx.Err() == nil {
		old, err := s.options.Store.OldFights(keptFights, deleteBatch)
		if err != nil || len(old) == 0 {
			return err
		}
		if err := s.options.Store.Write(func(q store.Queries) error { return q.DeleteFights(old) }); err != nil {
			return err
		}
	}
	return nil
}
