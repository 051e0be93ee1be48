package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

const (
	// maxRushedTurns bounds how many turns a first duel plays at full speed, so that the duels are of all ages.
	maxRushedTurns = 30
	// questionBuffer is more questions than one player ever has open.
	questionBuffer = 16
)

// seats holds the connections of a duel's players.
type seats [playersPerDuel]*netclient.Client

// playDuels is the duelRunner of the game on an ordinary server.
func (c *clients) playDuels(rng *rand.Rand, ready func()) error {
	return c.playSeries(rng, ready, c.seatAtNewTable)
}

// playSeries plays duels between two random players, one after another. It calls seat to begin each.
func (c *clients) playSeries(rng *rand.Rand, ready func(), seat func() (seats, error)) error {
	ticks := newMetronome(c.load.Pace, rng)
	rushedTurns := rng.IntN(maxRushedTurns)
	for !c.isOver() {
		d := &pacedDuel{clients: c, ticks: ticks, rushedTurns: rushedTurns, ready: ready}
		seated, err := seat()
		if err != nil {
			return err
		}
		if err := d.play(seated, rng); err != nil {
			return err
		}
		rushedTurns = 0
	}
	return nil
}

// A pacedDuel is one duel whose players gesture at the ticks of a metronome.
type pacedDuel struct {
	clients *clients
	ticks   metronome
	// rushedTurns is how many of the first turns do not wait for a tick.
	rushedTurns int
	// ready is called before each turn that does wait.
	ready func()
	// lastAnswerAt is when either player last answered a question.
	lastAnswerAt atomic.Pointer[time.Time]
}

// seatAtNewTable makes a table, and seats both players at it.
func (c *clients) seatAtNewTable() (seats, error) {
	maker, table, err := c.join(netclient.Options{Name: "Ann", Make: new(duelTerms())})
	if err != nil {
		return seats{}, err
	}
	opponent, _, err := c.join(netclient.Options{Name: "Bob", Table: table})
	return seats{maker, opponent}, err
}

// play returns when the duel has ended, and closes its connections.
func (d *pacedDuel) play(seated seats, rng *rand.Rand) error {
	results := make(chan error, playersPerDuel)
	for _, client := range seated {
		defer client.Close()
		player := dueltest.NewPlayer(rng.Uint64())
		go func() { results <- d.follow(client, player) }()
	}
	return waitForPlayers(results)
}

// join connects a client, waits until it is seated, and returns it with the number of its table.
func (c *clients) join(options netclient.Options) (client *netclient.Client, table int, err error) {
	client, err = netclient.Dial(context.Background(), c.addr, options)
	if err != nil {
		return nil, 0, err
	}
	first := <-client.Updates()
	seated, ok := first.(netclient.Seated)
	if !ok {
		client.Close()
		return nil, 0, fmt.Errorf("a client was not seated: %w", client.Err())
	}
	return client, seated.Table, nil
}

// follow reads one player's updates until the connection ends, and times the end of each turn.
// Another goroutine answers the questions, so that waiting for a tick never delays the timing.
func (d *pacedDuel) follow(client *netclient.Client, player *dueltest.Player) error {
	questions := make(chan duel.Question, questionBuffer)
	defer close(questions)
	go d.answerAll(client, player, questions)
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Asked:
			questions <- u.Question
		case netclient.Happened:
			if _, ended := u.Event.(duel.TurnEnded); ended && !d.clients.isOver() {
				d.clients.recordLatency(*d.lastAnswerAt.Load())
			}
		case netclient.Interrupted:
			return u.Cause
		}
	}
	return client.Err()
}

// answerAll answers questions until the channel is closed. Once the measuring is over, it resigns instead.
func (d *pacedDuel) answerAll(client *netclient.Client, player *dueltest.Player, questions <-chan duel.Question) {
	turn := 0
	for q := range questions {
		if _, ok := q.Ask.(duel.AskGestures); ok {
			turn++
			if turn > d.rushedTurns {
				d.ready()
				d.ticks.wait()
			}
		}
		answer := player.Answer(nil, q)
		if d.clients.isOver() {
			client.Resign()
			continue
		}
		d.lastAnswerAt.Store(new(time.Now()))
		client.Answer(q.ID, answer)
	}
}
