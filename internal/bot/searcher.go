package bot

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot/search"
)

const (
	// adeptPositions is how many positions the adept searches for each move.
	adeptPositions = 30
	// quickPositions is the size up to which a search is too quick to be worth a wait for a core.
	quickPositions = 300
	// ArchmagePositions is the most positions that the archmage searches for a move. Their tree takes over 100 MB.
	ArchmagePositions = 30_000
	// clockShare is the part of a question's time that the archmage may use, including any wait for a core.
	clockShare = 0.8
)

// A searcher is a bot that searches a fixed number of positions for each move.
// Only on a slow machine does a time limit end the search first.
type searcher struct {
	player search.Player
	limits searchLimits
}

// newSearcher returns a searcher with no time limit.
func newSearcher(options Options, positions int) *searcher {
	return &searcher{
		player: search.Player{Options: search.Options{Seed: options.Seed, Positions: positions}},
		limits: searchLimits{waitForCore: !options.AllCores && positions > quickPositions},
	}
}

func newAdept(options Options) Bot { return newSearcher(options, adeptPositions) }

// newGreedy returns the baseline that has the archmage's network, and looks only one move ahead.
func newGreedy(options Options) Bot {
	s := newSearcher(options, 0)
	s.player.Method = search.OnePly
	return s
}

// limitTime keeps the searcher within maxSearchTime, and within the time for a move unless that is 0.
func (s *searcher) limitTime(moveTime time.Duration) {
	s.limits.timeout = min(maxSearchTime, cmp.Or(moveTime, maxSearchTime))
	s.player.Positions = min(s.player.Positions, positionsWithin(s.limits.timeout))
}

// positionsWithin returns how many positions the archmage searches under a time limit. They should take half of it.
func positionsWithin(limit time.Duration) int {
	return min(timedPositions, int(limit.Seconds()*search.PositionsPerSecond/2))
}

// Answer implements [Bot]. A searcher with a time limit also keeps within the question's own.
func (s *searcher) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	questionCtx := ctx
	if q.Seconds > 0 && s.limits.timeout > 0 {
		var cancel context.CancelFunc
		questionCtx, cancel = context.WithTimeout(ctx, time.Duration(q.Seconds*clockShare*float64(time.Second)))
		defer cancel()
	}
	limits := s.limits
	limits.waitForCore = limits.waitForCore && s.player.MaySearch(view, q)
	answer, err := runSearch(questionCtx, limits, func(ctx context.Context) duel.Answer {
		return s.player.Answer(ctx, view, q)
	})
	if err != nil {
		return answer, err
	}
	return answer, ctx.Err()
}

// Close implements [Bot].
func (*searcher) Close() BadAnswers { return BadAnswers{} }

// coreSemaphore limits how many searches run at once, so that they leave one core free if there are several.
var coreSemaphore = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

// searchLimits says what a search may use.
type searchLimits struct {
	// waitForCore makes the search take a place in coreSemaphore.
	waitForCore bool
	// timeout is the longest that the search runs once it has a core, or 0 for no limit.
	timeout time.Duration
}

// runSearch calls run within the limits. If the context ends during the wait for a core, it calls run all the same,
// since a search then returns almost at once. It turns a panic into an error.
func runSearch[T any](ctx context.Context, limits searchLimits, run func(context.Context) T) (result T, err error) {
	// A server can describe a position that the rules never reach. That must not crash the window, or other tables.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the search failed: %v", cause)
		}
	}()
	if limits.waitForCore {
		select {
		case coreSemaphore <- struct{}{}:
			defer func() { <-coreSemaphore }()
		case <-ctx.Done():
		}
	}
	if limits.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.timeout)
		defer cancel()
	}
	return run(ctx), nil
}
