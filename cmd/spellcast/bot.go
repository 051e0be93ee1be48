package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/host"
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
	cmd.Flags().StringVar(&options.Name, "name", "", "its wizard's name (default its level, with a number if that is in use)")
	cmd.Flags().BoolVar(&options.Hackfest, "hackfest", false, hackfestUsage)
	seed := seedFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		level, err := bot.ParseLevel(*levelName)
		if err != nil {
			return err
		}
		named := cmd.Flags().Changed("name")
		if !named {
			options.Name = level.Name
		}
		view, err := playBot(cmd.Context(), args[0], options, level.New(seed()))
		for n := 2; !named && n <= duel.MaxWizards && errors.Is(err, netclient.ErrNameInUse); n++ {
			options.Name = fmt.Sprintf("%s %d", level.Name, n)
			view, err = playBot(cmd.Context(), args[0], options, level.New(seed()))
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), result(view))
		return err
	}
	return cmd
}

func playBot(ctx context.Context, addr string, options netclient.Options, player bot.Bot) (*duel.View, error) {
	client, err := netclient.Dial(ctx, addr, options)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	defer context.AfterFunc(ctx, client.Close)()
	return host.Play(client, player)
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
