// Package tournament holds tournaments between bots, and publishes their results.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/sys/safetext"
)

// The most entries, and the most games between one pair of them.
const (
	maxEntries = 32
	maxGames   = 100_000
)

// A Tournament has every pair of its entries play the same number of games, with their seats swapped by turns.
type Tournament struct {
	Bots  []bot.Spec
	Games int
	// MoveTime is the longest that an answer may take.
	MoveTime time.Duration
	Seed     uint64
	// Site, unless it is nil, takes the records and the pages.
	Site *Site
}

// Validate says what is wrong with it, if anything. It numbers a level that is entered twice.
func (t *Tournament) Validate() error {
	switch n := len(t.Bots); {
	case n < 2 || n > maxEntries:
		return fmt.Errorf("an arena takes 2 to %d bots, not %d", maxEntries, n)
	case t.Games < 1 || t.Games > maxGames:
		return fmt.Errorf("each pair can play 1 to %d games, not %d", maxGames, t.Games)
	case t.MoveTime < time.Millisecond:
		return errors.New("the time for a move must be at least 1ms")
	}
	var names []string
	for i := range t.Bots {
		e := &t.Bots[i]
		if e.Level != bot.ProgramLevel {
			e.Name = safetext.UniqueName(e.Level, names)
		} else if slices.ContainsFunc(names, func(name string) bool { return safetext.SameName(name, e.Name) }) {
			return fmt.Errorf("two entries are named %s", e.Name)
		}
		if err := e.Check(); err != nil {
			return err
		}
		names = append(names, e.Name)
	}
	return nil
}

// Total returns how many duels there are in all.
func (t *Tournament) Total() int { return t.Games * len(t.Bots) * (len(t.Bots) - 1) / 2 }

// A fixture is a duel that is to be played.
type fixture struct {
	// number counts from 1.
	number  int
	entries [2]int
	seed    uint64
}

// fixtures goes round all the pairs again and again, so that a tournament which is cut short is still fair.
func (t *Tournament) fixtures(yield func(fixture) bool) {
	seeds, number := rand.NewPCG(t.Seed, 0xa4e7a), 0
	for game := range t.Games {
		for a := range t.Bots {
			for b := a + 1; b < len(t.Bots); b++ {
				number++
				f := fixture{number, [2]int{a, b}, seeds.Uint64()}
				if game%2 == 1 {
					f.entries = [2]int{b, a}
				}
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Run plays the duels on all cores, and calls played after each. If the context ends or the disk
// fails, it returns the results so far, which the site has too. The tournament must have been checked.
func (t *Tournament) Run(ctx context.Context, played func()) (Results, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	fixtures, outcomes := make(chan fixture), make(chan Duel)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for f := range fixtures {
				if d, err := t.play(ctx, f); err != nil {
					stop(err)
				} else {
					outcomes <- d
				}
			}
		})
	}
	go func() {
		for f := range t.fixtures {
			if ctx.Err() != nil {
				break
			}
			fixtures <- f
		}
		close(fixtures)
		workers.Wait()
		close(outcomes)
	}()

	var duels []Duel
	var due time.Time
	for d := range outcomes {
		duels = append(duels, d)
		// Publishing as it goes leaves something even if it is killed.
		if played(); t.Site != nil && time.Now().After(due) {
			began := time.Now()
			if err := t.Site.publish(t.results(duels)); err != nil {
				stop(err)
			}
			due = time.Now().Add(2*time.Second + 20*time.Since(began))
		}
	}
	results, err := t.results(duels), context.Cause(ctx)
	if results.Complete {
		err = nil
	}
	if t.Site != nil {
		if failure := t.Site.publish(results); failure != nil {
			err = failure
		}
	}
	return results, err
}
