package main

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/local"
	"spellcast/internal/settings/settingsfile"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui"
)

// seedFlag adds --seed, which leaves the seed nil if it is not given.
func seedFlag(cmd *cobra.Command, seed **uint64) {
	cmd.Flags().Func("seed", "`number` that settles the dice (default random)", func(text string) error {
		n, err := strconv.ParseUint(text, 10, 64)
		if *seed = &n; err != nil {
			return fmt.Errorf("it must be a whole number from 0 to %d", uint64(1<<64-1))
		}
		return nil
	})
}

// windowFlags adds the flags of every command that opens a window. A theme that cannot be used is an error at once.
func windowFlags(cmd *cobra.Command, o *ui.Options) {
	cmd.Flags().StringVar(&o.Theme, "theme", "", "`name` of a theme, or the path of its folder or .zip (default the one in the settings)")
	cmd.Flags().BoolVar(&o.Mute, "mute", false, "play no sound")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		home, err := settingsfile.Home()
		if err == nil && o.Theme != "" {
			_, err = themes.ShelfIn(home).Load(o.Theme)
		}
		return err
	}
}

// joinFlags adds the flags that say which table of a server is wanted, and how.
func joinFlags(cmd *cobra.Command, o *netclient.Options, nameUsage string) {
	cmd.Flags().StringVar(&o.Name, "name", "", nameUsage)
	cmd.Flags().IntVar(&o.Table, "table", 0, "`number` of a table in the lobby (default the next open one)")
	cmd.Flags().StringVar(&o.Password, "password", "", "the server's or the table's password")
	cmd.Flags().BoolVar(&o.Hackfest, "hackfest", false, "speak the hackfest dialect, even to a server that offers JSON")
}

const botUsage = "apprentice, adept, archmage or NAME=COMMAND; repeat for more"

// tableSettings is what host and serve are told about a table.
type tableSettings struct {
	Seats     int      `toml:"seats"`
	Bots      []string `toml:"bots"`
	Teams     []int    `toml:"teams"`
	TurnTime  duration `toml:"turn-time"`
	TurnLimit int      `toml:"turn-limit"`
	Hints     bool     `toml:"hints"`
	Password  string   `toml:"password"`
	Seed      *uint64  `toml:"seed"`
}

func (s *tableSettings) addFlags(cmd *cobra.Command, usualSeats string) {
	cmd.Flags().IntVar(&s.Seats, "seats", 0, "wizards at a table, bots included (default "+usualSeats+")")
	cmd.Flags().StringArrayVar(&s.Bots, "bot", nil, "a `bot` for one of the last seats: "+botUsage)
	cmd.Flags().IntSliceVar(&s.Teams, "teams", nil, "the team of each seat, as in `1,2,1,2`; 0 fights alone")
	cmd.Flags().Var(&s.TurnTime, "turn-time", "time for each turn's gestures, such as 60s (default no clock)")
	cmd.Flags().IntVar(&s.TurnLimit, "turn-limit", rules.DefaultLimit, "the turn after which a duel is drawn")
	cmd.Flags().BoolVar(&s.Hints, "hints", false, "let people have hints, as one who is alone among bots always may")
	cmd.Flags().StringVar(&s.Password, "password", "", "what others need to join or to watch")
	seedFlag(cmd, &s.Seed)
}

func (s *tableSettings) terms(seats int) (duel.Terms, error) {
	places, err := local.Places(seats, s.Bots, s.Teams)
	return duel.Terms{Seats: places, TurnSeconds: s.TurnTime.Seconds(), Limit: s.TurnLimit, Hints: s.Hints}, err
}

// A duration is written as "90s" or "2m", or as a number of seconds.
type duration struct{ time.Duration }

func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		parsed, err = time.ParseDuration(text + "s")
	}
	if d.Duration = parsed; err != nil {
		return fmt.Errorf("%.40q is not a time such as 90s or 2m", text)
	}
	return nil
}

func (d *duration) UnmarshalText(text []byte) error { return d.Set(string(text)) }

func (d *duration) String() string {
	if d.Duration == 0 {
		return "0" // which the help takes for no default
	}
	return d.Duration.String()
}

func (*duration) Type() string { return "time" }

// childFlag adds the flag by which one Spellcast starts another.
func childFlag(cmd *cobra.Command) *bool {
	child := cmd.Flags().Bool(local.ChildFlag, false, "")
	cmd.Flag(local.ChildFlag).Hidden = true
	return child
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
