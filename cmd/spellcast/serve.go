package main

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"spellcast/internal/address"
	"spellcast/internal/host"
	"spellcast/internal/server"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Referee duels for whoever connects",
		Long:  "Seat whoever connects at the next open table, and referee their duels, until interrupted.",
		Args:  needs("no arguments; give the address with --listen", 0, 0),
	}
	var config server.Config
	listen := cmd.Flags().String("listen", ":"+address.DefaultPort, "`address` to listen on; loopback unless it names a host")
	cmd.Flags().IntVar(&config.Seats, "seats", 0, "wizards at each table, bots included (default 2, or one more than the bots)")
	cmd.Flags().DurationVar(&config.TurnTime, "turn-time", 0, "time for each turn's gestures, such as 60s (default no clock)")
	levels, seed := botsFlag(cmd, "`level` of a bot to seat at each table; repeat for more"), seedFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("seats") {
			config.Seats = max(2, len(*levels)+1)
		}
		config.Bots, config.Seed = host.Bots(*levels), seed()
		config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
		s, err := server.New(config)
		if err != nil {
			return err
		}
		addr, err := address.Parse(*listen)
		if err != nil {
			return err
		}
		listener, err := addr.Listen(cmd.Context())
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(cmd.OutOrStdout(), "listening on", address.Of(listener)) // serving matters more
		s.Serve(cmd.Context(), listener)
		return nil
	}
	return cmd
}
