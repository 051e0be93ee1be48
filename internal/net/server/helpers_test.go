package server_test

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

const (
	// hangTimeout is how long a test waits for the server before it fails.
	hangTimeout = 30 * time.Second
	anyPort     = "127.0.0.1:0"
)

// newConfig returns a configuration whose tables have that many seats, of which the last are for apprentices.
func newConfig(seats, bots int) server.Config {
	places, _ := local.LayOutSeats(seats, slices.Repeat([]string{"apprentice"}, bots), nil)
	return server.Config{
		DefaultTerms: duel.Terms{Seats: places},
		Bots:         local.BotProvider,
		NextSeed:     local.NewSeeds(new(uint64(1))).Next,
	}
}

func listen(t *testing.T, addr string) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// serve runs a server on a free port until the test ends, and returns its address.
func serve(t *testing.T, config server.Config) string {
	t.Helper()
	addr, _ := serveOn(t, config, listen(t, anyPort))
	return addr
}

// serveOn runs a server on a listener until the test ends or stop is called. It restores any tables in the home.
func serveOn(t *testing.T, config server.Config, l net.Listener) (addr string, stop func()) {
	t.Helper()
	s, err := server.New(config)
	if err != nil {
		t.Fatal(err)
	}
	if config.Home != "" {
		s.RestoreTables()
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, l) })
	stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	return l.Addr().String(), stop
}

// describeLobby returns the server's tables as one line, or the text of the error from listing them.
func describeLobby(t *testing.T, addr, password string) string {
	t.Helper()
	lobby, err := netclient.List(t.Context(), addr, password)
	if err != nil {
		return err.Error()
	}
	var tables []string
	for _, table := range lobby.Tables {
		tables = append(tables, fmt.Sprint(table.ID, " ", narrate.SeatNames(table), " ", narrate.TableFacts(table)))
	}
	return strings.Join(tables, "; ")
}

// summarise describes as much of a view as both dialects can convey.
func summarise(v *duel.View) string {
	effects := []duel.Spell{duel.Protection, duel.Blindness, duel.ResistCold, duel.Poison, duel.Haste, duel.Fear}
	text := new(strings.Builder)
	fmt.Fprintln(text, v.Winners, v.Turns)
	for _, b := range v.Beings {
		isAlly := spells.AreAllies(spells.RosterOf(v), 1, b.ID)
		fmt.Fprintln(text, b.ID, b.Name, b.Kind, b.State, b.HP, b.Master, len(b.Moves), isAlly)
		for _, spell := range effects {
			fmt.Fprintln(text, slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return e.Spell == spell }))
		}
	}
	return text.String()
}

// A player is a client, with what it has learned from the updates that the test has read so far.
type player struct {
	*netclient.Client
	t        *testing.T
	view     duel.View
	table    duel.Table
	token    string
	received []netclient.Update
}

// dial connects a player, and does not wait for the server's reply.
func dial(t *testing.T, addr string, options netclient.Options) *player {
	t.Helper()
	client, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return &player{Client: client, t: t}
}

// join connects a player and waits until it has caught up, so that the order of seats is known.
func join(t *testing.T, addr string, options netclient.Options) *player {
	t.Helper()
	p := dial(t, addr, options)
	await[netclient.CaughtUp](p)
	return p
}

// joinAnnAndBob seats two players, who stay connected after their duel.
func joinAnnAndBob(t *testing.T, addr string) (ann, bob *player) {
	t.Helper()
	ann = join(t, addr, netclient.Options{Name: "Ann", Stay: true})
	bob = join(t, addr, netclient.Options{Name: "Bob", Stay: true})
	return ann, bob
}

// resume takes the player's seat back with a new client, and returns the new player.
func (p *player) resume(addr string) *player {
	p.t.Helper()
	return join(p.t, addr, netclient.Options{Token: p.token, Resume: true, Stay: true})
}

// next reads and applies the next update. It returns nil once the client has ended.
func (p *player) next() netclient.Update {
	p.t.Helper()
	select {
	case update := <-p.Updates():
		switch u := update.(type) {
		case netclient.Happened:
			if err := p.view.Apply(u.Event); err != nil {
				p.t.Error(err)
			}
		case netclient.Standing:
			p.table = u.Table
		case netclient.Seated:
			p.token = u.Token
		}
		p.received = append(p.received, update)
		return update
	case <-time.After(hangTimeout):
		p.t.Fatal("the server has gone quiet")
		return nil
	}
}

// await reads updates until one of type U arrives, and returns it.
func await[U netclient.Update](p *player) U {
	p.t.Helper()
	for {
		switch update := p.next().(type) {
		case nil:
			p.t.Fatalf("the connection ended: %v", p.Err())
		case U:
			return update
		}
	}
}

// readUntil reads updates, and answers no question, until the condition holds.
func (p *player) readUntil(condition func() bool) {
	p.t.Helper()
	for !condition() {
		await[netclient.Update](p)
	}
}

// awaitNames reads updates until the table seats exactly those names, such as "Ann, Bob".
func (p *player) awaitNames(names string) {
	p.t.Helper()
	p.readUntil(func() bool { return narrate.SeatNames(p.table) == names })
}

// gesture waits to be asked for gestures, makes them, and returns that question.
// It gives the usual answer to any question that comes first.
func (p *player) gesture(letters string) netclient.Asked {
	p.t.Helper()
	for {
		asked := await[netclient.Asked](p)
		if _, ok := asked.Question.Ask.(duel.AskGestures); ok {
			p.Answer(asked.Question.ID, duel.Answer{Gestures: dueltest.Gestures(letters)})
			return asked
		}
		p.Answer(asked.Question.ID, asked.Question.Usual)
	}
}

// playToEnd gives the usual answers until the client ends.
func (p *player) playToEnd() {
	p.t.Helper()
	for update := p.next(); update != nil; update = p.next() {
		if asked, ok := update.(netclient.Asked); ok {
			p.Answer(asked.Question.ID, asked.Question.Usual)
		}
	}
}

// awaitError waits for the client to end, and returns its error. It fails the test if there is none.
func (p *player) awaitError() error {
	p.t.Helper()
	p.playToEnd()
	if p.Err() == nil {
		p.t.Fatal("the server refused nothing")
	}
	return p.Err()
}

// expectError checks that the client ends with an error that contains the text.
func (p *player) expectError(want string) {
	p.t.Helper()
	if err := p.awaitError(); !strings.Contains(err.Error(), want) {
		p.t.Errorf("got %v, want %q", err, want)
	}
}

// received returns the updates of type U that the player has read.
func received[U netclient.Update](p *player) []U {
	var updates []U
	for _, update := range p.received {
		if u, ok := update.(U); ok {
			updates = append(updates, u)
		}
	}
	return updates
}

// events returns the events that the player has read.
func (p *player) events() []duel.Event {
	var events []duel.Event
	for _, happened := range received[netclient.Happened](p) {
		events = append(events, happened.Event)
	}
	return events
}

// chatLines returns the chat that the player has read, as lines such as "Bob: Good luck".
func (p *player) chatLines() []string {
	var lines []string
	for _, heard := range received[netclient.Heard](p) {
		lines = append(lines, heard.Chat.Name+": "+heard.Chat.Text)
	}
	return lines
}
