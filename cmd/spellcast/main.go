// Command spellcast is a duel of wizards, fought with hand gestures. Run with
// no arguments it opens the menu; "spellcast help" lists the other commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"spellcast/internal/sys/safetext"
	"spellcast/sound"
	"spellcast/ui"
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
			fmt.Fprintln(os.Stderr, "spellcast:", safetext.Line(err.Error()))
		}
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	// Cobra would otherwise refuse to start from a double click on Windows.
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:   "spellcast",
		Short: "A duel of wizards, fought with hand gestures",
		Long:  "A duel of wizards, fought with hand gestures. With no command, it opens the menu.",
	}
	root.Version = version()
	var options ui.Options
	windowFlags(root, &options)
	seedFlag(root, &options.Seed)
	root.RunE = func(cmd *cobra.Command, _ []string) error { return ui.Run(cmd.Context(), options) }
	root.SilenceUsage, root.SilenceErrors = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(newPlay(), newHost(), newJoin(), newServe(), newTables(), newBot(), newArena(), newReplay(), newReferee(), newTheme())
	root.AddCommand(&cobra.Command{Use: sound.ProbeCommand, Hidden: true, RunE: func(*cobra.Command, []string) error { return sound.ProbeDevice() }})
	return root
}
