package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/local"
	"spellcast/internal/settings/settingsfile"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui"
)

// Help texts that several commands share.
const (
	botUsage        = `an id that "spellcast bots" lists, NAME=COMMAND or NAME=FILE.wasm; repeat for more`
	playerNameUsage = "your wizard's name (default the one in the settings)"
	rulesUsage      = "`words` for the rules, as in warlocks,parafc,maladroit or hp=20,ban=haste (default classic)"
)

// addressArg accepts a server's address as the only argument.
var addressArg = cli.ExactArgs(1, "the address of a server")

// addSeedFlag adds --seed. If the flag is not given, *seed stays nil, which asks for random seeds.
func addSeedFlag(cmd *cobra.Command, seed **uint64) {
	cmd.Flags().Func("seed", "`number` that settles the dice (default random)", func(text string) error {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return fmt.Errorf("it must be a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		*seed = &n
		return nil
	})
}

// addRulesFlag adds --rules, which sets *name to the canonical name of the rule set.
func addRulesFlag(cmd *cobra.Command, name *duel.Rules) {
	cmd.Flags().Func("rules", rulesUsage, func(text string) error {
		ruleset, err := rulesets.Parse(duel.Rules(text))
		if err != nil {
			return err
		}
		*name = ruleset.Name()
		return nil
	})
}

// addWindowFlags adds the flags of every command that opens a window. It also sets the command's PreRunE, so that a
// theme which cannot be loaded is an error before any window opens.
func addWindowFlags(cmd *cobra.Command, options *ui.Options) {
	flags := cmd.Flags()
	flags.StringVar(&options.Theme, "theme", "",
		"`name` of a theme, or the path of its folder or .zip (default the one in the settings)")
	flags.BoolVar(&options.Mute, "mute", false, "play no sound")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		home, err := settingsfile.Home()
		if err != nil {
			return err
		}
		if options.Theme == "" {
			return nil
		}
		_, err = themes.ShelfIn(home).Load(options.Theme)
		return err
	}
}

// addJoinFlags adds the flags that say which of a server's tables to join, and how. NameUsage is the help for --name.
func addJoinFlags(cmd *cobra.Command, options *netclient.Options, nameUsage string) {
	flags := cmd.Flags()
	flags.StringVar(&options.Name, "name", "", nameUsage)
	flags.IntVar(&options.Table, "table", 0, "`number` of a table in the lobby (default the next open one)")
	flags.StringVar(&options.Password, "password", "", "the server's or the table's password")
	flags.BoolVar(&options.Hackfest, "hackfest", false, "speak the hackfest dialect, even to a server that offers JSON")
}

// addChildFlag adds the hidden flag with which one Spellcast process starts another.
func addChildFlag(cmd *cobra.Command) *bool {
	isChild := cmd.Flags().Bool(local.ChildFlag, false, "")
	cmd.Flag(local.ChildFlag).Hidden = true
	return isChild
}

// tableSettings holds the flags that describe a table, which "host" and "serve" share. Its TOML keys are those of the
// file that "serve --config" reads.
type tableSettings struct {
	// Seats is 0 if the command is to work out how many seats are needed.
	Seats     int        `toml:"seats"`
	Bots      []string   `toml:"bots"`
	Teams     []int      `toml:"teams"`
	TurnTime  duration   `toml:"turn-time"`
	TurnLimit int        `toml:"turn-limit"`
	Rules     duel.Rules `toml:"rules"`
	Hints     bool       `toml:"hints"`
	Password  string     `toml:"password"`
	Seed      *uint64    `toml:"seed"`
}

// addFlags adds a flag for each setting. DefaultSeats says, for the help, how many seats there are without --seats.
func (s *tableSettings) addFlags(cmd *cobra.Command, defaultSeats string) {
	flags := cmd.Flags()
	flags.IntVar(&s.Seats, "seats", 0, "wizards at a table, bots included (default "+defaultSeats+")")
	flags.StringArrayVar(&s.Bots, "bot", nil, "a `bot` for one of the last seats: "+botUsage)
	flags.IntSliceVar(&s.Teams, "teams", nil, "the team of each seat, as in `1,2,1,2`; 0 fights alone")
	flags.Var(&s.TurnTime, "turn-time", "time for each turn's gestures, such as 60s (default no clock)")
	flags.IntVar(&s.TurnLimit, "turn-limit", rules.DefaultLimit, "the turn after which a duel is drawn")
	addRulesFlag(cmd, &s.Rules)
	flags.BoolVar(&s.Hints, "hints", false, "let people have hints, as one who is alone among bots always may")
	flags.StringVar(&s.Password, "password", "", "what others need to join or to watch")
	addSeedFlag(cmd, &s.Seed)
}

// seatCount returns the value of --seats. Without that flag, it returns enough seats for the bots and for that many
// people, and at least 2.
func (s *tableSettings) seatCount(people int) int {
	if s.Seats != 0 {
		return s.Seats
	}
	return max(2, people+len(s.Bots))
}

// terms returns the terms of a table with these settings and that many seats.
func (s *tableSettings) terms(seats int) (duel.Terms, error) {
	places, err := local.LayOutSeats(seats, s.Bots, s.Teams)
	if err != nil {
		return duel.Terms{}, err
	}
	ruleset, err := rulesets.Parse(s.Rules) // The rules in a TOML file have not been checked yet.
	if err != nil {
		return duel.Terms{}, fmt.Errorf("rules: %w", err)
	}
	return duel.Terms{
		Seats:       places,
		TurnSeconds: s.TurnTime.Seconds(),
		Limit:       s.TurnLimit,
		Hints:       s.Hints,
		Rules:       ruleset.Name(),
	}, nil
}
