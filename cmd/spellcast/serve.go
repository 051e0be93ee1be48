package main

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/net/web"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/webdir"
)

// serveSettings holds the settings of "spellcast serve". Each has a flag, and a key in the file that --config names.
type serveSettings struct {
	tableSettings
	netaddr.WebConfig
	Listen         string   `toml:"listen"`
	Announce       bool     `toml:"announce"`
	AwayTime       duration `toml:"away-time"`
	MaxConnections int      `toml:"max-connections"`
	MaxTables      int      `toml:"max-tables"`
	MaxPerAddress  int      `toml:"max-per-address"`
}

// newServeCommand returns "spellcast serve", which runs a lobby, or as a child process one hosted table.
func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Hold tables for whoever connects",
		Long:  "Hold a lobby of tables, and seat whoever names none at the next open one, until interrupted.",
		Args:  cli.ExactArgs(0, "no arguments; give the address with --listen"),
	}
	s := serveSettings{AwayTime: duration{Duration: server.DefaultAwayTime}}
	s.addFlags(cmd, "2, or one more than the bots")
	flags := cmd.Flags()
	flags.StringVar(&s.Listen, "listen", ":"+netaddr.DefaultPort,
		"`address` to listen on; loopback unless it names a host")
	flags.BoolVar(&s.Announce, "announce", true,
		"appear among the tables nearby, if listening on a private network")
	flags.Var(&s.AwayTime, "away-time", "how long an empty seat is kept")
	flags.IntVar(&s.MaxConnections, "max-connections", server.DefaultMaxConnections, "the most connections at once")
	flags.IntVar(&s.MaxTables, "max-tables", server.DefaultMaxTables, "the most tables at once")
	flags.IntVar(&s.MaxPerAddress, "max-per-address", server.DefaultMaxPerAddress,
		"the most connections, or tables, for one other machine")
	cli.AddWebFlags(cmd, &s.WebConfig)
	configPath := flags.String("config", "", "TOML `file` with a key for any of these flags; a flag overrides its key")
	isChild := addChildFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *isChild {
			return local.ServeHosted(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		}
		if *configPath != "" {
			if err := s.loadConfig(*configPath, cmd.Flags()); err != nil {
				return fmt.Errorf("%s: %w", *configPath, err)
			}
		}
		return s.serve(cmd)
	}
	return cmd
}

// loadConfig reads the settings in a TOML file, except those that a flag has set.
func (s *serveSettings) loadConfig(path string, flags *pflag.FlagSet) error {
	data, err := fsutil.ReadLimited(path, cli.MaxConfigSize)
	if err != nil {
		return err
	}
	fromFlags := *s
	// The copy shares these fields' memory, which the decoder would write over.
	s.Bots = nil
	s.Teams = nil
	s.Seed = nil
	if err := fsutil.DecodeTOML(data, s, true); err != nil {
		return err
	}
	restorers := map[string]func(){
		"seats":           func() { s.Seats = fromFlags.Seats },
		"bot":             func() { s.Bots = fromFlags.Bots },
		"teams":           func() { s.Teams = fromFlags.Teams },
		"turn-time":       func() { s.TurnTime = fromFlags.TurnTime },
		"turn-limit":      func() { s.TurnLimit = fromFlags.TurnLimit },
		"rules":           func() { s.Rules = fromFlags.Rules },
		"hints":           func() { s.Hints = fromFlags.Hints },
		"password":        func() { s.Password = fromFlags.Password },
		"seed":            func() { s.Seed = fromFlags.Seed },
		"listen":          func() { s.Listen = fromFlags.Listen },
		"announce":        func() { s.Announce = fromFlags.Announce },
		"web":             func() { s.Address = fromFlags.Address },
		"web-url":         func() { s.PublicURL = fromFlags.PublicURL },
		"trust-proxy":     func() { s.TrustProxy = fromFlags.TrustProxy },
		"tls-cert":        func() { s.CertFile = fromFlags.CertFile },
		"tls-key":         func() { s.KeyFile = fromFlags.KeyFile },
		"away-time":       func() { s.AwayTime = fromFlags.AwayTime },
		"max-connections": func() { s.MaxConnections = fromFlags.MaxConnections },
		"max-tables":      func() { s.MaxTables = fromFlags.MaxTables },
		"max-per-address": func() { s.MaxPerAddress = fromFlags.MaxPerAddress },
	}
	for name, restore := range restorers {
		if flags.Changed(name) {
			restore()
		}
	}
	return nil
}

// serve reopens any tables that an earlier server left, prints the addresses, and serves until it is interrupted.
func (s *serveSettings) serve(cmd *cobra.Command) error {
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	srv, err := s.newServer(log)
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
	var site *web.Server
	if s.IsOn() {
		site, err = web.Listen(cmd.Context(), s.WebConfig, true)
		if err != nil {
			_ = listener.Close()
			return err
		}
		defer site.Close()
	}
	srv.RestoreTables()
	// A failure to print is no reason not to serve.
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), local.ListeningPrefix+netaddr.OfListener(listener).String())
	if site != nil {
		startWeb(cmd, site, srv, log)
	}
	if s.Announce {
		go announceLobby(cmd.Context(), srv, listener)
	}
	srv.Serve(cmd.Context(), listener)
	log.Info("stopped")
	return nil
}

// startWeb has a site hand its WebSockets to the server, and prints the address of its page.
func startWeb(cmd *cobra.Command, site *web.Server, srv *server.Server, log *slog.Logger) {
	srv.SetWebURL(site.URL())
	site.Start(cmd.Context(), srv.Accept, log)
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), cli.WebPrefix+site.URL())
	log.Info("serving the web", "address", site.Config().Address)
	if _, found := webdir.Find(); !found {
		log.Warn(cli.MissingBuildWarning)
	}
}

// newServer checks the settings, and returns a server that has them.
func (s *serveSettings) newServer(log *slog.Logger) (*server.Server, error) {
	terms, err := s.terms(s.seatCount(1))
	if err != nil {
		return nil, err
	}
	if s.AwayTime.Duration <= 0 || s.MaxConnections <= 0 || s.MaxTables <= 0 || s.MaxPerAddress <= 0 {
		return nil, errors.New("away-time and each max- setting must be more than 0")
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	home, err := settingsfile.Home()
	if err != nil {
		return nil, err
	}
	return server.New(server.Config{
		DefaultTerms:   terms,
		Password:       s.Password,
		AwayTime:       s.AwayTime.Duration,
		MaxConnections: s.MaxConnections,
		MaxTables:      s.MaxTables,
		MaxPerAddress:  s.MaxPerAddress,
		Home:           home,
		Bots:           local.BotProvider,
		NextSeed:       local.NewSeeds(s.Seed).Next,
		Log:            log,
	})
}
