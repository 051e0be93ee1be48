// Command train trains the neural network of the bots by self-play. docs/archmage.md says when that is needed.
//
//	go run ./internal/tools/train --help
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rulesets"
)

const usage = `usage: go run ./internal/tools/train [FLAG]...

Trains the neural network of the bots. Each round plays duels on all cores, learns from
them, prints the network's errors on those duels, and writes the weights. Run from the
module's root, it replaces the weights that are built into the game.

`

// learningRateDecay is the part of the learning rate that is gone by the last round.
const learningRateDecay = 0.8

// config holds the command's flags.
type config struct {
	from, to string
	// mix holds the rule sets that the duels are played by. The first is the main one, and is listed more than once.
	mix          []*rulesets.Ruleset
	rounds       int
	duels        int
	positions    int
	memory       int
	learningRate float32
	seed         uint64
}

func main() {
	err := run(os.Args[1:], os.Stdout)
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

// run parses the command line, and trains.
func run(args []string, out io.Writer) error {
	var c config
	flags := pflag.NewFlagSet("train", pflag.ContinueOnError)
	flags.StringVar(&c.from, "from", "", "a `file` of weights to start from (default an untrained network)")
	flags.StringVar(&c.to, "to", "", "the `file` to write after each round (default the game's own for the rules)")
	ruleNames := flags.String("rules", "classic", "the `rules` to learn, such as warlocks,parafc,maladroit")
	flags.IntVar(&c.rounds, "rounds", 20, "how many times to play and then learn")
	flags.IntVar(&c.duels, "duels", 1800, "duels in a round")
	flags.IntVar(&c.positions, "positions", 300, "positions to search for each move")
	flags.IntVar(&c.memory, "memory", 6, "how many of the latest rounds to keep learning from")
	flags.Float32Var(&c.learningRate, "learning-rate", 0.1, "the size of a gradient step in the first round")
	flags.Uint64Var(&c.seed, "seed", 1, "the `number` that settles all random choices")
	flags.Usage = func() { _, _ = fmt.Fprint(out, usage, flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	if min(c.rounds, c.duels, c.positions, c.memory) < 1 || c.learningRate <= 0 {
		return errors.New("--rounds, --duels, --positions, --memory and --learning-rate must be over 0")
	}
	ruleset, err := rulesets.Parse(duel.Rules(*ruleNames))
	if err != nil {
		return fmt.Errorf("--rules: %w", err)
	}
	if options := ruleset.Options(); options.HP != 0 || options.Banned != 0 {
		return errors.New("--rules: a network is trained without house rules")
	}
	c.mix = withOtherOptions(ruleset)
	variant, _, _ := strings.Cut(ruleset.String(), " ")
	c.to = cmp.Or(c.to, "internal/bot/nnet/"+variant+".gz")
	return train(c, out)
}

// withOtherOptions lists the rule sets from which each duel's is drawn. One network plays the Warlocks rules with any
// options, so a quarter of its duels have random options.
func withOtherOptions(main *rulesets.Ruleset) []*rulesets.Ruleset {
	const optionCount, mainPerOther = 3, 3
	if !main.Options().Warlocks {
		return []*rulesets.Ruleset{main}
	}
	mix := slices.Repeat([]*rulesets.Ruleset{main}, mainPerOther<<optionCount)
	for bits := range 1 << optionCount {
		options := rulesets.Options{Warlocks: true}
		options.ParaFC, options.Maladroit, options.ParaFDF = bits&1 != 0, bits&2 != 0, bits&4 != 0
		other, _ := rulesets.Parse(options.Name()) // The options are valid.
		mix = append(mix, other)
	}
	return mix
}

// train runs all the rounds, and reports on each to out.
func train(c config, out io.Writer) error {
	rng := rand.New(rand.NewPCG(c.seed, 0))
	t := &trainer{model: newUntrainedModel(rng)}
	if c.from != "" {
		earlier, err := nnet.ReadFile(c.from)
		if err != nil {
			return err
		}
		t.model = modelOf(earlier)
	}
	network := t.model.network()

	var remembered []batch // It holds the examples of each remembered round, the oldest first.
	for round := range c.rounds {
		examples := playDuels(network, c.mix, c.duels, c.positions, c.seed<<20+uint64(round))
		remembered = append(remembered, examples)
		if len(remembered) > c.memory {
			remembered = slices.Delete(remembered, 0, 1)
		}

		// The model has yet to see the new examples, so its loss on them shows how well it generalises.
		// In the first round the learning rate is still 0, so that Adagrad only finds its step sizes.
		l := t.trainOnce(examples, rng)
		_, _ = fmt.Fprintf(out, "round %d: %d positions, errors %.4f in value and %.3f in moves\n",
			round+1, len(examples.values), l.value, l.moves)
		t.learningRate = c.learningRate * (1 - learningRateDecay*float32(round)/float32(c.rounds))
		network = t.replay(remembered, min(replayFactor, len(remembered))*len(examples.values), rng).network()

		if err := os.WriteFile(c.to, network.Encode(c.mix[0]), 0o600); err != nil {
			return err
		}
	}
	return nil
}
