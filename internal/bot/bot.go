// Package bot holds the computer players. Each knows only its own View.
package bot

import (
	"context"
	"io"
	"time"

	"spellcast/duel"
)

// A Bot plays one duel. A built-in one's answer depends on nothing but its seed, the view and
// the question, so that a duel which is continued goes on as it would have.
type Bot interface {
	// Answer returns a legal answer to a question put to the view's owner. After an error the bot plays no more.
	Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error)
	// Close frees whatever it holds, and counts the answers that it failed to give.
	Close() BadAnswers
}

// A Func is a bot that answers at once, and never fails.
type Func func(*duel.View, duel.Question) duel.Answer

// Answer implements [Bot].
func (f Func) Answer(_ context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	return f(view, q), nil
}

// Close implements [Bot].
func (Func) Close() (none BadAnswers) { return none }

// Options are what a bot is told before its duel.
type Options struct {
	// Seed settles all the choices of a built-in bot.
	Seed uint64
	// MoveTime is the longest that an answer may take. With 0, a search has a second and a program usualMoveTime.
	MoveTime time.Duration
	// AllCores lets searches take every core between them. Otherwise they leave one for the window or the server.
	AllCores bool
	// Stderr takes what a program says there. It may be nil.
	Stderr io.Writer
}
