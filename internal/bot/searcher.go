package bot

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/spells"
)

const (
	adeptPositions = 30
	// ArchmagePositions is the most that the archmage looks at. They take over 100 MB while it thinks.
	ArchmagePositions = 25_000
	// thinkingTime is the longest that any search takes.
	thinkingTime = 900 * time.Millisecond
)

// cores holds a token for each search that is running and must leave a core free.
var cores = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

// A searcher looks at a fixed number of positions. Only on a slow machine does its time run out first.
type searcher struct {
	mind     search.Player
	patience time.Duration
	polite   bool
}

func newSearcher(t Options, positions int, patience time.Duration) Bot {
	return &searcher{search.Player{Options: search.Options{Seed: t.Seed, Positions: positions}}, patience, !t.AllCores}
}

func newAdept(t Options) Bot {
	t.AllCores = true // it is too quick to be worth a wait
	return newSearcher(t, adeptPositions, 0)
}

// newGreedy returns the yardstick that has the archmage's judge, and looks only one move ahead.
func newGreedy(t Options) Bot {
	return &searcher{mind: search.Player{Options: search.Options{Seed: t.Seed, Method: search.OneMoveAhead}}, polite: !t.AllCores}
}

func newArchmage(t Options) Bot {
	patience := thinkingTime
	if t.MoveTime > 0 {
		patience = min(patience, t.MoveTime)
	}
	return newSearcher(t, positionsIn(patience), patience)
}

// positionsIn plans for half the time at most.
func positionsIn(d time.Duration) int {
	return min(ArchmagePositions, int(d.Seconds()*search.PositionsPerSecond/2))
}

func (s *searcher) Answer(ctx context.Context, view *duel.View, q duel.Question) (answer duel.Answer, err error) {
	clock := ctx
	if q.Seconds > 0 && s.patience > 0 {
		var stop context.CancelFunc
		clock, stop = context.WithTimeout(ctx, time.Duration(q.Seconds*0.8*float64(time.Second)))
		defer stop()
	}
	err = think(clock, s.polite && s.mind.Searches(view, q), s.patience, func(ctx context.Context) { answer = s.mind.Answer(ctx, view, q) })
	return answer, cmp.Or(err, ctx.Err())
}

func (*searcher) Close() (none BadAnswers) { return none }

// think runs a search, with no limit if patience is 0. A polite one first waits for a core,
// unless the context ends, and then the search is a glance that needs none.
func think(ctx context.Context, polite bool, patience time.Duration, do func(context.Context)) (err error) {
	// A server can describe a position that the rules never reach. That must not end the window, or every other table.
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("the search failed: %v", failure)
		}
	}()
	if polite {
		select {
		case cores <- struct{}{}:
			defer func() { <-cores }()
		case <-ctx.Done():
		}
	}
	if patience > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, patience)
		defer stop()
	}
	do(ctx)
	return nil
}

// Advise returns what the archmage makes of the viewer's current set of gestures.
func Advise(ctx context.Context, view *duel.View) (advice search.Advice, err error) {
	err = think(ctx, true, thinkingTime, func(ctx context.Context) {
		advice = search.Advise(ctx, view, search.Options{Positions: positionsIn(thinkingTime)})
	})
	return advice, err
}

// Assess weighs a move that the viewer has made in his current set of gestures. It takes as long as so many positions do.
func Assess(ctx context.Context, view *duel.View, positions int, picked duel.Gestures, shots []spells.AimedSpell) (a search.Assessment, err error) {
	err = think(ctx, true, 0, func(ctx context.Context) {
		a = search.Assess(ctx, view, search.Options{Positions: positions}, picked, shots)
	})
	return a, err
}
