package main

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"spellcast/internal/address"
	"spellcast/ui"
)

func newJoin() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join ADDR",
		Short: "Take a seat on a server",
		Long:  "Take a seat on a server. ADDR is host, host:port, :port, [::1]:port, tcp:PORT, tcp6:PORT or local:PATH.",
		Args:  needs("the address of a server", 1, 1),
	}
	options := ui.Options{Seed: rand.Uint64()}
	cmd.Flags().StringVar(&options.Name, "name", "", nameUsage)
	cmd.Flags().BoolVar(&options.Hackfest, "hackfest", false, hackfestUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// An empty address would mean the menu.
		if _, err := address.Parse(args[0]); err != nil {
			return err
		}
		options.Address = args[0]
		return ui.Run(cmd.Context(), options)
	}
	return cmd
}
