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
)

// Run has the waiting fights played, and arranges rated fights, until the context ends.
func (s *Service) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	tasks.Go(func() { s.options.Queue.Run(ctx, s) })

	d := dispatcher{Service: s, inFlight: map[int]submittedFight{}}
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
// waits behind many others. The limits are in workerlimits.go.
type dispatcher struct {
	*Service
	// inFlight holds the fights that have been submitted, by their numbers.
	inFlight map[int]submittedFight
}

type submittedFight struct {
	store.WaitingFight
	submittedAt time.Time
}

// dispatch submits the waiting fights that there is room for, and then arranges rated ones for any room that is left.
func (d *dispatcher) dispatch(ctx context.Context) error {
	waiting, err := d.options.Store.WaitingFights()
	if err != nil {
		return err
	}
	workers := d.Workers()
	maps.DeleteFunc(d.inFlight, func(id int, f submittedFight) bool {
		isLost := workers > 0 && d.options.Now().Sub(f.submittedAt) > resubmitAfter
		return !containsFight(waiting, id) || isLost
	})
	for _, f := range waiting {
		if _, isInFlight := d.inFlight[f.ID]; isInFlight || !d.hasRoomFor(f, workers) {
			continue
		}
		if err := d.submit(ctx, f.ID); err != nil {
			return err
		}
	}
	for d.hasRoomForPairing(workers) {
		id, err := d.addPairing(d.hasRoomForLongFight(workers))
		if err != nil || id == 0 {
			return err
		}
		if err := d.submit(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

func (d *dispatcher) submit(ctx context.Context, id int) error {
	f, err := d.options.Store.Fight(id)
	if err != nil {
		return err
	}
	if err := d.options.Queue.Submit(ctx, jobOf(f)); err != nil {
		return err
	}
	d.inFlight[id] = submittedFight{
		WaitingFight: store.WaitingFight{ID: id, Kind: f.Kind, Bots: [2]store.BotID{f.Bots[0].ID, f.Bots[1].ID}},
		submittedAt:  d.options.Now(),
	}
	return nil
}
