package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/narrate"
	"spellcast/internal/local"
	"spellcast/internal/settings/settingsfile"
	"spellcast/netclient"
)

// botFlags holds the flags of "spellcast bot".
type botFlags struct {
	level    string
	command  string
	moveTime duration
	join     netclient.Options
	seed     *uint64
}

// newBotCommand returns "spellcast bot", which plays one duel on a server with no window.
func newBotCommand() *cobra.Command {
	var f botFlags
	cmd := &cobra.Command{
		Use:     "bot ADDR",
		Short:   "Send a computer player to a server for one duel",
		Example: "  spellcast bot localhost --level archmage\n" + `  spellcast bot localhost --exec "python3 bot.py"`,
		Args:    addressArg,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.level, "level", bot.Apprentice.Level, `which bot plays: an id that "spellcast bots" lists`)
	flags.StringVar(&f.command, "exec", "",
		"`command` of a program that plays, in place of a level; it is run with no shell, or sandboxed if it is .wasm")
	flags.Var(&f.moveTime, "move-time",
		"the longest that an answer may take (default 1s for a level, and 10s for a program)")
	addJoinFlags(cmd, &f.join, "its wizard's name (default its level, with a number if that is in use)")
	addSeedFlag(cmd, &f.seed)
	return cmd
}

// run has the bot play one duel on the server that the argument names, and prints how the duel ended.
func (f *botFlags) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("exec") && cmd.Flags().Changed("level") {
		return errors.New("a bot takes --level or --exec, not both")
	}
	if f.moveTime.Duration < 0 {
		return errors.New("the time for a move is negative")
	}
	spec, err := f.spec(cmd.Flags())
	if err != nil {
		return err
	}
	home, _ := settingsfile.Home() // A bot with no home can still play. It only cannot come back after a restart.
	b := remoteBot{
		machine: &local.Machine{Home: home},
		addr:    args[0],
		spec:    spec,
		player: spec.New(bot.Options{
			Seed:     local.NewSeeds(f.seed).Next(),
			MoveTime: f.moveTime.Duration,
			Stderr:   cmd.ErrOrStderr(),
		}),
	}
	view, err := b.play(cmd.Context(), f.join)
	badAnswers := b.player.Close().Summary()
	if err != nil {
		return err
	}
	report := describeOutcome(view)
	if badAnswers != "" {
		report += " Answers that became the usual one: " + badAnswers + "."
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), report)
	return err
}

// spec returns the program that --exec names, if that flag is given, and otherwise the built-in level.
func (f *botFlags) spec(flags *pflag.FlagSet) (bot.Spec, error) {
	if !flags.Changed("exec") {
		return bot.ParseLevel(f.level)
	}
	spec, err := external.NewSpec("Program", f.command, "")
	if err != nil {
		return bot.Spec{}, err
	}
	return spec, spec.Check()
}

// A remoteBot is a bot in this process that plays on the server at addr.
type remoteBot struct {
	machine *local.Machine
	addr    string
	spec    bot.Spec
	player  bot.Bot
}

// play plays one duel, and returns the bot's last view. If the options have no name, the bot takes the name under
// which it left an unfinished duel, or else its spec's name. If that is in use, it tries the spec's name with a number.
func (b remoteBot) play(ctx context.Context, options netclient.Options) (*duel.View, error) {
	if options.Name != "" {
		return b.joinAndPlay(ctx, options)
	}
	options.Name = cmp.Or(b.machine.UnfinishedBotName(b.addr, options.Table, b.spec.Level), b.spec.Name)
	view, err := b.joinAndPlay(ctx, options)
	for n := 2; n <= duel.MaxWizards && errors.Is(err, netclient.ErrNameInUse); n++ {
		options.Name = fmt.Sprintf("%s %d", b.spec.Name, n)
		view, err = b.joinAndPlay(ctx, options)
	}
	return view, err
}

// joinAndPlay takes a seat under the name in the options, and plays until the duel or the context ends.
func (b remoteBot) joinAndPlay(ctx context.Context, options netclient.Options) (*duel.View, error) {
	seat, err := b.machine.Join(ctx, b.addr, b.spec.Level, options)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, seat.Client.Close)
	defer stop()
	view, err := local.RunBot(seat.Client, b.player)
	seat.Close(view, errors.Is(err, local.ErrForfeit))
	return view, err
}

// describeOutcome says how a duel ended for the view's own wizard, and who won.
func describeOutcome(view *duel.View) string {
	outcome := "lost"
	if len(view.Winners) == 0 {
		outcome = "drew"
	} else if slices.Contains(view.Winners, view.You) {
		outcome = "won"
	}
	narrator := narrate.Narrator{View: view, Label: func(id duel.ID) string { return view.Being(id).Name }}
	return fmt.Sprintf("%s %s after %s. %v",
		view.Being(view.You).Name, outcome, narrate.Count(view.Now().Turn, "turn"), narrator.Result(view.Winners))
}
