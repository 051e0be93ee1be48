package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
)

// A processDuel is one duel between real processes: a server with a bot of its own, and two "spellcast bot" commands,
// Ann and Bob. Bob connects through a proxy that can cut his link. Ann is always seated first, so that the seed
// settles the whole duel.
type processDuel struct {
	t    *testing.T
	seed int

	server     *exec.Cmd
	serverHome string
	addr       string

	ann *exec.Cmd

	bob       *exec.Cmd
	bobHome   string
	bobLink   *proxy.Proxy
	bobOutput bytes.Buffer
}

// newProcessDuel starts the server and seats Ann. The duel begins once Bob has been started too.
func newProcessDuel(t *testing.T, seed int) *processDuel {
	t.Helper()
	d := &processDuel{t: t, seed: seed, serverHome: t.TempDir(), bobHome: t.TempDir(), addr: ":0"}
	d.startServer()
	d.bobLink = proxy.New(t, d.addr)
	d.ann = process.Command(t, "bot", d.addr, "--name", "Ann", "--seed", strconv.Itoa(seed))
	process.Start(t, d.ann)
	process.Eventually(t, "Ann sitting down", func() bool {
		lobby, _ := netclient.List(t.Context(), d.addr, "")
		return len(lobby.Tables) == 1
	})
	return d
}

// startServer starts the server. After the first time, the server has the same address and home as before.
func (d *processDuel) startServer() {
	d.addr, d.server = process.ServeIn(d.t, d.serverHome,
		"--listen", d.addr, "--seats", "3", "--bot", "apprentice", "--seed", strconv.Itoa(d.seed))
}

// startBob starts the second bot, which connects through the proxy.
func (d *processDuel) startBob() {
	d.bobOutput.Reset()
	d.bob = process.CommandIn(d.t, d.bobHome,
		"bot", d.bobLink.Addr, "--name", "Bob", "--seed", strconv.Itoa(d.seed+100))
	d.bob.Stdout = &d.bobOutput
	process.Start(d.t, d.bob)
}

// finish waits for the duel to end, and returns the transcript of the server's record, followed by Bob's output.
func (d *processDuel) finish() string {
	d.t.Helper()
	for _, cmd := range []*exec.Cmd{d.ann, d.bob} {
		if err := cmd.Wait(); err != nil {
			d.t.Fatalf("%v: %v", cmd.Args, err)
		}
	}
	return process.Transcript(d.t, d.serverHome) + d.bobOutput.String()
}

// interruptBob starts Bob, and cuts his link that many times, each after a random number of bytes. At each cut it
// calls action, and holds the link still until action has returned.
func (d *processDuel) interruptBob(times int, action func()) {
	const never = 1 << 30 // A duel has far fewer bytes than this.
	rng := rand.New(rand.NewPCG(uint64(d.seed), 4))
	reachedCut := make(chan struct{})
	bytesToNextCut := make(chan int)
	d.bobLink.CutAfter(2000+rng.IntN(2000), func() int {
		reachedCut <- struct{}{}
		return <-bytesToNextCut
	})
	d.startBob()
	for cut := 1; cut <= times; cut++ {
		<-reachedCut
		action()
		if cut < times {
			bytesToNextCut <- 300 + rng.IntN(4000)
		} else {
			bytesToNextCut <- never
		}
	}
}

func TestFaultsLeaveTheDuelAsItWouldHaveBeen(t *testing.T) {
	// Each of these starts Bob, and disturbs the duel that follows.
	disturbances := map[string]func(*processDuel){
		"the link is cut at random bytes": cutLinkRepeatedly,
		"the server is killed":            killServerRepeatedly,
		"a player is killed":              killBobRepeatedly,
		"a spectator comes late":          watchLate,
	}
	for seed := 1; seed <= 3; seed++ {
		undisturbed := newProcessDuel(t, seed)
		undisturbed.startBob()
		want := undisturbed.finish()
		isLong := strings.Contains(want, "\nTurn 15")
		if !isLong || strings.Contains(want, "not over") || strings.Contains(want, "forfeit") {
			t.Fatalf("seed %d gives no duel worth disturbing:\n%s", seed, want)
		}
		for name, disturb := range disturbances {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				d := newProcessDuel(t, seed)
				disturb(d)
				if got := d.finish(); got != want {
					t.Errorf("got\n%s\nnot\n%s", got, want)
				}
			})
		}
	}
}

func killServerRepeatedly(d *processDuel) {
	d.interruptBob(6, func() {
		process.Kill(d.server)
		d.startServer()
	})
}

