package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/internal/game/narrate"
	"spellcast/netclient"
)

func newTables() *cobra.Command {
	cmd := &cobra.Command{Use: "tables ADDR", Short: "List a server's tables", Args: needs("the address of a server", 1, 1)}
	password := cmd.Flags().String("password", "", "the server's password")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lobby, err := netclient.List(cmd.Context(), args[0], *password)
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, table := range lobby.Tables {
			fmt.Fprintf(&text, "Table %d: %s (%s)\n", table.ID, narrate.SeatNames(table), strings.Join(narrate.TableFacts(table), ", "))
		}
		if more := lobby.Total - len(lobby.Tables); more > 0 {
			fmt.Fprintf(&text, "And %d more.\n", more)
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), cmp.Or(text.String(), "There are no tables.\n"))
		return err
	}
	return cmd
}
