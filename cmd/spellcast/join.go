package main

import (
	"io"

	"github.com/spf13/cobra"

	"spellcast/internal/net/netaddr"
	"spellcast/ui"
)

func newJoin() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join ADDR",
		Short: "Take a seat on a server, or watch",
		Long: "Take a seat on a server, or watch. If you have left a duel there under this name, you get that seat back. " +
			"ADDR is host, host:port, :port, [::1]:port, tcp:PORT, tcp6:PORT or local:PATH.",
	}
	var options ui.Options
	joinFlags(cmd, &options.Join, nameUsage)
	cmd.Flags().BoolVar(&options.Join.Watch, "watch", false, "be a spectator")
	windowFlags(cmd, &options)
	child := childFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *child {
			options.Handover, err = io.ReadAll(cmd.InOrStdin())
		} else if err = needs("the address of a server", 1, 1)(cmd, args); err == nil {
			options.Address = args[0]
			_, err = netaddr.Parse(args[0]) // an empty one would mean the menu
		}
		if err != nil {
			return err
		}
		return ui.Run(cmd.Context(), options)
	}
	return cmd
}
