// Command strength measures how well the built-in bots play. It gives the scores in docs/performance.md.
//
//	go run ./internal/tools/strength --help
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
)

const usage = `usage: go run ./internal/tools/strength [FLAG]...

Plays the built-in bots against baselines and scripted opponents, on all cores. For each
pair it prints the first bot's score, with a 95% interval. Every search is of a fixed size,
so the same flags give the same scores however busy the machine is.

`

const (
	// goalPositions is the size of the archmage's search at which the goals for its scores are set.
	goalPositions = 6000
	// weakerDivisor is how many times smaller the search of the archmage's weaker copy is.
	weakerDivisor = 10
	// uctExploration is the weight on exploration with which decoupled UCT did best, of 0.03, 0.1 and 0.3.
	uctExploration = 0.1
)

func main() {
	err := run(context.Background(), os.Args[1:], os.Stdout)
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "strength:", err)
		os.Exit(1)
	}
}

// run parses the command line, and prints a line for each pair as soon as the pair has played.
func run(ctx context.Context, args []string, out io.Writer) error {
	flags := pflag.NewFlagSet("strength", pflag.ContinueOnError)
	games := flags.Int("games", 200, "games for each pair, with seats swapped by turns")
	positions := flags.Int("positions", goalPositions, "positions that the archmage searches for each move")
	only := flags.String("only", "", "play only the pairs whose name contains this `text`, such as greedy")
	seed := flags.Uint64("seed", 1, "the `number` that settles the duels")
	flags.Usage = func() { _, _ = io.WriteString(out, usage+flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	if *positions < weakerDivisor {
		return fmt.Errorf("--positions must be at least %d", weakerDivisor)
	}
	pairs := slices.DeleteFunc(allPairs(*positions), func(p pair) bool { return !strings.Contains(p.name(), *only) })
	if len(pairs) == 0 {
		return fmt.Errorf("no pair has %q in its name", *only)
	}

	for _, p := range pairs {
		score, err := p.play(ctx, *games, *seed)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(out, "%-40s %6s   %s\n", p.name(), score.Percent(), score.Interval())
	}
	return nil
}

// A pair is a bot whose score is measured, and its opponent.
type pair struct{ player, opponent bot.Spec }

// allPairs lists the pairs of docs/performance.md, for an archmage that searches that many positions.
func allPairs(positions int) []pair {
	pairs := []pair{{player: bot.Adept, opponent: bot.Apprentice}}
	opponents := []bot.Spec{bot.Random, bot.Greedy, bot.Adept, bot.FixedArchmage(positions / weakerDivisor)}
	for _, opponent := range slices.Concat(opponents, scriptedBots) {
		pairs = append(pairs, pair{player: bot.FixedArchmage(positions), opponent: opponent})
	}
	// Both sides of the last pair make a full search, so each gets a quarter of the positions to save time.
	return append(pairs, pair{player: bot.FixedArchmage(positions / 4), opponent: uctBot(positions / 4)})
}

func (p pair) name() string { return p.player.Level + " against " + p.opponent.Level }

// play returns the player's score in that many games. It is an error if either bot forfeits a game.
func (p pair) play(ctx context.Context, games int, seed uint64) (tournament.Score, error) {
	t := tournament.Tournament{Bots: []bot.Spec{p.player, p.opponent}, Games: games, MoveTime: time.Hour, Seed: seed}
	if err := t.Validate(); err != nil {
		return tournament.Score{}, err
	}
	results, err := t.Run(ctx, func() {})
	if err != nil {
		return tournament.Score{}, err
	}
	var score tournament.Score
	for _, standing := range results.Standings {
		if standing.Crashes > 0 {
			return tournament.Score{}, fmt.Errorf("%s failed, or gave an illegal answer", standing.Name)
		}
		if standing.Name == t.Bots[0].Name {
			score = standing.Score
		}
	}
	return score, nil
}
