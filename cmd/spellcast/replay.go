package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/ui"
)

// replayFlags holds the flags of "spellcast replay".
type replayFlags struct {
	asText   bool
	asScript bool
	window   ui.Options
}

// newReplayCommand returns "spellcast replay", which shows, narrates or exports a saved duel.
func newReplayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch a saved duel or a script, or tell it turn by turn",
		Long: "Open a saved duel or a .duel script in the window, " +
			"to step through it, review it or play on from any turn.\n" +
			"One that is unfinished keeps its secrets.",
		Example: "  spellcast replay saved.jsonl\n  spellcast replay saved.jsonl --script > saved.duel",
		Args:    cli.ExactArgs(1, "the .jsonl record of a duel, or a .duel script"),
		RunE:    f.run,
	}
	cmd.Flags().BoolVar(&f.asText, "text", false, "tell it in the terminal")
	cmd.Flags().BoolVar(&f.asScript, "script", false, "print it as a .duel script")
	addWindowFlags(cmd, &f.window)
	addSeedFlag(cmd, &f.window.Seed)
	cmd.Flag("seed").Usage = "`number` that settles a script's open rolls (default 0), " +
		"and the dice of duels played on (default random)"
	acceptWildcards(cmd)
	return cmd
}

// run prints the duel that the argument names, or opens it in a window.
func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	path := args[0]
	switch {
	case path == "": // The window would take that to mean the menu.
		return errors.New("the name of the file is empty")
	case f.asText && f.asScript:
		return errors.New("a replay takes --text or --script, not both")
	case f.asText || f.asScript:
		return untilInterrupted(cmd.Context(), func() error { return f.print(cmd.OutOrStdout(), path) })
	default:
		f.window.Replay = path
		return ui.Run(cmd.Context(), f.window)
	}
}

// print writes the duel at path to w, as a transcript or as a script.
func (f *replayFlags) print(w io.Writer, path string) error {
	var seed uint64
	if f.window.Seed != nil {
		seed = *f.window.Seed
	}
	saved, err := replayfile.Open(path, seed)
	if err != nil {
		return err
	}
	if f.asText {
		return saved.Narrate(w)
	}
	script, err := saved.ExportScript()
	if err != nil {
		return err
	}
	_, err = w.Write(script)
	return err
}
