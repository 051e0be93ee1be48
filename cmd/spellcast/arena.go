package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/local"
)

func newArena() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "arena BOT BOT...",
		Short: "Play bots against each other, and rate them",
		Long: "Play every pair of bots against each other, on all cores, and rate them. A bot is NAME=COMMAND or a level: " +
			strings.Join(bot.BuiltInIDs(), ", ") + ", or archmage:N to look at exactly N positions for each move.",
		Example: `  spellcast arena adept "Mine=python3 bot.py" --games 200 --out results`,
		Args:    needs("two bots or more, each a level or NAME=COMMAND", 2, math.MaxInt),
	}
	var t tournament.Tournament
	var seed *uint64
	moveTime := duration{100 * time.Millisecond}
	cmd.Flags().IntVar(&t.Games, "games", 100, "games for each pair, with seats swapped by turns")
	cmd.Flags().Var(&moveTime, "move-time", "the longest that an answer may take")
	out := cmd.Flags().String("out", "", "`folder` for results.json, index.html and every duel's record")
	seedFlag(cmd, &seed)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		t.MoveTime, t.Seed = moveTime.Duration, local.NewSeeds(seed).Next()
		for _, text := range args {
			entry, err := external.ParseBot(text, "")
			if err != nil {
				return err
			}
			t.Bots = append(t.Bots, entry)
		}
		if err = t.Validate(); err == nil && *out != "" {
			t.Site, err = tournament.NewSite(*out)
		}
		if err != nil {
			return err
		}
		played, done := progress(cmd.ErrOrStderr(), t.Total())
		results, err := t.Run(cmd.Context(), played)
		done()
		text := results.String()
		if errors.Is(err, context.Canceled) {
			err = errors.New("the arena was interrupted")
		} else if err != nil {
			t.Site = nil
		}
		if t.Site != nil {
			text += fmt.Sprintf("\nEvery duel is told in %s\n", t.Site.Index())
		}
		_, _ = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}

// progress shows a bar in a terminal, and elsewhere a line for each tenth.
func progress(w io.Writer, total int) (step, done func()) {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Duels"),
			progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true), progressbar.OptionThrottle(100*time.Millisecond))
		return func() { _ = bar.Add(1) }, func() { _ = bar.Clear() }
	}
	played := 0
	return func() {
		if played++; played*10/total > (played-1)*10/total {
			_, _ = fmt.Fprintf(w, "%d of %d duels\n", played, total)
		}
	}, func() {}
}
