package fight

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

const (
	// MoveTime is how long a member's bot has for each answer.
	MoveTime = 500 * time.Millisecond
	// builtInMoveTime is the arena's default, at which the ratings of the built-in levels were measured.
	builtInMoveTime = 100 * time.Millisecond
	// MaxStderr is how many bytes are kept from the end of a bot's standard error.
	MaxStderr = 8 << 10
)

// ErrAbsent is the error of a bot behind the broker that is not there when its fight begins.
var ErrAbsent = errors.New("the bot is not at the broker")

// A Worker plays fights. Its methods are safe for concurrent use.
type Worker struct {
	// ModulePath returns the file of the module that has a digest. The file's name ends in .wasm.
	ModulePath func(ctx context.Context, digest string) (string, error)
	// RemoteBot returns the bot that a member keeps behind the broker. It is nil if there is no broker.
	RemoteBot func(name string, member int64) bot.Spec
}

// Play plays a fight. A bot that fails only forfeits, so an error means that this worker could not play the fight.
func (w Worker) Play(ctx context.Context, job Job) (Result, error) {
	if job.RulesVersion != rules.Version {
		return Result{}, fmt.Errorf("the club has version %d of the rules, and the worker has version %d",
			job.RulesVersion, rules.Version)
	}
	m, err := match.New("", job.Header())
	if err != nil {
		return Result{}, err
	}
	var specs [2]bot.Spec
	for seat, entrant := range job.Bots {
		if specs[seat], err = w.specOf(ctx, entrant); err != nil {
			return Result{}, err
		}
	}

	var bots [2]bot.Bot
	var logs [2]tournament.TailBuffer
	for seat, spec := range specs {
		logs[seat].Size = MaxStderr
		options := bot.Options{Seed: job.Seed*2 + uint64(seat), MoveTime: MoveTime, AllCores: true, Stderr: &logs[seat]}
		if job.Bots[seat].Level != "" {
			options.MoveTime = builtInMoveTime
		}
		bots[seat] = spec.New(options)
	}
	played, err := tournament.PlayMatch(ctx, m, bots)
	result := Result{ID: job.ID, Seed: job.Seed, Inputs: played.Inputs}
	for seat, b := range bots {
		badAnswers := b.Close() // This also waits for the end of the bot's standard error.
		result.Bots[seat] = Conduct{BadAnswers: badAnswers, Stderr: logs[seat].String()}
		result.MeanAnswerTimes[seat] = meanAfterFirst(played.AnswerTimes[seat])
		if crash := played.Crashes[seat]; crash != nil {
			result.Bots[seat].Crash = crash.Error()
			result.Bots[seat].IsAbsent = errors.Is(crash, ErrAbsent)
		}
	}
	return result, err
}

// meanAfterFirst returns the mean of all the times but the first, or 0 if there are no others.
func meanAfterFirst(times []time.Duration) time.Duration {
	if len(times) < 2 {
		return 0
	}
	var sum time.Duration
	for _, t := range times[1:] {
		sum += t
	}
	return sum / time.Duration(len(times)-1)
}

func (w Worker) specOf(ctx context.Context, entrant Entrant) (bot.Spec, error) {
	switch {
	case entrant.Module != "":
		path, err := w.ModulePath(ctx, entrant.Module)
		if err != nil {
			return bot.Spec{}, fmt.Errorf("cannot fetch the module of %s: %w", entrant.Name, err)
		}
		return external.NewModuleSpec(entrant.Name, path), nil
	case entrant.Remote == 0:
		return bot.ParseLevel(entrant.Level)
	case w.RemoteBot == nil:
		return bot.Spec{}, errors.New("a bot lives behind a broker, and the club has none")
	default:
		return w.RemoteBot(entrant.Name, entrant.Remote), nil
	}
}

// Header returns the header of the fight's record, without its date.
func (job Job) Header() record.Header {
	header := record.Header{Ruleset: job.Rules, Seed: job.Seed, Limit: job.TurnLimit}
	for _, entrant := range job.Bots {
		seat := record.Seat{Name: entrant.Name}
		seat.Bot = bot.ProgramLevel
		if entrant.Level != "" {
			seat.Bot = entrant.Level
		}
		header.Seats = append(header.Seats, seat)
	}
	return header
}
