package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"spellcast/internal/game/duelscript"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

func newReferee() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "referee FILE...",
		Short: "Play duel scripts by the rules",
		Long: "Play duel scripts by the rules, and check their expectations.\n" +
			"One file is told turn by turn; several get a line each.",
		Args: needs("one or more .duel files", 1, math.MaxInt),
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object for each line of gestures")
	seed := cmd.Flags().Uint64("seed", 0, "seed for the rolls that a script leaves open")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		report := duelscript.Summarise
		if *asJSON {
			report = duelscript.WriteJSON
		} else if len(paths) == 1 {
			report = duelscript.Narrate
		}
		var result error
		for _, file := range paths {
			if err := referee(cmd.OutOrStdout(), file, *seed, report); err != nil {
				cmd.PrintErrln(safetext.Line(err.Error()))
				if !*asJSON && len(paths) > 1 {
					_, _ = fmt.Fprintln(cmd.OutOrStdout(), "FAIL", safetext.Line(file))
				}
				result = errReported
			}
			if cmd.Context().Err() != nil {
				return errors.New("interrupted")
			}
		}
		return result
	}
	return cmd
}

func referee(w io.Writer, file string, seed uint64, report func(io.Writer, *duelscript.Script, uint64) error) error {
	f, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("%s: %w", file, fsutil.UnwrapPath(err))
	}
	defer func() { _ = f.Close() }()
	s, err := duelscript.Read(file, f)
	if err != nil {
		return err
	}
	return report(w, s, seed)
}