func killBobRepeatedly(d *processDuel) {
	d.interruptBob(3, func() {
		process.Kill(d.bob)
		d.startBob()
	})
}

// cutLinkRepeatedly cuts Bob's link for as long as the duel lasts. The first cut comes during the handshake.
func cutLinkRepeatedly(d *processDuel) {
	const minCuts = 20
	rng := rand.New(rand.NewPCG(uint64(d.seed), 3))
	var cuts atomic.Int64
	d.bobLink.CutAfter(rng.IntN(200), func() int {
		cuts.Add(1)
		return rng.IntN(3000)
	})
	d.startBob()
	d.t.Cleanup(func() {
		d.t.Log(cuts.Load(), "cuts")
		if cuts.Load() < minCuts {
			d.t.Error("that is too few to prove much")
		}
	})
}

// watchLate checks that a spectator who arrives in mid-duel receives every event that the record shows to spectators.
func watchLate(d *processDuel) {
	const cutsBeforeWatching = 6
	var spectator *netclient.Client
	var got []duel.Event
	cuts := 0
	d.interruptBob(cutsBeforeWatching, func() {
		cuts++
		if cuts == cutsBeforeWatching {
			spectator = dial(d.t, d.addr, netclient.Options{Name: "Cy", Watch: true})
			got = receiveEvents(spectator, netclient.CaughtUp{})
		}
	})
	pastEvents := len(got)
	got = append(got, receiveEvents(spectator, nil)...)

	rec, err := record.Read(process.Record(d.t, d.serverHome))
	if err != nil {
		d.t.Fatal(err)
	}
	var want []duel.Event
	for _, entry := range rec.Entries {
		if event := entry.SeenBy(duel.Nobody); event != nil {
			want = append(want, event)
		}
	}
	if pastEvents < 10 || pastEvents == len(got) || !reflect.DeepEqual(got, want) {
		d.t.Errorf("the spectator had %d events of the past and %d in all, of %d", pastEvents, len(got), len(want))
	}
}

// receiveEvents returns the events that a client receives before the given update, or before its end if that is nil.
func receiveEvents(client *netclient.Client, until netclient.Update) []duel.Event {
	var events []duel.Event
	for update := range client.Updates() {
		if happened, ok := update.(netclient.Happened); ok {
			events = append(events, happened.Event)
		} else if reflect.DeepEqual(update, until) {
			break
		}
	}
	return events
}

// dial connects a client, which is closed when the test ends.
func dial(t *testing.T, addr string, options netclient.Options) *netclient.Client {
	t.Helper()
	client, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

// takeSeat connects a client, waits until it is seated, and returns it with its token.
func takeSeat(t *testing.T, addr string, options netclient.Options) (*netclient.Client, string) {
	t.Helper()
	client := dial(t, addr, options)
	seated, ok := (<-client.Updates()).(netclient.Seated)
	if !ok {
		t.Fatalf("the client was not seated: %v", client.Err())
	}
	return client, seated.Token
}

func TestAnAcceptedAnswerOutlivesTheServerAndItsClient(t *testing.T) {
	home := t.TempDir()
	addr, server := process.ServeIn(t, home)
	ann, _ := takeSeat(t, addr, netclient.Options{Name: "Ann"})
	_, bobToken := takeSeat(t, addr, netclient.Options{Name: "Bob"})

	// Ann answers, and waits until the server shows that it has accepted her answer.
	for update := range ann.Updates() {
		if asked, ok := update.(netclient.Asked); ok {
			ann.Answer(asked.Question.ID, duel.Answer{Gestures: duel.Gestures{Left: duel.Snap, Right: duel.Wave}})
		}
		if u, ok := update.(netclient.Standing); ok && u.Table.Turn == 1 && !u.Table.Seats[0].Pending {
			break
		}
	}
	process.Kill(server)
	ann.Close()
	if transcript := process.Transcript(t, home); strings.Contains(transcript, "SW") {
		t.Errorf("an unfinished duel gives away Ann's gestures:\n%s", transcript)
	}

	// Only Bob returns to the new server. His answer is enough to complete the first turn.
	addr, _ = process.ServeIn(t, home)
	bob, _ := takeSeat(t, addr, netclient.Options{Token: bobToken, Resume: true})
	for update := range bob.Updates() {
		if asked, ok := update.(netclient.Asked); ok {
			if asked.Question.ID > 1 {
				break
			}
			bob.Answer(1, duel.Answer{})
		}
	}
	transcript := process.Transcript(t, home)
	if !slices.Contains(strings.Split(transcript, "\n"), "Turn 1: Ann SW, Bob --") {
		t.Error(transcript)
	}
}
