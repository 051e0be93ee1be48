package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"spellcast/cmd/internal/cli"
	"spellcast/duel"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/rules"
	"spellcast/internal/local"
)

// arenaFlags holds the flags of "spellcast arena".
type arenaFlags struct {
	games     int
	turnLimit int
	moveTime  duration
	rules     duel.Rules
	outDir    string
	seed      *uint64
}

// newArenaCommand returns "spellcast arena", which runs a tournament between bots.
func newArenaCommand() *cobra.Command {
	f := arenaFlags{moveTime: duration{Duration: 100 * time.Millisecond}}
	cmd := &cobra.Command{
		Use:   "arena BOT BOT...",
		Short: "Play bots against each other, and rate them",
		Long: "Play every pair of bots against each other, on all cores, and rate them. " +
			`A bot is NAME=COMMAND, NAME=FILE.wasm, a level that "spellcast bots" lists, ` +
			"or archmage:N to look at exactly N positions for each move.",
		Example: `  spellcast arena adept "Mine=python3 bot.py" --games 200 --out results`,
		Args:    cli.MinArgs(2, "two bots or more, each a level or NAME=COMMAND"),
		RunE:    f.run,
	}
	cmd.Flags().IntVar(&f.games, "games", 100,
		fmt.Sprintf("games for each pair, up to %d, with seats swapped by turns", tournament.MaxGames))
	cmd.Flags().IntVar(&f.turnLimit, "turn-limit", rules.DefaultLimit,
		fmt.Sprintf("the turn after which a duel is drawn, up to %d", tournament.MaxTurnLimit))
	cmd.Flags().Var(&f.moveTime, "move-time", "the longest that an answer may take")
	cmd.Flags().StringVar(&f.outDir, "out", "", "`folder` for results.json, index.html and every duel's record")
	addRulesFlag(cmd, &f.rules)
	addSeedFlag(cmd, &f.seed)
	return cmd
}

// run plays a tournament, and prints its results. If it is interrupted or fails, it prints the results so far.
func (f *arenaFlags) run(cmd *cobra.Command, bots []string) error {
	t, err := f.newTournament(bots)
	if err != nil {
		return err
	}
	advance, finish := newProgress(cmd.ErrOrStderr(), t.DuelCount())
	results, err := t.Run(cmd.Context(), advance)
	finish()

	interrupted := errors.Is(err, context.Canceled)
	text := results.String()
	if t.Site != nil && (err == nil || interrupted) {
		text += fmt.Sprintf("\nEvery duel is told in %s\n", t.Site.Index())
	}
	_, _ = io.WriteString(cmd.OutOrStdout(), text)
	if interrupted {
		return errors.New("the arena was interrupted")
	}
	return err
}

// newTournament returns a valid tournament between the bots, each of which is a level or NAME=COMMAND.
func (f *arenaFlags) newTournament(bots []string) (*tournament.Tournament, error) {
	if f.turnLimit < 1 || f.turnLimit > tournament.MaxTurnLimit {
		return nil, fmt.Errorf("the turn limit must be from 1 to %d, not %d", tournament.MaxTurnLimit, f.turnLimit)
	}
	t := &tournament.Tournament{
		Games:     f.games,
		TurnLimit: f.turnLimit,
		Rules:     f.rules,
		MoveTime:  f.moveTime.Duration,
		Seed:      local.NewSeeds(f.seed).Next(),
	}
	for _, text := range bots {
		spec, err := external.ParseBot(text, "")
		if err != nil {
			return nil, err
		}
		t.Bots = append(t.Bots, spec)
	}
	if err := t.Validate(); err != nil {
		return nil, err
	}
	if f.outDir != "" {
		site, err := tournament.NewSite(f.outDir)
		if err != nil {
			return nil, err
		}
		t.Site = site
	}
	return t, nil
}

// newProgress shows on w how many duels of the total have been played: as a bar if w is a terminal, and otherwise as a
// line for each tenth. The caller calls advance after each duel, and finish at the end.
func newProgress(w io.Writer, total int) (advance, finish func()) {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(total,
			progressbar.OptionSetWriter(w),
			progressbar.OptionSetDescription("Duels"),
			progressbar.OptionShowCount(),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond),
		)
		advance = func() { _ = bar.Add(1) }
		finish = func() { _ = bar.Clear() }
		return advance, finish
	}
	played := 0
	advance = func() {
		tenthsBefore := played * 10 / total
		played++
		if played*10/total > tenthsBefore {
			_, _ = fmt.Fprintf(w, "%d of %d duels\n", played, total)
		}
	}
	return advance, func() {}
}
