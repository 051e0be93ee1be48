package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"spellcast/internal/bot"
)

const hackfestUsage = "speak the hackfest dialect, even to a server that offers JSON"

// botsFlag adds --bot, which may be repeated.
func botsFlag(cmd *cobra.Command, usage string) *[]bot.Level {
	var levels []bot.Level
	cmd.Flags().Func("bot", usage, func(name string) error {
		level, err := bot.ParseLevel(name)
		levels = append(levels, level)
		return err
	})
	return &levels
}

// seedFlag adds --seed, and returns a function that gives its value, or a random one if it was not set.
func seedFlag(cmd *cobra.Command) func() uint64 {
	seed := cmd.Flags().Uint64("seed", 0, "seed for the dice (default random)")
	return func() uint64 {
		if cmd.Flags().Changed("seed") {
			return *seed
		}
		return rand.Uint64()
	}
}

// needs accepts from least to most arguments, and otherwise says what the command needs.
func needs(what string, least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}
