package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/narrate"
	"spellcast/internal/local"
	"spellcast/internal/settings/settingsfile"
	"spellcast/netclient"
)

func newBot() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bot ADDR",
		Short:   "Send a computer player to a server for one duel",
		Example: "  spellcast bot localhost --level archmage\n" + `  spellcast bot localhost --exec "python3 bot.py"`,
		Args:    needs("the address of a server", 1, 1),
	}
	var options netclient.Options
	var moveTime duration
	var seed *uint64
	level := cmd.Flags().String("level", bot.Apprentice.Level, "how well it plays: "+strings.Join(bot.BuiltInIDs(), ", "))
	command := cmd.Flags().String("exec", "", "`command` of a program that plays, in place of a level; it is run with no shell")
	cmd.Flags().Var(&moveTime, "move-time", "the longest that an answer may take (default 1s for a level, and 10s for a program)")
	joinFlags(cmd, &options, "its wizard's name (default its level, with a number if that is in use)")
	seedFlag(cmd, &seed)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		entry, err := bot.ParseLevel(*level)
		if cmd.Flags().Changed("exec") {
			if entry, err = external.NewSpec("Program", *command, ""); err == nil {
				err = entry.Check()
			}
		}
		switch {
		case cmd.Flags().Changed("exec") && cmd.Flags().Changed("level"):
			return errors.New("a bot takes --level or --exec, not both")
		case moveTime.Duration < 0:
			return errors.New("the time for a move is negative")
		case err != nil:
			return err
		}
		player := entry.New(bot.Options{Seed: local.NewSeeds(seed).Next(), MoveTime: moveTime.Duration, Stderr: cmd.ErrOrStderr()})
		view, err := sendBot(cmd.Context(), args[0], entry, options, player)
		tally := player.Close().Summary()
		if err != nil {
			return err
		} else if tally != "" {
			tally = " Answers that became the usual one: " + tally + "."
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), result(view)+tally)
		return err
	}
	return cmd
}

// sendBot finds a name that is not in use, unless the options have one.
func sendBot(ctx context.Context, addr string, entry bot.Spec, options netclient.Options, player bot.Bot) (*duel.View, error) {
	home, _ := settingsfile.Home() // with none, it only cannot come back after a restart
	desktop, named := &local.Machine{Home: home}, options.Name != ""
	if !named {
		options.Name = cmp.Or(desktop.UnfinishedBotName(addr, options.Table, entry.Level), entry.Name)
	}
	view, err := playBot(ctx, desktop, addr, entry.Level, options, player)
	for n := 2; !named && n <= duel.MaxWizards && errors.Is(err, netclient.ErrNameInUse); n++ {
		options.Name = fmt.Sprintf("%s %d", entry.Name, n)
		view, err = playBot(ctx, desktop, addr, entry.Level, options, player)
	}
	return view, err
}

func playBot(ctx context.Context, desktop *local.Machine, addr, level string, options netclient.Options, player bot.Bot) (*duel.View, error) {
	seat, err := desktop.Join(ctx, addr, level, options)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, seat.Client.Close)()
	view, err := local.RunBot(seat.Client, player)
	seat.Close(view, errors.Is(err, local.ErrForfeit))
	return view, err
}

// result says how a duel ended for the view's owner.
func result(view *duel.View) string {
	outcome := "lost"
	if len(view.Winners) == 0 {
		outcome = "drew"
	} else if slices.Contains(view.Winners, view.You) {
		outcome = "won"
	}
	teller := narrate.Narrator{View: view, Label: func(id duel.ID) string { return view.Being(id).Name }}
	return fmt.Sprintf("%s %s after %s. %v",
		view.Being(view.You).Name, outcome, narrate.Count(view.Now().Turn, "turn"), teller.Result(view.Winners))
}
