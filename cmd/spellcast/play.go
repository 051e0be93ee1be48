package main

import (
	"github.com/spf13/cobra"

	"spellcast/ui"
)

const nameUsage = "your wizard's name (default the one in the settings)"

func newPlay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Go straight into a duel against the computer",
		Args:  needs("no arguments; name opponents with --bot", 0, 0),
	}
	var options ui.Options
	cmd.Flags().StringArrayVar(&options.Bots, "bot", []string{"apprentice"}, "a `bot` to play against: "+botUsage)
	cmd.Flags().StringVar(&options.Join.Name, "name", "", nameUsage)
	windowFlags(cmd, &options)
	seedFlag(cmd, &options.Seed)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return ui.Run(cmd.Context(), options) }
	return cmd
}
