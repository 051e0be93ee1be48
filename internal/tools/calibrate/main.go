// Command calibrate checks the winning chances of a review against the outcomes of duels. It gives figures in
// docs/performance.md.
//
//	go run ./internal/tools/calibrate --help
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/replay"
)

const usage = `usage: go run ./internal/tools/calibrate [FLAG]...

Plays the archmage against itself on all cores, and asks for the chance of winning as a
review does. For each tenth of the chances it prints the mean chance and the mean outcome,
with a draw as half a win. It then prints the factor by which chanceSharpness in
internal/bot/search would have to be multiplied to fit those outcomes best.

`

// config holds the command's flags.
type config struct {
	duels, every                   int
	playPositions, reviewPositions int
	seed                           uint64
	// ruleset is nil for the classic rules.
	ruleset *rulesets.Ruleset
}

func main() {
	err := run(os.Args[1:], os.Stdout)
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "calibrate:", err)
		os.Exit(1)
	}
}

// run parses the command line, plays the duels, and prints the table.
func run(args []string, out io.Writer) error {
	var c config
	flags := pflag.NewFlagSet("calibrate", pflag.ContinueOnError)
	flags.IntVar(&c.duels, "duels", 1000, "how many duels to play")
	flags.IntVar(&c.every, "every", 8, "ask for each wizard's chance in one of this many sets of gestures")
	flags.IntVar(&c.playPositions, "play-positions", 1000, "positions that each player searches for a move")
	flags.IntVar(&c.reviewPositions, "review-positions", replay.PositionsPerSet, "positions to search for each chance")
	flags.Uint64Var(&c.seed, "seed", 1, "the `number` that settles the duels")
	ruleNames := flags.String("rules", "classic", "the `rules` to play by, such as warlocks,parafc,maladroit")
	flags.Usage = func() { _, _ = io.WriteString(out, usage+flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	if min(c.duels, c.every, c.playPositions, c.reviewPositions) < 1 {
		return errors.New("every number but --seed must be at least 1")
	}
	var err error
	if c.ruleset, err = rulesets.Parse(duel.Rules(*ruleNames)); err != nil {
		return fmt.Errorf("--rules: %w", err)
	}

	predictions := playDuels(c)
	_, _ = fmt.Fprintf(out, "%-8s %9s %8s %8s %6s\n", "tenth", "positions", "chance", "outcome", "error")
	for i, t := range tenthsOf(predictions) {
		if t.count > 0 {
			_, _ = fmt.Fprintf(out, "%2d-%-5d %9d %7.1f%% %7.1f%% %+6.1f\n",
				10*i, 10*i+10, t.count, 100*t.chance, 100*t.outcome, 100*(t.chance-t.outcome))
		}
	}
	_, _ = fmt.Fprintf(out, "best factor: %.2f\n", bestSharpening(predictions))
	return nil
}
