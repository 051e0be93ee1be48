package ladder

// This file holds the ladder's work in the background.

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"spellcast/internal/club/store"
)

const (
	// dispatchInterval is how often the dispatcher looks for work when nothing has woken it.
	dispatchInterval = time.Second
	// resubmitAfter is how long a job may be out before it is taken to be lost.
	resubmitAfter = 10 * time.Minute
	// minJobsOut is how many requested fights and trials may be out at once, however few workers there are.
	minJobsOut = 4
	// cleanupInterval is how often unused modules and old fights are removed.
	cleanupInterval = time.Minute
	// keptFights is how many of the latest fights are kept, and deleteBatch is how many are removed in a transaction.
	keptFights  = 50_000
	deleteBatch = 50
)

// Run has the waiting fights played, and arranges rated fights, until the context ends.
func (s *Service) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	tasks.Go(func() { s.options.Queue.Run(ctx, s) })

	d := dispatcher{Service: s, submittedAt: map[int]time.Time{}}
	ticks := time.Tick(dispatchInterval)
	wasFailing := false
	for {
		err := d.dispatch(ctx)
		if err == nil {
			err = d.cleanUpIfDue()
		}
		if err != nil && !wasFailing && ctx.Err() == nil {
			s.options.Log.Error("the ladder is held up, and will keep trying", "error", err)
		}
		wasFailing = err != nil
		select {
		case <-s.wakeUp:
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// A dispatcher submits waiting fights to the queue. It keeps only a few out at once, so that an urgent fight never
// waits behind many others.
type dispatcher struct {
	*Service
	// submittedAt holds the fights that are out, by their numbers.
	submittedAt map[int]time.Time
	cleanedAt   time.Time
}

// dispatch submits as many fights as there is room for. If none is left waiting, it arranges rated ones.
func (d *dispatcher) dispatch(ctx context.Context) error {
	waiting, err := d.options.Store.WaitingFights()
	if err != nil {
		return err
	}
	workers := d.Workers()
	maps.DeleteFunc(d.submittedAt, func(id int, submitted time.Time) bool {
		isWaiting := slices.ContainsFunc(waiting, func(f store.WaitingFight) bool { return f.ID == id })
		isLost := workers > 0 && d.options.Now().Sub(submitted) > resubmitAfter
		return !isWaiting || isLost
	})
	for _, f := range waiting {
		if _, isOut := d.submittedAt[f.ID]; isOut {
			continue
		}
		if len(d.submittedAt) >= maxJobsOut(f.Kind, workers) {
			return nil
		}
		if err := d.submit(ctx, f.ID); err != nil {
			return err
		}
	}
	for len(d.submittedAt) < maxJobsOut(store.Paired, workers) {
		id, err := d.addPairing()
		if err != nil || id == 0 {
			return err
		}
		if err := d.submit(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// maxJobsOut returns the number of jobs that are out at which a fight of some kind must wait. Rated fights leave a
// worker free for the others, unless there is only one.
func maxJobsOut(kind store.FightKind, workers int) int {
	switch {
	case kind != store.Paired:
		return max(minJobsOut, 2*workers)
	case workers > 1:
		return workers - 1
	default:
		return workers
	}
}

func (d *dispatcher) submit(ctx context.Context, id int) error {
	f, err := d.options.Store.Fight(id)
	if err != nil {
		return err
	}
	if err := d.options.Queue.Submit(ctx, jobOf(f)); err != nil {
		return err
	}
	d.submittedAt[id] = d.options.Now()
	return nil
}

// cleanUpIfDue removes unused modules and old fights, unless it has done so lately.
func (d *dispatcher) cleanUpIfDue() error {
	if d.options.Now().Sub(d.cleanedAt).Abs() < cleanupInterval {
		return nil
	}
	if err := d.deleteUnusedModules(); err != nil {
		return err
	}
	old, err := d.options.Store.OldFights(keptFights, deleteBatch)
	if err != nil {
		return err
	}
	if len(old) < deleteBatch { // Otherwise the next call goes on with the rest.
		d.cleanedAt = d.options.Now()
	}
	if len(old) == 0 {
		return nil
	}
	return d.options.Store.Write(func(q store.Queries) error {
		for _, id := range old {
			if err := q.DeleteFight(id); err != nil {
				return err
			}
		}
		return nil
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
