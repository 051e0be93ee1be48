// Package tournament plays round-robin tournaments between bots, rates the bots, and publishes the results as text,
// JSON and web pages. It implements the arena command.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/safetext"
)

const (
	// maxBots is the most bots in a tournament.
	maxBots = 32
	// MaxGames is the most games between one pair of bots.
	MaxGames = 100_000
	// MaxTurnLimit is the highest turn limit that the arena command accepts.
	MaxTurnLimit = 1000
)

// A Tournament has every pair of its bots play the same number of games, with their seats swapped after each.
type Tournament struct {
	Bots []bot.Spec
	// Games is the number of duels for each pair.
	Games int
	// TurnLimit is the turn after which a duel is drawn, or 0 for [rules.DefaultLimit].
	TurnLimit int
	// Rules is the name of the rule set that every duel is played by.
	Rules duel.Rules
	// MoveTime is the longest that an answer may take.
	MoveTime time.Duration
	// Seed settles the dice of every duel, and the choices of the built-in bots.
	Seed uint64
	// Site, unless it is nil, receives the results, and each duel's record and page.
	Site *Site
}

// Validate says why the tournament cannot be played, or returns nil if it can.
// It also renames each built-in bot after its level, with a number if that name is taken.
func (t *Tournament) Validate() error {
	switch {
	case len(t.Bots) < 2 || len(t.Bots) > maxBots:
		return fmt.Errorf("an arena takes 2 to %d bots, not %d", maxBots, len(t.Bots))
	case t.Games < 1 || t.Games > MaxGames:
		return fmt.Errorf("each pair can play 1 to %d games, not %d", MaxGames, t.Games)
	case t.MoveTime < time.Millisecond:
		return errors.New("the time for a move must be at least 1ms")
	}
	if err := rulesets.CheckName(t.Rules); err != nil {
		return err
	}
	var names []string
	for i := range t.Bots {
		spec := &t.Bots[i]
		if spec.Level != bot.ProgramLevel {
			spec.Name = safetext.UniqueName(spec.Level, names)
		} else if slices.ContainsFunc(names, func(name string) bool { return safetext.SameName(name, spec.Name) }) {
			return fmt.Errorf("two entries are named %s", spec.Name)
		}
		if err := spec.Check(); err != nil {
			return err
		}
		names = append(names, spec.Name)
	}
	return nil
}

func (t *Tournament) turnLimit() int { return cmp.Or(t.TurnLimit, rules.DefaultLimit) }

// DuelCount returns the number of duels in the whole tournament.
func (t *Tournament) DuelCount() int { return t.Games * len(t.Bots) * (len(t.Bots) - 1) / 2 }

// A scheduledDuel is a duel that is to be played.
type scheduledDuel struct {
	// number counts the duels of the tournament from 1.
	number int
	// bots holds the index in Tournament.Bots of the bot in each seat.
	bots [2]int
	seed uint64
}

// schedule yields all the duels. It gives every pair one game before any pair has its next, so that a tournament
// which is cut short is still fair.
func (t *Tournament) schedule(yield func(scheduledDuel) bool) {
	const stream = 0xa4e7a // This is arbitrary, but to change it would change every seeded tournament.
	seeds := rand.NewPCG(t.Seed, stream)
	number := 0
	for game := range t.Games {
		for a := range t.Bots {
			for b := a + 1; b < len(t.Bots); b++ {
				number++
				next := scheduledDuel{number: number, bots: [2]int{a, b}, seed: seeds.Uint64()}
				if game%2 == 1 {
					next.bots = [2]int{b, a}
				}
				if !yield(next) {
					return
				}
			}
		}
	}
}

// The wait between two updates of the site during a tournament is minPublishWait, plus publishWaitFactor times as long
// as the previous update took. Publishing therefore stays a small part of the work, however large the results grow.
const (
	minPublishWait    = 2 * time.Second
	publishWaitFactor = 20
)

// Run plays the duels on all cores, and calls played after each. [Tournament.Validate] must have returned nil.
// If the context ends or the site cannot be written, Run returns the error with the results so far, and also tries to
// publish those.
func (t *Tournament) Run(ctx context.Context, played func()) (Results, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	var duels []Duel
	var nextPublish time.Time
	for finished := range t.startWorkers(ctx, cancel) {
		duels = append(duels, finished)
		played()
		// Publishing along the way leaves some results even if the process is killed.
		if t.Site != nil && time.Now().After(nextPublish) {
			began := time.Now()
			if err := t.Site.publish(t.results(duels)); err != nil {
				cancel(err)
			}
			nextPublish = time.Now().Add(minPublishWait + publishWaitFactor*time.Since(began))
		}
	}

	results := t.results(duels)
	if t.Site != nil {
		if err := t.Site.publish(results); err != nil {
			return results, err
		}
	}
	if !results.Complete {
		return results, context.Cause(ctx)
	}
	return results, nil
}

// startWorkers plays the schedule with one goroutine for each core, and passes any error to cancel. It returns a
// channel of the finished duels, which is closed when the schedule or the context has ended and all play has stopped.
func (t *Tournament) startWorkers(ctx context.Context, cancel context.CancelCauseFunc) <-chan Duel {
	queue := make(chan scheduledDuel)
	finished := make(chan Duel)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for scheduled := range queue {
				result, err := t.play(ctx, scheduled)
				if err != nil {
					cancel(err)
					continue
				}
				finished <- result
			}
		})
	}
	go func() {
		for scheduled := range t.schedule {
			if ctx.Err() != nil {
				break
			}
			queue <- scheduled
		}
		close(queue)
		workers.Wait()
		close(finished)
	}()
	return finished
}
