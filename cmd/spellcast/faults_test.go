package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
)

// A trial is one duel between real processes: a server with a bot of its own, and two
// "spellcast bot"s. Ann is seated first, so that a seed settles the whole duel.
type trial struct {
	t         *testing.T
	seed      int
	home      string
	addr      string
	server    *exec.Cmd
	link      *proxy.Proxy
	bobsHome  string
	ann, bob  *exec.Cmd
	bobsWords bytes.Buffer
}

func newTrial(t *testing.T, seed int) *trial {
	t.Helper()
	tr := &trial{t: t, seed: seed, home: t.TempDir(), bobsHome: t.TempDir(), addr: ":0"}
	tr.serve()
	tr.link = proxy.New(t, tr.addr)
	tr.ann = process.Command(t, "bot", tr.addr, "--name", "Ann", "--seed", fmt.Sprint(seed))
	process.Start(t, tr.ann)
	process.Eventually(t, "Ann sitting down", func() bool {
		lobby, _ := netclient.List(t.Context(), tr.addr, "")
		return len(lobby.Tables) == 1
	})
	return tr
}

func (tr *trial) serve() {
	tr.addr, tr.server = process.ServeIn(tr.t, tr.home, "--listen", tr.addr, "--seats", "3", "--bot", "apprentice", "--seed", fmt.Sprint(tr.seed))
}

// startBob sends the second bot through the proxy.
func (tr *trial) startBob() {
	tr.bobsWords.Reset()
	tr.bob = process.CommandIn(tr.t, tr.bobsHome, "bot", tr.link.Addr, "--name", "Bob", "--seed", fmt.Sprint(tr.seed+100))
	tr.bob.Stdout = &tr.bobsWords
	process.Start(tr.t, tr.bob)
}

// finish returns the server's story of the duel, and what Bob made of it.
func (tr *trial) finish() string {
	tr.t.Helper()
	for _, bot := range []*exec.Cmd{tr.ann, tr.bob} {
		if err := bot.Wait(); err != nil {
			tr.t.Fatalf("%v: %v", bot.Args, err)
		}
	}
	return process.Transcript(tr.t, tr.home) + tr.bobsWords.String()
}

// interrupt calls do at random bytes of Bob's link, that many times, with the link held still meanwhile. He is cut off each time.
func (tr *trial) interrupt(times int, do func()) {
	rng, moment, done := rand.New(rand.NewPCG(uint64(tr.seed), 4)), make(chan struct{}), make(chan int)
	tr.link.CutAfter(2000+rng.IntN(2000), func() int {
		moment <- struct{}{}
		return <-done
	})
	tr.startBob()
	for n := times; n > 0; n-- {
		<-moment
		if do(); n > 1 {
			done <- 300 + rng.IntN(4000)
		} else {
			done <- 1 << 30
		}
	}
}

func TestFaultsLeaveTheDuelAsItWouldHaveBeen(t *testing.T) {
	for seed := 1; seed <= 3; seed++ {
		calm := newTrial(t, seed)
		calm.startBob()
		want := calm.finish()
		if !strings.Contains(want, "\nTurn 15") || strings.Contains(want, "not over") || strings.Contains(want, "forfeit") {
			t.Fatalf("seed %d gives no duel worth disturbing:\n%s", seed, want)
		}
		for name, disturb := range map[string]func(*trial){
			"the link is cut at random bytes": cutAgainAndAgain,
			"the server is killed": func(tr *trial) {
				tr.interrupt(6, func() {
					process.Kill(tr.server)
					tr.serve()
				})
			},
			"a player is killed": func(tr *trial) {
				tr.interrupt(3, func() {
					process.Kill(tr.bob)
					tr.startBob()
				})
			},
			"a spectator comes late": watchLate,
		} {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				tr := newTrial(t, seed)
				if disturb(tr); tr.finish() != want {
					t.Errorf("got\n%s\nnot\n%s", process.Transcript(t, tr.home), want)
				}
			})
		}
	}
}

func cutAgainAndAgain(tr *trial) {
	rng, cuts := rand.New(rand.NewPCG(uint64(tr.seed), 3)), new(atomic.Int64)
	tr.link.CutAfter(rng.IntN(200), func() int { // the first cut is in the handshake
		cuts.Add(1)
		return rng.IntN(3000)
	})
	tr.startBob()
	tr.t.Cleanup(func() {
		if tr.t.Log(cuts.Load(), "cuts"); cuts.Load() < 20 {
			tr.t.Error("that is too few to prove much")
		}
	})
}

// watchLate checks that a spectator who comes in mid-duel gets all that the record says spectators saw.
func watchLate(tr *trial) {
	var watcher *netclient.Client
	var got, want []duel.Event
	follow := func(until netclient.Update) {
		for update := range watcher.Updates() {
			if happened, ok := update.(netclient.Happened); ok {
				got = append(got, happened.Event)
			} else if reflect.DeepEqual(update, until) {
				return
			}
		}
	}
	cuts := 0
	tr.interrupt(6, func() {
		var err error
		if cuts++; cuts < 6 {
			return
		} else if watcher, err = netclient.Dial(tr.t.Context(), tr.addr, netclient.Options{Name: "Cy", Watch: true}); err != nil {
			tr.t.Fatal(err)
		}
		follow(netclient.CaughtUp{})
	})
	past := len(got)
	follow(nil)
	r, err := record.Read(process.Record(tr.t, tr.home))
	if err != nil {
		tr.t.Fatal(err)
	}
	for _, entry := range r.Entries {
		if event := entry.SeenBy(duel.Nobody); event != nil {
			want = append(want, event)
		}
	}
	if past < 10 || past == len(got) || !reflect.DeepEqual(got, want) {
		tr.t.Errorf("the spectator had %d events of the past and %d in all, of %d", past, len(got), len(want))
	}
}

func TestAnAcceptedAnswerOutlivesTheServerAndItsClient(t *testing.T) {
	home := t.TempDir()
	addr, server := process.ServeIn(t, home)
	var tokens []string
	dial := func(options netclient.Options) *netclient.Client {
		client, err := netclient.Dial(t.Context(), addr, options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(client.Close)
		tokens = append(tokens, (<-client.Updates()).(netclient.Seated).Token)
		return client
	}
	ann, _ := dial(netclient.Options{Name: "Ann"}), dial(netclient.Options{Name: "Bob"})
	for update := range ann.Updates() {
		if asked, ok := update.(netclient.Asked); ok {
			ann.Answer(asked.Question.ID, duel.Answer{Gestures: duel.Gestures{Left: duel.Snap, Right: duel.Wave}})
		} else if u, ok := update.(netclient.Standing); ok && u.Table.Turn == 1 && !u.Table.Seats[0].Pending {
			break
		}
	}
	process.Kill(server)
	ann.Close()
	if story := process.Transcript(t, home); strings.Contains(story, "SW") {
		t.Errorf("an unfinished duel gives away\n%s", story)
	}

	addr, _ = process.ServeIn(t, home)
	bob := dial(netclient.Options{Token: tokens[1], Resume: true})
	for update := range bob.Updates() {
		if asked, ok := update.(netclient.Asked); ok && asked.Question.ID > 1 {
			break
		} else if ok {
			bob.Answer(1, duel.Answer{})
		}
	}
	if story := process.Transcript(t, home); !slices.Contains(strings.Split(story, "\n"), "Turn 1: Ann SW, Bob --") {
		t.Error(story)
	}
}
