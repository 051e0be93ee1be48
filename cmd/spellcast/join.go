package main

import (
	"io"

	"github.com/spf13/cobra"

	"spellcast/internal/net/netaddr"
	"spellcast/ui"
)

// newJoinCommand returns "spellcast join", which opens a window on a table of another process.
func newJoinCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join ADDR",
		Short: "Take a seat on a server, or watch",
		Long: "Take a seat on a server, or watch. " +
			"If you have left a duel there under this name, you get that seat back. " +
			"ADDR is host, host:port, :port, [::1]:port, tcp:PORT, tcp6:PORT, local:PATH, or a link in quotes.",
	}
	var options ui.Options
	addJoinFlags(cmd, &options.Join, playerNameUsage)
	cmd.Flags().BoolVar(&options.Join.Watch, "watch", false, "be a spectator")
	addWindowFlags(cmd, &options)
	isChild := addChildFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *isChild {
			return joinAsChild(cmd, options)
		}
		// The arguments are checked here, not through cmd.Args, since a child has none.
		if err := addressArg(cmd, args); err != nil {
			return err
		}
		// The window would take an empty address to mean the menu.
		if _, err := netaddr.Parse(args[0]); err != nil {
			return err
		}
		options.Address = args[0]
		return ui.Run(cmd.Context(), options)
	}
	return cmd
}

// joinAsChild opens a window for the Spellcast that started this process, which sends a handover on standard input.
func joinAsChild(cmd *cobra.Command, options ui.Options) error {
	handover, err := io.ReadAll(cmd.InOrStdin())
	if err != nil {
		return err
	}
	options.Handover = handover
	return ui.Run(cmd.Context(), options)
}
