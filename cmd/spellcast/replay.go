package main

import (
	"github.com/spf13/cobra"

	"spellcast/internal/record"
)

func newReplay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE --text",
		Short: "Tell a saved duel turn by turn",
		Long:  "Tell a saved duel turn by turn. One that is unfinished is told only as a spectator saw it.",
		Args:  needs("the .jsonl record of a duel", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := record.Read(args[0])
			if err != nil {
				return err
			}
			return r.Narrate(cmd.OutOrStdout())
		},
	}
	cmd.Flags().Bool("text", false, "tell it in the terminal")
	_ = cmd.MarkFlagRequired("text") // it fails only for a flag that does not exist
	return cmd
}
