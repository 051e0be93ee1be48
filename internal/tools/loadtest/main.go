// Command loadtest measures how the server bears many duels at once. docs/performance.md gives its results.
//
// It runs a server on the loopback interface, and starts a copy of itself to play the clients, so that the memory and
// goroutines that it reports are the server's alone. It connects to no other server. Run it with --help for the flags:
//
//	go run ./internal/tools/loadtest --duels 2000
//
// With --club it is the other way round: the servers are the real programs, and this process plays the clients.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/pflag"
)

const usage = `usage: go run ./internal/tools/loadtest [FLAGS]

Starts a server on the loopback interface, keeps many two-wizard duels going on it from a second process, and prints
the throughput, the time from a turn's last answer to its result, and the server's memory and goroutines.
With --club, it builds "spellcast serve" and spellcast-club, and plays the same duels on each, over WebSockets.

`

// The bounds on the flags.
const (
	// maxDuels stays below the server's default limits on tables and connections.
	maxDuels    = 2500
	maxDuration = 10 * time.Minute
	minPace     = 10 * time.Millisecond
	maxPace     = time.Minute
	maxSettle   = time.Minute
)

// A load describes one run. Its fields are exported so that it can be passed to the clients' process as JSON.
type load struct {
	// Duels is how many duels are in progress at once.
	Duels int
	// Echo replaces the game with a baseline, in which the server only sends each client's frames back.
	Echo bool
	// Pace is the time between two turns of one duel.
	Pace time.Duration
	// Duration is how long the measuring lasts, once every duel is under way.
	Duration time.Duration
	// Settle is how long the server has to clean up after its clients have gone, before what is left is measured.
	Settle time.Duration
}

// validate returns an error, in terms of the flags, if the load is out of bounds.
func (l load) validate() error {
	switch {
	case l.Duels < 1 || l.Duels > maxDuels:
		return fmt.Errorf("--duels must be from 1 to %d, not %d", maxDuels, l.Duels)
	case l.Pace < minPace || l.Pace > maxPace:
		return fmt.Errorf("--pace must be from %v to %v, not %v", minPace, maxPace, l.Pace)
	case l.Duration < l.Pace || l.Duration > maxDuration:
		return fmt.Errorf("--duration must be from the pace, %v, to %v, not %v", l.Pace, maxDuration, l.Duration)
	case l.Settle < 0 || l.Settle > maxSettle:
		return fmt.Errorf("--settle must be from 0s to %v, not %v", maxSettle, l.Settle)
	default:
		return nil
	}
}

func main() {
	var err error
	if job := os.Getenv(clientJobVariable); job != "" {
		err = runClients(job, os.Stdout)
	} else {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = run(ctx, os.Args[1:], os.Stdout)
		stop()
	}
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(1)
	}
}

// run parses the command line, measures the load that it describes, and prints the results.
func run(ctx context.Context, args []string, out io.Writer) error {
	var l load
	flags := pflag.NewFlagSet("loadtest", pflag.ContinueOnError)
	flags.IntVar(&l.Duels, "duels", 200, fmt.Sprintf("how many duels are played at once, up to %d", maxDuels))
	flags.BoolVar(&l.Echo, "echo", false, "measure the baseline: echo a duel's frames at the same pace, with no game")
	flags.DurationVar(&l.Pace, "pace", 5*time.Second, "the time between two turns of a duel")
	flags.DurationVar(&l.Duration, "duration", time.Minute, "how long to measure, once every duel is under way")
	flags.DurationVar(&l.Settle, "settle", 5*time.Second, "how long to wait before measuring what the server has left")
	withClub := flags.Bool("club", false, "measure a full club beside serve")
	var size clubSize
	flags.IntVar(&size.members, "members", 100000, "how many members the club has")
	flags.IntVar(&size.slowDuels, "slow-duels", 50000, "how many slow duels are at rest in the club")
	flags.IntVar(&size.watchers, "watchers", 100, "how many of the club's members look at its hall")
	flags.IntVar(&size.fights, "fights", 0, "how many fights between bots wait for the club's workers")
	flags.Usage = func() { _, _ = fmt.Fprint(out, usage, flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: there are only flags, which --help lists", flags.Arg(0))
	}
	if err := l.validate(); err != nil {
		return err
	}
	if *withClub {
		if size.watchers < 0 || size.members < playersPerDuel*l.Duels+size.watchers {
			return errors.New("--members must be enough for the players of the duels, and the watchers")
		}
		return compareWithClub(ctx, l, size, out)
	}
	r, err := measure(ctx, l)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, r.String())
	return err
}
