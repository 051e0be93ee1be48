package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/advice"
	"spellcast/internal/solo/replay/replayfile"
)

// maxEffort is the most positions that "spellcast advise" will search. Their tree takes a few gigabytes.
const maxEffort = 500_000

// adviseFlags holds the flags of "spellcast advise".
type adviseFlags struct {
	name   string
	plan   string
	effort int
	asJSON bool
}

// newAdviseCommand returns "spellcast advise", which prints the advice that the window would give in a position.
func newAdviseCommand() *cobra.Command {
	var f adviseFlags
	cmd := &cobra.Command{
		Use:   "advise FILE --as NAME",
		Short: "Advise a wizard on the position at the end of a script or a saved duel",
		Long: "Print the threats, the forecast and the archmage's moves for the position at the end of a .duel\n" +
			"script or a saved duel. The advice uses only what the wizard has seen.",
		Example: "  spellcast advise opening.duel --as Ann\n  spellcast advise saved.jsonl --as Ann --plan SW --json",
		Args:    cli.ExactArgs(1, "a .duel script, or the .jsonl record of a duel"),
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.name, "as", "", "`name` of the wizard to advise")
	flags.StringVar(&f.plan, "plan", "--", "the `gestures` to forecast, left hand first, such as SW or P-")
	flags.IntVar(&f.effort, "effort", bot.ArchmagePositions, "`number` of positions to search")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	acceptWildcards(cmd)
	makeInterruptible(cmd)
	return cmd
}

// run prints the advice for the duel that the argument names.
func (f *adviseFlags) run(cmd *cobra.Command, args []string) error {
	planned, err := parsePlan(f.plan)
	if err != nil {
		return err
	}
	if f.effort < 1 || f.effort > maxEffort {
		return fmt.Errorf("--effort must be from 1 to %d positions, not %d", maxEffort, f.effort)
	}
	view, err := f.loadView(args[0])
	if err != nil {
		return err
	}
	report, err := advice.NewReport(cmd.Context(), view, planned, f.effort)
	switch {
	case err != nil:
		return err
	case cmd.Context().Err() != nil: // The search was cut short.
		return errInterrupted
	case f.asJSON:
		return report.WriteJSON(cmd.OutOrStdout())
	default:
		return report.WriteText(cmd.OutOrStdout())
	}
}

// loadView returns what the wizard of --as knows at the end of the duel at path.
func (f *adviseFlags) loadView(path string) (*duel.View, error) {
	if f.name == "" {
		return nil, errors.New("advise needs --as, with the name of a wizard")
	}
	saved, err := replayfile.Open(path, 0)
	if err != nil {
		return nil, err
	}
	wizard, err := saved.WizardNamed(f.name)
	if err != nil {
		return nil, err
	}
	return saved.LastView(wizard)
}

// planCleaner drops what people put between two gestures, and accepts the other sign for a stab.
var planCleaner = strings.NewReplacer(" ", "", ",", "", "/", "", ">", "K")

// parsePlan parses the letters of the left hand's gesture and the right's, in any letter case.
func parsePlan(text string) (duel.Gestures, error) {
	var gestures []duel.Gesture
	for _, letter := range planCleaner.Replace(text) {
		var gesture duel.Gesture
		if err := gesture.UnmarshalText([]byte(string(letter))); err != nil || gesture == duel.Unseen {
			return duel.Gestures{}, fmt.Errorf("%q in --plan is not a gesture: use F, P, S, W, D, C, K or -", letter)
		}
		gestures = append(gestures, gesture)
	}
	if len(gestures) != 2 {
		return duel.Gestures{}, fmt.Errorf("--plan takes one gesture for each hand, such as SW, P- or CC, not %q", text)
	}
	return duel.Gestures{Left: gestures[0], Right: gestures[1]}, nil
}
