package main

import (
	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/ui"
)

// newPlayCommand returns "spellcast play", which opens a window on a new duel against bots.
func newPlayCommand() *cobra.Command {
	var options ui.Options
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Go straight into a duel against the computer",
		Args:  cli.ExactArgs(0, "no arguments; name opponents with --bot"),
		RunE:  func(cmd *cobra.Command, _ []string) error { return ui.Run(cmd.Context(), options) },
	}
	cmd.Flags().StringArrayVar(&options.Bots, "bot", []string{"apprentice"}, "a `bot` to play against: "+botUsage)
	cmd.Flags().StringVar(&options.Join.Name, "name", "", playerNameUsage)
	addRulesFlag(cmd, &options.Rules)
	addWindowFlags(cmd, &options)
	addSeedFlag(cmd, &options.Seed)
	return cmd
}
