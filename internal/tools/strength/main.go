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

	"github.com/spf13/pflag"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/rulesets"
)

const usage = `usage: go run ./internal/tools/strength [FLAG]...

Plays the built-in bots against baselines and scripted opponents, on all cores. For each
pair it prints the first bot's score, with a 95% interval. Every search is of a fixed size,
so the same flags give the same scores however busy the machine is.

`

const (
	// defaultPositions is the size of the archmage's search, unless a flag gives another.
	defaultPositions = 6000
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

// A config holds the flags that all the measurements share.
type config struct {
	games int
	// positions is the size of the archmage's search.
	positions int
	seed      uint64
	ruleset   *rulesets.Ruleset
}

// run parses the command line, and prints a line for each pair as soon as the pair has played.
func run(ctx context.Context, args []string, out io.Writer) error {
	flags := pflag.NewFlagSet("strength", pflag.ContinueOnError)
	games := flags.Int("games", 200, "games for each pair, with seats swapped by turns")
	positions := flags.Int("positions", defaultPositions, "positions that the archmage searches for each move")
	only := flags.String("only", "", "play only the pairs whose name contains this `text`, such as greedy")
	ruleNames := flags.String("rules", "classic", "the `rules` to play by, such as warlocks,parafc,maladroit")
	weights := flags.String("weights", "", "play only against an archmage with the weights in this `file`")
	seed := flags.Uint64("seed", 1, "the `number` that settles the duels")
	released := flags.String("released", "", "play the release's bots, in a `file` from scripts/build-released-bot")
	releasedPositions := flags.Int("released-positions", defaultPositions*5/8, "positions for the release's archmage")
	ladder := flags.Bool("ladder", false, "play each opponent against the one before, and rate all bots")
	stops := flags.Bool("campaign", false, "play a middling player at each stop of the campaign, with its spells")
	temperaments := flags.Bool("temperaments", false, "count how often each opponent casts its favourite spells")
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
	ruleset, err := rulesets.Parse(duel.Rules(*ruleNames))
	if err != nil {
		return fmt.Errorf("--rules: %w", err)
	}
	if *games < 1 || *games > tournament.MaxGames {
		return fmt.Errorf("each pair can play 1 to %d games, not %d", tournament.MaxGames, *games)
	}
	c := config{games: *games, positions: *positions, seed: *seed, ruleset: ruleset}
	switch {
	case *ladder:
		return c.printLadder(ctx, *only, out)
	case *stops:
		c.printCampaign(ctx, out)
		return nil
	case *temperaments:
		c.printTemperaments(ctx, out)
		return nil
	}

	pairs := allPairs(*positions)
	if *weights != "" {
		opponent, err := botWithWeights(*weights, *positions)
		if err != nil {
			return err
		}
		pairs = []pair{{player: bot.FixedArchmage(*positions), opponent: opponent}}
	}
	if *released != "" {
		if _, err := os.Stat(*released); err != nil {
			return err
		}
		pairs = releasedPairs(*released, *positions, *releasedPositions)
	}
	pairs, err = pairsNamed(pairs, *only)
	if err != nil {
		return err
	}

	for _, p := range pairs {
		score, err := tournament.Match(ctx, ruleset.Name(), p.player, p.opponent, *games, *seed)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(out, "%-44s %6s   %s", p.name(), score.Percent(), score.Interval())
		if p.clocks != nil {
			own, other := p.clocks[0].seconds(), p.clocks[1].seconds()
			_, _ = fmt.Fprintf(out, "   thought for %.1f s against %.1f s", own, other)
		}
		_, _ = fmt.Fprintln(out)
	}
	return nil
}

// A pair is a bot whose score is measured, and its opponent.
type pair struct {
	player, opponent bot.Spec
	// clocks, unless it is nil, adds up how long each of the two has thought.
	clocks *[2]clock
}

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

// pairsNamed returns the pairs whose name contains some text. It is an error if there are none.
func pairsNamed(pairs []pair, text string) ([]pair, error) {
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return !strings.Contains(p.name(), text) })
	if len(pairs) == 0 {
		return nil, fmt.Errorf("no pair has %q in its name", text)
	}
	return pairs, nil
}
