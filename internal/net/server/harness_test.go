package server_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// stuck is how long a test waits before it calls something a hang.
const stuck = 30 * time.Second

// house returns a configuration whose tables have that many seats, the last of them for apprentices.
func house(seats, bots int) server.Config {
	places, _ := local.Places(seats, slices.Repeat([]string{"apprentice"}, bots), nil)
	return server.Config{DefaultTerms: duel.Terms{Seats: places}, Bots: local.Bots, NextSeed: local.NewSeeds(new(uint64(1))).Next}
}

// serve runs a server on the loopback until the test ends, and returns its address.
func serve(t *testing.T, config server.Config) string {
	t.Helper()
	addr, _ := serveAt(t, config, "127.0.0.1:0", nil)
	return addr
}

// serveAt also returns what stops the server. Disguise, unless it is nil, wraps the listener.
func serveAt(t *testing.T, config server.Config, addr string, disguise func(net.Listener) net.Listener) (string, func()) {
	t.Helper()
	s, err := server.New(config)
	if err != nil {
		t.Fatal(err)
	}
	l, err := net.Listen("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	if disguise != nil {
		l = disguise(l)
	}
	if config.Home != "" {
		s.RestoreTables()
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, l) })
	stop := func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	return l.Addr().String(), stop
}

// A player is a netclient with its view.
type player struct {
	*netclient.Client
	t     *testing.T
	view  duel.View
	table duel.Table
	token string
	// had is every update so far.
	had []netclient.Update
}

func dial(t *testing.T, addr string, options netclient.Options) *player {
	t.Helper()
	client, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return &player{Client: client, t: t}
}

func join(t *testing.T, addr, name string, hackfest bool) *player {
	t.Helper()
	return dial(t, addr, netclient.Options{Name: name, Hackfest: hackfest})
}

// sit returns once the player has been taken in, so that the order of seats is known.
func sit(t *testing.T, addr string, options netclient.Options) *player {
	t.Helper()
	p := dial(t, addr, options)
	await[netclient.CaughtUp](p)
	return p
}

// pair seats Ann and Bob, who stay after their duel.
func pair(t *testing.T, addr string) (ann, bob *player) {
	t.Helper()
	return sit(t, addr, netclient.Options{Name: "Ann", Stay: true}), sit(t, addr, netclient.Options{Name: "Bob", Stay: true})
}

// back takes the player's seat from a new client.
func (p *player) back(addr string) *player {
	p.t.Helper()
	return sit(p.t, addr, netclient.Options{Token: p.token, Resume: true, Stay: true})
}

// next returns the next update, or nil once the connection has ended.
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
		p.had = append(p.had, update)
		return update
	case <-time.After(stuck):
		p.t.Fatal("the server has gone quiet")
		return nil
	}
}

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

// until takes updates, and answers none, until something holds.
func (p *player) until(holds func() bool) {
	p.t.Helper()
	for !holds() {
		await[netclient.Update](p)
	}
}

func (p *player) awaitSitters(names string) {
	p.t.Helper()
	p.until(func() bool { return narrate.SeatNames(p.table) == names })
}

// gesture waits to be asked for gestures, and gives the usual answer to any question before.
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

// refusal returns why the server turned the player away.
func (p *player) refusal() error {
	p.t.Helper()
	if p.finish(); p.Err() == nil {
		p.t.Fatal("the server refused nothing")
	}
	return p.Err()
}

func all[U netclient.Update](p *player) (updates []U) {
	for _, update := range p.had {
		if u, ok := update.(U); ok {
			updates = append(updates, u)
		}
	}
	return updates
}

// finish gives the usual answers until the connection ends.
func (p *player) finish() {
	p.t.Helper()
	for update := p.next(); update != nil; update = p.next() {
		if asked, ok := update.(netclient.Asked); ok {
			p.Answer(asked.Question.ID, asked.Question.Usual)
		}
	}
}

// A raw client knows frames and nothing more.
type raw struct {
	t      *testing.T
	conn   net.Conn
	reader *wire.Reader
}

func dialRaw(t *testing.T, addr string) *raw {
	t.Helper()
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(stuck))
	return &raw{t, conn, wire.NewReader(conn, wire.MaxFromServer)}
}

func (r *raw) write(data []byte) {
	r.t.Helper()
	if _, err := r.conn.Write(data); err != nil {
		r.t.Fatal(err)
	}
}

func (r *raw) text(number int32, text string) {
	r.write(wire.Frame{Type: number, Body: append([]byte(text), 0)}.Bytes())
}

func (r *raw) ints(number int32, values ...int32) {
	body, _ := binary.Append(nil, binary.BigEndian, values)
	r.write(wire.Frame{Type: number, Body: body}.Bytes())
}

func (r *raw) read() wire.Frame {
	r.t.Helper()
	frame, err := r.reader.Read()
	if err != nil {
		r.t.Fatal(err)
	}
	return frame
}

// until returns the types of the frames up to and including the next of that type.
func (r *raw) until(number int32) (types []int32) {
	r.t.Helper()
	for len(types) == 0 || types[len(types)-1] != number {
		types = append(types, r.read().Type)
	}
	return types
}

// expect reads frames up to one that holds the text.
func (r *raw) expect(text string) {
	r.t.Helper()
	for !bytes.Contains(r.read().Body, []byte(text)) {
		continue
	}
}

// hungUp reads to the end of the connection.
func (r *raw) hungUp() {
	r.t.Helper()
	if _, err := io.Copy(io.Discard, r.conn); errors.Is(err, os.ErrDeadlineExceeded) {
		r.t.Fatal("the server has not hung up")
	}
}
