package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"spellcast/internal/solo/replay/replayfile"
	"spellcast/ui"
)

func newReplay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch a saved duel or a script, or tell it turn by turn",
		Long: "Open a saved duel or a .duel script in the window, to step through it, review it or play on from any turn.\n" +
			"One that is unfinished keeps its secrets.",
		Example: "  spellcast replay saved.jsonl\n  spellcast replay saved.jsonl --script > saved.duel",
		Args:    needs("the .jsonl record of a duel, or a .duel script", 1, 1),
	}
	var options ui.Options
	asText := cmd.Flags().Bool("text", false, "tell it in the terminal")
	asScript := cmd.Flags().Bool("script", false, "print it as a .duel script")
	windowFlags(cmd, &options)
	seedFlag(cmd, &options.Seed)
	cmd.Flag("seed").Usage = "`number` that settles a script's open rolls (default 0), and the dice of duels played on (default random)"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.Replay = args[0]; args[0] == "" {
			return errors.New("the name of the file is empty")
		}
		switch {
		case *asText && *asScript:
			return errors.New("a replay takes --text or --script, not both")
		case !*asText && !*asScript:
			return ui.Run(cmd.Context(), options)
		}
		d, err := replayfile.Open(args[0], *cmp.Or(options.Seed, new(uint64)))
		if err != nil {
			return err
		} else if *asText {
			return d.Narrate(cmd.OutOrStdout())
		}
		text, err := d.Script()
		if err == nil {
			_, err = cmd.OutOrStdout().Write(text)
		}
		return err
	}
	return cmd
}
