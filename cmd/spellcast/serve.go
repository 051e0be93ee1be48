package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/fsutil"
)

// serveSettings has a key of the TOML file for each flag.
type serveSettings struct {
	tableSettings
	Listen      string   `toml:"listen"`
	AwayTime    duration `toml:"away-time"`
	Connections int      `toml:"max-connections"`
	Tables      int      `toml:"max-tables"`
	PerAddress  int      `toml:"max-per-address"`
}

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Hold tables for whoever connects",
		Long:  "Hold a lobby of tables, and seat whoever names none at the next open one, until interrupted.",
		Args:  needs("no arguments; give the address with --listen", 0, 0),
	}
	s := serveSettings{AwayTime: duration{server.DefaultAwayTime}}
	s.addFlags(cmd, "2, or one more than the bots")
	cmd.Flags().StringVar(&s.Listen, "listen", ":"+netaddr.DefaultPort, "`address` to listen on; loopback unless it names a host")
	cmd.Flags().Var(&s.AwayTime, "away-time", "how long an empty seat is kept")
	cmd.Flags().IntVar(&s.Connections, "max-connections", server.DefaultMaxConnections, "the most connections at once")
	cmd.Flags().IntVar(&s.Tables, "max-tables", server.DefaultMaxTables, "the most tables at once")
	cmd.Flags().IntVar(&s.PerAddress, "max-per-address", server.DefaultMaxPerAddress, "the most connections, or tables, for one other machine")
	config := cmd.Flags().String("config", "", "TOML `file` with a key for any of these flags; a flag overrides its key")
	child := childFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *child {
			return local.ServeHosted(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		}
		if *config != "" {
			if err := s.load(*config, cmd.Flags()); err != nil {
				return fmt.Errorf("%s: %w", *config, err)
			}
		}
		return s.serve(cmd)
	}
	return cmd
}

// load takes from a file whatever no flag has set.
func (s *serveSettings) load(path string, flags *pflag.FlagSet) error {
	data, err := fsutil.ReadLimited(path, 64<<10)
	if err != nil {
		return err
	}
	given := *s
	s.Bots, s.Teams, s.Seed = nil, nil, nil // or the file would write through them
	err = fsutil.DecodeTOML(data, s, true)
	overrides := map[string]func(){
		"seats":           func() { s.Seats = given.Seats },
		"bot":             func() { s.Bots = given.Bots },
		"teams":           func() { s.Teams = given.Teams },
		"turn-time":       func() { s.TurnTime = given.TurnTime },
		"turn-limit":      func() { s.TurnLimit = given.TurnLimit },
		"hints":           func() { s.Hints = given.Hints },
		"password":        func() { s.Password = given.Password },
		"seed":            func() { s.Seed = given.Seed },
		"listen":          func() { s.Listen = given.Listen },
		"away-time":       func() { s.AwayTime = given.AwayTime },
		"max-connections": func() { s.Connections = given.Connections },
		"max-tables":      func() { s.Tables = given.Tables },
		"max-per-address": func() { s.PerAddress = given.PerAddress },
	}
	for name, override := range overrides {
		if flags.Changed(name) {
			override()
		}
	}
	return err
}

func (s *serveSettings) serve(cmd *cobra.Command) error {
	house, err := s.terms(cmp.Or(s.Seats, max(2, len(s.Bots)+1)))
	if err != nil {
		return err
	}
	if s.AwayTime.Duration <= 0 || min(s.Connections, s.Tables, s.PerAddress) <= 0 {
		return errors.New("away-time and each max- setting must be more than 0")
	}
	home, err := settingsfile.Home()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	tables, err := server.New(server.Config{
		DefaultTerms: house, Password: s.Password, AwayTime: s.AwayTime.Duration,
		MaxConnections: s.Connections, MaxTables: s.Tables, MaxPerAddress: s.PerAddress,
		Home: home, Bots: local.Bots, NextSeed: local.NewSeeds(s.Seed).Next, Log: log,
	})
	if err != nil {
		return err
	}
	addr, err := netaddr.Parse(s.Listen)
	if err != nil {
		return err
	}
	listener, err := addr.Listen(cmd.Context())
	if err != nil {
		return err
	}
	tables.RestoreTables()
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), local.Listening+netaddr.OfListener(listener).String()) // serving matters more
	tables.Serve(cmd.Context(), listener)
	log.Info("stopped")
	return nil
}
