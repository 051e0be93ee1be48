// Command spellcast is a duel of wizards, fought with hand gestures. Run with
// no arguments it opens the menu; "spellcast help" lists the other commands.
//
// This package holds only flags and wiring. Each command has a file of its own name.
package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/bot/sandbox"
	"spellcast/internal/net/netaddr"
	"spellcast/sound"
	"spellcast/ui"
)

// release is the version of a packaged program. It is empty unless the linker has set it, as scripts/release has it do.
var release string

func main() {
	sandbox.RunIfChild()
	cli.Main("spellcast", execute)
}

// execute runs the command that the arguments name.
func execute(ctx context.Context, args []string) error {
	// Cobra's error for an unknown command would quote the link's secrets.
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && netaddr.IsLink(args[0]) {
		return errors.New(`to open a link, put "join" before it`)
	}
	root := newRootCommand()
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

// newRootCommand returns the "spellcast" command, which opens the menu, with all its subcommands.
func newRootCommand() *cobra.Command {
	// Cobra would otherwise refuse to start from a double click on Windows.
	cobra.MousetrapHelpText = ""
	var options ui.Options
	root := &cobra.Command{
		Use:               "spellcast",
		Short:             "A duel of wizards, fought with hand gestures",
		Long:              "A duel of wizards, fought with hand gestures. With no command, it opens the menu.",
		Version:           cli.Version(release),
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE:              func(cmd *cobra.Command, _ []string) error { return ui.Run(cmd.Context(), options) },
	}
	addWindowFlags(root, &options)
	addSeedFlag(root, &options.Seed)
	theme := newThemeCommand()
	for _, subcommand := range theme.Commands() {
		acceptWildcards(subcommand)
		makeInterruptible(subcommand)
	}
	root.AddCommand(
		newPlayCommand(),
		newHostCommand(),
		newJoinCommand(),
		newServeCommand(),
		newTablesCommand(),
		newBotCommand(),
		newBotsCommand(),
		newArenaCommand(),
		newUploadCommand(),
		newReplayCommand(),
		newRefereeCommand(),
		newAdviseCommand(),
		theme,
		newSoundProbeCommand(),
	)
	return root
}

// newSoundProbeCommand returns the hidden command that a window runs, as a child process, to test the audio device.
func newSoundProbeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    sound.ProbeCommand,
		Hidden: true,
		RunE:   func(*cobra.Command, []string) error { return sound.ProbeDevice() },
	}
}
