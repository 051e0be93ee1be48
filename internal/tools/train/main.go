// Command train trains the neural network of the bots by self-play. docs/bots.md says when that is needed.
//
//	go run ./internal/tools/train --help
package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"spellcast/internal/bot/nnet"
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
	from, to     string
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
	flags.StringVar(&c.to, "to", "internal/bot/nnet/weights.gz", "the `file` to write after each round")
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
	return train(c, out)
}

// train runs all the rounds, and reports on each to out.
func train(c config, out io.Writer) error {
	rng := rand.New(rand.NewPCG(c.seed, 0))
	t := &trainer{model: newUntrainedModel(rng)}
	if c.from != "" {
		earlier, err := readWeights(c.from)
		if err != nil {
			return err
		}
		t.model = modelOf(earlier)
	}
	network := t.model.network()

	var remembered []batch // It holds the examples of each remembered round, the oldest first.
	for round := range c.rounds {
		examples := playDuels(network, c.duels, c.positions, c.seed<<20+uint64(round))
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

		if err := os.WriteFile(c.to, network.Encode(), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// readWeights reads a network from a weights file.
func readWeights(path string) (*nnet.Network, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	network, err := nnet.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s does not hold weights for this network: %w", path, err)
	}
	return network, nil
}
