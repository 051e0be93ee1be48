package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// refereeFlags holds the flags of "spellcast referee".
type refereeFlags struct {
	asJSON bool
	seed   uint64
}

// A scriptReporter plays a script with a seed, and writes an account of the duel to w.
type scriptReporter func(w io.Writer, script *duelscript.Script, seed uint64) error

// newRefereeCommand returns "spellcast referee", which plays .duel scripts and checks how they end.
func newRefereeCommand() *cobra.Command {
	var f refereeFlags
	cmd := &cobra.Command{
		Use:   "referee FILE...",
		Short: "Play duel scripts by the rules",
		Long: "Play duel scripts by the rules, and check their expectations.\n" +
			"One file is told turn by turn; several get a line each.",
		Args: cli.MinArgs(1, "one or more .duel files"),
		RunE: f.run,
	}
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print one JSON object for each line of gestures")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "seed for the rolls that a script leaves open")
	acceptWildcards(cmd)
	makeInterruptible(cmd)
	return cmd
}

// run plays every script. A script that fails is reported at once, and does not stop the others.
func (f *refereeFlags) run(cmd *cobra.Command, paths []string) error {
	isSummary := !f.asJSON && len(paths) > 1
	var report scriptReporter
	switch {
	case f.asJSON:
		report = duelscript.WriteJSON
	case isSummary:
		report = duelscript.Summarise
	default:
		report = duelscript.Narrate
	}

	failed := false
	for _, path := range paths {
		if err := playScript(cmd.OutOrStdout(), path, f.seed, report); err != nil {
			failed = true
			cmd.PrintErrln(safetext.Line(err.Error()))
			if isSummary {
				_, _ = fmt.Fprintln(cmd.OutOrStdout(), "FAIL", safetext.Line(path))
			}
		}
	}
	if failed {
		return cli.ErrReported
	}
	return nil
}

// playScript reads the script at path, and has report play it.
func playScript(w io.Writer, path string, seed uint64, report scriptReporter) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, fsutil.UnwrapPath(err))
	}
	defer func() { _ = file.Close() }()
	script, err := duelscript.Read(path, file)
	if err != nil {
		return err
	}
	return report(w, script, seed)
}
