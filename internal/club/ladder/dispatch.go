package ladder

// This file hands waiting fights to the workers.

import (
	"context"
	"maps"
	"sync"
	"time"

	"spellcast/internal/club/store"
)

const (
	// dispatchInterval is how often the dispatcher looks for work when nothing has woken it.
	dispatchInterval = time.Second
	// resubmitAfter is how long a job may be in flight before it is taken to be lost.
	resubmitAfter = 10 * time.Minute
	// minInFlight is how many requested fights and trials may be in flight at once, however few workers there are.
	minInFlight = 4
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

// A dispatcher submits waiting fights to the queue. It keeps only a few in flight, so that an urgent fight never
// waits behind many others.
type dispatcher struct {
	*Service
	// submittedAt holds the fights that are in flight, by their numbers.
	submittedAt map[int]time.Time
}

// dispatch submits as many fights as there is room for. If none is left waiting, it arranges rated ones.
func (d *dispatcher) dispatch(ctx context.Context) error {
	waiting, err := d.options.Store.WaitingFights()
	if err != nil {
		return err
	}
	workers := d.Workers()
	maps.DeleteFunc(d.submittedAt, func(id int, submitted time.Time) bool {
		isLost := workers > 0 && d.options.Now().Sub(submitted) > resubmitAfter
		return !containsFight(waiting, id) || isLost
	})
	for _, f := range waiting {
		if _, isInFlight := d.submittedAt[f.ID]; isInFlight {
			continue
		}
		if len(d.submittedAt) >= maxInFlight(f.Kind, workers) {
			return nil
		}
		if err := d.submit(ctx, f.ID); err != nil {
			return err
		}
	}
	for len(d.submittedAt) < maxInFlight(store.Paired, workers) {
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

// maxInFlight returns how many jobs may be in flight once a fight of some kind is submitted. Rated fights leave a
// worker free for the others, unless there is only one.
func maxInFlight(kind store.FightKind, workers int) int {
	switch {
	case kind != store.Paired:
		return max(minInFlight, 2*workers)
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
