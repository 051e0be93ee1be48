package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/host"
	"spellcast/internal/settings"
	"spellcast/internal/telling"
	"spellcast/netclient"
)

func newBot() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot ADDR",
		Short: "Send a computer player to a server for one duel",
		Args:  needs("the address of a server", 1, 1),
	}
	var options netclient.Options
	levelName := cmd.Flags().String("level", "apprentice", "how well it plays")
	joinFlags(cmd, &options, "its wizard's name (default its level, with a number if that is in use)")
	var seed *uint64
	seedFlag(cmd, &seed)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		level, err := bot.ParseLevel(*levelName)
		if err != nil {
			return err
		}
		home, _ := settings.Home() // with none, it only cannot come back after a restart
		desktop, player := &host.Desktop{Home: home}, level.New(host.NewDice(seed).Next())
		play := func() (*duel.View, error) { return playBot(cmd.Context(), desktop, args[0], level, options, player) }
		named := cmd.Flags().Changed("name")
		if !named {
			options.Name = cmp.Or(desktop.NameLeft(args[0], options.Table, level.ID()), level.Name)
		}
		view, err := play()
		for n := 2; !named && n <= duel.MaxWizards && errors.Is(err, netclient.ErrNameInUse); n++ {
			options.Name = fmt.Sprintf("%s %d", level.Name, n)
			view, err = play()
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), result(view))
		return err
	}
	return cmd
}

func playBot(ctx context.Context, desktop *host.Desktop, addr string, level bot.Level, options netclient.Options, player bot.Bot) (*duel.View, error) {
	seat, err := desktop.Join(ctx, addr, level.ID(), options)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, seat.Client.Close)()
	view, err := host.Play(seat.Client, player)
	seat.Close(view, false)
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
	teller := telling.Teller{View: view, Label: func(id duel.ID) string { return view.Being(id).Name }}
	return fmt.Sprintf("%s %s after %s. %v",
		view.Being(view.You).Name, outcome, telling.Count(view.Now().Turn, "turn"), teller.Result(view.Winners))
}
