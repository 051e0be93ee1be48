// Command spellcast is a duel of wizards, fought with hand gestures. Run with
// no arguments it opens the menu; "spellcast help" lists the other commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"spellcast/internal/plain"
)

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second interrupt ends a command that does not watch the context.
	context.AfterFunc(ctx, stop)
	err := newRoot().ExecuteContext(ctx)
	stop()
	if err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "spellcast:", plain.Line(err.Error()))
		}
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{Use: "spellcast"}
	root.SilenceUsage, root.SilenceErrors = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(newReferee())
	return root
}

// seedFlag adds --seed, and returns a function that gives its value, or a random one if it was not set.
func seedFlag(cmd *cobra.Command) func() uint64 {
	seed := cmd.Flags().Uint64("seed", 0, "seed for the dice (default random)")
	return func() uint64 {
		if cmd.Flags().Changed("seed") {
			return *seed
		}
		return rand.Uint64()
	}
}

// needs accepts from least to most arguments, and otherwise says what the command needs.
func needs(what string, least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}
