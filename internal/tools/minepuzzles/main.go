// Command minepuzzles finds puzzles in duels between built-in bots, and adds a varied choice of them to a folder.
// docs/puzzles.md describes the method.
//
//	go run ./internal/tools/minepuzzles --help
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/spf13/pflag"
)

const usage = `usage: go run ./internal/tools/minepuzzles --candidates FILE [FLAG]...

With --duels, plays that many duels on one core, and appends each proved puzzle in them to the
file of candidates. With --add, grades the file's candidates, and adds a varied choice of
them to the folder of puzzles. The puzzles that are there keep their files.

`

// config holds the command's flags.
type config struct {
	candidates, folder    string
	duels, add            int
	seed                  uint64
	setsPerTurn, minTurns int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "minepuzzles:", err)
		os.Exit(1)
	}
}

// run parses the command line, and then mines and adds puzzles as it says.
func run(ctx context.Context, args []string, out io.Writer) error {
	var c config
	flags := pflag.NewFlagSet("minepuzzles", pflag.ContinueOnError)
	flags.StringVar(&c.candidates, "candidates", "", "the `file` of candidates, in JSON Lines")
	flags.IntVar(&c.duels, "duels", 0, "how many duels to mine")
	flags.Uint64Var(&c.seed, "seed", 1, "the `number` that settles the first duel; later duels count up from it")
	flags.IntVar(&c.setsPerTurn, "sets", 15_000,
		"the most sets of gestures in a proof, to be multiplied by the square of its turns")
	flags.IntVar(&c.minTurns, "min-turns", 1, "mine only the goals of at least this many turns")
	flags.IntVar(&c.add, "add", 0, "how many puzzles to add")
	flags.StringVar(&c.folder, "folder", "assets/puzzles", "the `folder` of puzzles")
	flags.Usage = func() { _, _ = io.WriteString(out, usage+flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	switch {
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case c.candidates == "":
		return errors.New("--candidates must name a file")
	case c.duels < 0 || c.add < 0 || c.duels+c.add == 0 || c.setsPerTurn < 1:
		return errors.New("--duels or --add must be positive, and so must --sets")
	}
	if c.duels > 0 {
		if err := mineToFile(ctx, c, out); err != nil {
			return err
		}
	}
	if c.add == 0 {
		return nil
	}
	return addPuzzles(ctx, c, out)
}

// mineToFile appends candidates to their file as it finds them, so that an interrupted run loses nothing.
func mineToFile(ctx context.Context, c config, out io.Writer) (err error) {
	file, err := os.OpenFile(c.candidates, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	m := newMiner(c)
	encoder := json.NewEncoder(file)
	count := 0
	for seed := c.seed; seed < c.seed+uint64(c.duels); seed++ {
		found, err := m.mine(ctx, seed)
		if err != nil {
			return fmt.Errorf("in the duel with seed %d: %w", seed, err)
		}
		for _, one := range found {
			if err := encoder.Encode(one); err != nil {
				return err
			}
		}
		count += len(found)
	}
	_, err = fmt.Fprintf(out, "Found %d candidates in %d duels.\n", count, c.duels)
	return err
}
