package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/safetext"
	"spellcast/ui"
)

type hostSettings struct {
	tableSettings
	windows int
	names   []string
	listen  string
}

func newHost() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "host",
		Short: "Start a table, with a window for each player on this desktop",
		Long: "Start a table, with a window for each player on this desktop. Seats that are neither windows nor bots " +
			"are open to others if there is a --listen or only one window, and are otherwise given to apprentices.",
		Args: needs("no arguments; say how many play here with --windows", 0, 0),
	}
	var s hostSettings
	var options ui.Options
	windowFlags(cmd, &options)
	s.addFlags(cmd, "the windows and the bots, and at least 2")
	cmd.Flags().IntVar(&s.windows, "windows", 1, "players on this desktop")
	cmd.Flags().StringArrayVar(&s.names, "name", nil, "a window's wizard's name; repeat for more (default the one in the settings, then colours)")
	cmd.Flags().StringVar(&s.listen, "listen", "", "`address` to listen on; 0.0.0.0 opens the table to the network (default loopback)")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		home, err := settingsfile.Home()
		if err != nil {
			return err
		}
		hosting, err := s.hosting(settingsfile.Peek(home).Name)
		if err != nil {
			return err
		}
		program, err := os.Executable()
		if err != nil {
			return err
		}
		desktop := &local.Machine{Home: home, Executable: program, Seeds: local.NewSeeds(s.Seed), Override: local.Override{Theme: options.Theme, Mute: options.Mute}}
		ticket, err := desktop.Host(cmd.Context(), hosting)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(cmd.OutOrStdout(), local.Listening+ticket.Address)
		if options.Handover, err = json.Marshal(local.Handover{Ticket: &ticket, Override: desktop.Override}); err != nil {
			return err
		}
		return ui.Run(cmd.Context(), options)
	}
	return cmd
}

func (s *hostSettings) hosting(ownName string) (h local.HostOptions, err error) {
	seats := cmp.Or(s.Seats, max(2, s.windows+len(s.Bots)))
	switch {
	case s.windows < 1 || s.windows > duel.MaxWizards:
		return h, fmt.Errorf("there can be 1 to %d windows, not %d", duel.MaxWizards, s.windows)
	case len(s.names) > s.windows:
		return h, fmt.Errorf("there are %d names for %d windows", len(s.names), s.windows)
	case seats >= 2 && s.windows+len(s.Bots) > seats:
		return h, fmt.Errorf("%d seats are too few for the windows and the bots, which need %d", seats, s.windows+len(s.Bots))
	}
	for s.listen == "" && s.windows > 1 && s.windows+len(s.Bots) < min(seats, duel.MaxWizards) {
		s.Bots = append(s.Bots, bot.Apprentice.Level)
	}
	h = local.HostOptions{Password: s.Password, Windows: s.names, Listen: netaddr.Loopback, ExactPort: s.listen != ""}
	for i, name := range h.Windows {
		if strings.TrimSpace(name) == "" {
			return h, fmt.Errorf("the name of window %d is empty", i+1)
		}
	}
	if len(h.Windows) == 0 {
		h.Windows = []string{ownName}
	}
	for len(h.Windows) < s.windows {
		h.Windows = append(h.Windows, safetext.UniqueName(local.DefaultNames[len(h.Windows)], h.Windows))
	}
	if h.Terms, err = s.terms(seats); err == nil && h.ExactPort {
		h.Listen, err = netaddr.Parse(s.listen)
	}
	return h, err
}
