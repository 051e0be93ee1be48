// Package bot defines what a computer player is, and holds the built-in levels. A bot knows only its wizard's View.
//
// The window's screens import this package, so it must not use processes or files. Package external runs the bots
// that are other programs.
package bot

import (
	"context"
	"io"
	"time"

	"spellcast/duel"
)

// A Bot plays one duel. The answer of a built-in bot depends only on its seed, the view and the question, so a duel
// that is resumed goes on as it would have.
type Bot interface {
	// Answer returns a legal answer to a question put to the view's owner. After an error the bot plays no more.
	Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error)
	// Close frees the bot's resources, and returns the count of the answers that it failed to give.
	Close() BadAnswers
}

// A Func adapts a function to a Bot that answers at once and never fails.
type Func func(*duel.View, duel.Question) duel.Answer

// Answer implements [Bot].
func (f Func) Answer(_ context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	return f(view, q), nil
}

// Close implements [Bot].
func (Func) Close() BadAnswers { return BadAnswers{} }

// Options configures a bot for one duel.
type Options struct {
	// Seed settles all the choices of a built-in bot.
	Seed uint64
	// MoveTime is the longest that an answer may take. If it is 0, the archmage takes under a second, and an external
	// program has 10 seconds.
	MoveTime time.Duration
	// AllCores lets this bot search without waiting for a core. The other bots' searches, taken together, leave one
	// core free for the window or the server.
	AllCores bool
	// Stderr receives the standard error of an external program. It may be nil.
	Stderr io.Writer
}
