package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/webdir"
	"spellcast/ui"
)

// linkPrefix begins the line in which "host" prints its table's link.
const linkPrefix = "link "

// hostFlags holds the flags of "spellcast host".
type hostFlags struct {
	table       tableSettings
	window      ui.Options
	windowCount int
	names       []string
	listen      string
	web         netaddr.WebConfig
}

// newHostCommand returns "spellcast host", which starts a table and its windows on this machine.
func newHostCommand() *cobra.Command {
	var f hostFlags
	cmd := &cobra.Command{
		Use:   "host",
		Short: "Start a table, with a window for each player on this desktop",
		Long: "Start a table, with a window for each player on this desktop. Seats that are neither windows nor bots " +
			"are open to others if there is a --listen, a --web or only one window, and otherwise go to apprentices.",
		Args: cli.ExactArgs(0, "no arguments; say how many play here with --windows"),
		RunE: f.run,
	}
	addWindowFlags(cmd, &f.window)
	f.table.addFlags(cmd, "the windows and the bots, and at least 2")
	flags := cmd.Flags()
	flags.IntVar(&f.windowCount, "windows", 1, "players on this desktop")
	flags.StringArrayVar(&f.names, "name", nil,
		"a window's wizard's name; repeat for more (default the one in the settings, then colours)")
	flags.StringVar(&f.listen, "listen", "",
		"`address` to listen on; 0.0.0.0 opens the table to the network (default loopback)")
	cli.AddWebFlags(cmd, &f.web)
	return cmd
}

// run starts the table's server and the other windows as child processes, and then becomes the first seat's window.
func (f *hostFlags) run(cmd *cobra.Command, _ []string) error {
	home, err := settingsfile.Home()
	if err != nil {
		return err
	}
	options, err := f.hostOptions(settingsfile.Peek(home).Name)
	if err != nil {
		return err
	}
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	machine := &local.Machine{
		Home:       home,
		Executable: executable,
		Seeds:      local.NewSeeds(f.table.Seed),
		Override:   local.Override{Theme: f.window.Theme, Mute: f.window.Mute},
	}
	ticket, err := machine.Host(cmd.Context(), options)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), local.ListeningPrefix+ticket.Address)
	if f.web.IsOn() {
		printLink(cmd, ticket.Link)
	}
	f.window.Handover, err = json.Marshal(local.Handover{Ticket: &ticket, Override: machine.Override})
	if err != nil {
		return err
	}
	return ui.Run(cmd.Context(), f.window)
}

// printLink prints the address of a hosted table's page, and the link that invites others to the table.
func printLink(cmd *cobra.Command, link netaddr.Link) {
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), cli.WebPrefix+link.URL)
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), linkPrefix+link.String())
	if _, found := webdir.Find(); !found {
		cmd.PrintErrln("spellcast:", cli.MissingBuildWarning)
	}
}

// hostOptions returns the table that the flags describe. PlayerName is the name in the player's settings.
func (f *hostFlags) hostOptions(playerName string) (local.HostOptions, error) {
	seats := f.table.seatCount(f.windowCount)
	if err := f.validate(seats); err != nil {
		return local.HostOptions{}, err
	}
	table := f.table
	table.Bots = f.botsFor(seats)
	terms, err := table.terms(seats)
	if err != nil {
		return local.HostOptions{}, err
	}
	options := local.HostOptions{
		Terms:        terms,
		Windows:      f.windowNames(playerName),
		Password:     table.Password,
		Listen:       netaddr.Loopback,
		Web:          f.web,
		ExactWebPort: true,
	}
	if f.listen != "" {
		options.ExactPort = true
		options.Listen, err = netaddr.Parse(f.listen)
	}
	return options, err
}

// validate checks that the windows, their names and the bots fit a table of that many seats.
func (f *hostFlags) validate(seats int) error {
	needed := f.windowCount + len(f.table.Bots)
	switch {
	case f.windowCount < 1 || f.windowCount > duel.MaxWizards:
		return fmt.Errorf("there can be 1 to %d windows, not %d", duel.MaxWizards, f.windowCount)
	case len(f.names) > f.windowCount:
		return fmt.Errorf("there are %d names for %d windows", len(f.names), f.windowCount)
	case seats >= 2 && needed > seats: // Making the terms gives a better error for fewer than 2 seats.
		return fmt.Errorf("%d seats are too few for the windows and the bots, which need %d", seats, needed)
	}
	for i, name := range f.names {
		if strings.TrimSpace(name) == "" {
			return fmt.Errorf("the name of window %d is empty", i+1)
		}
	}
	return nil
}

// botsFor returns the bots for a table of that many seats. Several windows with no --listen or --web mean that nobody
// else is expected, so in that case an apprentice takes each spare seat.
func (f *hostFlags) botsFor(seats int) []string {
	bots := slices.Clone(f.table.Bots)
	if f.listen == "" && !f.web.IsOn() && f.windowCount > 1 {
		for f.windowCount+len(bots) < min(seats, duel.MaxWizards) {
			bots = append(bots, bot.Apprentice.Level)
		}
	}
	return bots
}

// windowNames returns a wizard's name for each window. If there is no --name, the first window has playerName.
// Any other window that lacks a name is named after its seat's colour.
func (f *hostFlags) windowNames(playerName string) []string {
	names := slices.Clone(f.names)
	if len(names) == 0 {
		names = []string{playerName}
	}
	for seat := len(names); seat < f.windowCount; seat++ {
		names = append(names, safetext.UniqueName(local.DefaultNames[seat], names))
	}
	return names
}
