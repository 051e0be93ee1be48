package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/internal/game/narrate"
	"spellcast/netclient"
)

// newTablesCommand returns "spellcast tables", which prints a server's lobby.
func newTablesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "tables ADDR", Short: "List a server's tables", Args: addressArg}
	password := cmd.Flags().String("password", "", "the server's password")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lobby, err := netclient.List(cmd.Context(), args[0], *password)
		if cmd.Context().Err() != nil {
			return errInterrupted
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), formatLobby(lobby))
		return err
	}
	return cmd
}

// formatLobby returns a line for each table that the server has listed, and a count of any that it has left out.
func formatLobby(lobby netclient.Lobby) string {
	var text strings.Builder
	for _, table := range lobby.Tables {
		facts := strings.Join(narrate.TableFacts(table), ", ")
		fmt.Fprintf(&text, "Table %d: %s (%s)\n", table.ID, narrate.SeatNames(table), facts)
	}
	if unlisted := lobby.Total - len(lobby.Tables); unlisted > 0 {
		fmt.Fprintf(&text, "And %d more.\n", unlisted)
	}
	if text.Len() == 0 {
		return "There are no tables.\n"
	}
	return text.String()
}
