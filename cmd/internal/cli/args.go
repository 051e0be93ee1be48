package cli

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"
)

// ExactArgs accepts exactly n arguments. Otherwise its error says that the command takes what is described.
func ExactArgs(n int, description string) cobra.PositionalArgs {
	return rangeArgs(n, n, description)
}

// MinArgs is like ExactArgs, but accepts n arguments or more.
func MinArgs(n int, description string) cobra.PositionalArgs {
	return rangeArgs(n, math.MaxInt, description)
}

func rangeArgs(minCount, maxCount int, description string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < minCount || len(args) > maxCount {
			return fmt.Errorf("%s takes %s", cmd.Name(), description)
		}
		return nil
	}
}
