package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"spellcast/internal/bot"
)

// newBotsCommand returns "spellcast bots", which lists the built-in bots.
func newBotsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "bots", Short: "List the built-in bots, the weakest first", Args: cobra.NoArgs}
	asJSON := cmd.Flags().Bool("json", false, "print the list as one JSON array")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *asJSON {
			return printBotsJSON(cmd.OutOrStdout())
		}
		return printBotsTable(cmd.OutOrStdout())
	}
	return cmd
}

// A listedBot is an element of the array that "spellcast bots --json" prints.
type listedBot struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Rating      int    `json:"rating"`
	Campaign    bool   `json:"campaign"`
	Stop        int    `json:"stop,omitzero"`
	Description string `json:"description,omitzero"`
}

func printBotsJSON(out io.Writer) error {
	var list []listedBot
	for _, spec := range bot.All() {
		list = append(list, listedBot{
			ID:          spec.Level,
			Name:        spec.Name,
			Rating:      spec.Rating,
			Campaign:    spec.Stop > 0,
			Stop:        spec.Stop,
			Description: spec.Description,
		})
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(list)
}

func printBotsTable(out io.Writer) error {
	const columnGap = 2
	table := tabwriter.NewWriter(out, 0, 0, columnGap, ' ', 0)
	_, _ = fmt.Fprintln(table, "Id\tName\tRating\tCampaign\tHow it plays") // Flush reports any error.
	for _, spec := range bot.All() {
		stop := "no"
		if spec.Stop > 0 {
			stop = "stop " + strconv.Itoa(spec.Stop)
		}
		description := cmp.Or(spec.Description, "A baseline for measuring other bots.")
		_, _ = fmt.Fprintf(table, "%s\t%s\t%6d\t%s\t%s\n", spec.Level, spec.Name, spec.Rating, stop, description)
	}
	return table.Flush()
}
