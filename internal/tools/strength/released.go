package main

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
)

// releasedPairs sets an archmage that searches that many positions against the archmage and the greedy bot of the
// release, which the program at path plays.
func releasedPairs(path string, positions, releasedPositions int) []pair {
	var pairs []pair
	for _, level := range []string{bot.FixedArchmage(releasedPositions).Level, bot.Greedy.Level} {
		clocks := &[2]clock{}
		pairs = append(pairs, pair{
			player:   withClock(bot.FixedArchmage(positions), &clocks[0]),
			opponent: releasedBot(path, level, &clocks[1]),
			clocks:   clocks,
		})
	}
	return pairs
}

// A clock adds up the time that the bots of many duels have spent thinking. It is safe for concurrent use.
type clock struct{ nanoseconds atomic.Int64 }

func (c *clock) seconds() float64 { return time.Duration(c.nanoseconds.Load()).Seconds() }

// withClock returns a spec whose bots add the time of each answer to a clock.
func withClock(spec bot.Spec, c *clock) bot.Spec {
	timed := spec
	timed.New = func(options bot.Options) bot.Bot { return timedBot{Bot: spec.New(options), clock: c} }
	return timed
}

type timedBot struct {
	bot.Bot
	clock *clock
}

func (b timedBot) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	began := time.Now()
	answer, err := b.Bot.Answer(ctx, view, q)
	b.clock.nanoseconds.Add(time.Since(began).Nanoseconds())
	return answer, err
}

// releasedBot returns a level of the release. Its clock counts the times that the program reports, and so leaves out
// starting the program and talking to it.
func releasedBot(path, level string, c *clock) bot.Spec {
	return bot.Spec{Level: "released " + level, New: func(options bot.Options) bot.Bot {
		command := external.Command{Words: []string{path, level, fmt.Sprint(options.Seed)}}
		return &external.Program{Start: command.Start, MoveTime: options.MoveTime, Stderr: &timeReader{clock: c}}
	}}
}

// A timeReader is the stderr of the release's program, which has a number of nanoseconds on each line.
type timeReader struct {
	clock   *clock
	pending []byte
}

func (r *timeReader) Write(data []byte) (int, error) {
	r.pending = append(r.pending, data...)
	for {
		line, rest, complete := bytes.Cut(r.pending, []byte("\n"))
		if !complete {
			return len(data), nil
		}
		nanoseconds, _ := strconv.ParseInt(string(line), 10, 64) // Any other line counts as 0.
		r.clock.nanoseconds.Add(nanoseconds)
		r.pending = rest
	}
}
