// Package staged serves positions that are prepared in advance. It plays the
// first wizard's part itself up to a chosen question, and then hands over to
// whoever has connected, for tests, pictures and benchmarks of the window.
package staged

import (
	"context"
	"net"
	"runtime"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/dueltest"
	"spellcast/internal/dueltest/referee"
	"spellcast/internal/rules"
	"spellcast/internal/wire"
)

// A Position is a duel, and the point in it at which the client takes over.
type Position struct {
	Setup   rules.Setup
	Players []referee.Answerer
	// Handover is true of the first question that is the client's.
	Handover func(*duel.View, duel.Question) bool
	// Answered, if not nil, is told the turn of each answer that the client gives.
	Answered func(turn int)
	// Harmless has the first player aim the client's spells and monsters, so that a Crowd stays alive.
	Harmless bool
}

// AtTurn hands over at the start of a turn.
func AtTurn(turn int) func(*duel.View, duel.Question) bool {
	return func(v *duel.View, _ duel.Question) bool { return v.Now().Turn >= turn }
}

// A Rota makes those sets of gestures, such as "SW F- W-", and then nothing. It gives the usual answer to all else.
type Rota string

// Answer implements [referee.Answerer].
func (r Rota) Answer(v *duel.View, q duel.Question) duel.Answer {
	sets, made := strings.Fields(string(r)), len(v.Being(v.You).Moves)
	if _, ok := q.Ask.(duel.AskGestures); ok && made < len(sets) {
		return duel.Answer{Gestures: dueltest.Gestures(sets[made])}
	}
	return q.Usual
}

// Duel returns the position after the first wizard's rota, in which the others follow theirs.
func Duel(rotas ...Rota) Position {
	p := Position{Handover: func(v *duel.View, q duel.Question) bool {
		_, gestures := q.Ask.(duel.AskGestures)
		return gestures && len(v.Being(v.You).Moves) >= len(strings.Fields(string(rotas[0])))
	}}
	for i, rota := range rotas {
		name := []string{"Blue", "Red", "Green", "Amber", "Violet", "Teal", "Rose", "Grey"}[i]
		p.Setup.Seats, p.Players = append(p.Setup.Seats, duel.Seat{Name: name}), append(p.Players, rota)
	}
	return p
}

// Serve serves the position to one client on the loopback, and returns the address.
func (p Position) Serve(tb testing.TB) string {
	tb.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	done := make(chan struct{})
	tb.Cleanup(func() {
		_ = l.Close()
		<-done
	})
	go func() {
		defer close(done)
		conn, err := l.Accept()
		if err != nil {
			return
		}
		defer context.AfterFunc(tb.Context(), func() { _ = conn.Close() })()
		defer func() { _ = conn.Close() }()
		p.play(tb, conn)
	}()
	return l.Addr().String()
}

func (p Position) play(tb testing.TB, conn net.Conn) {
	c := &client{Position: p, reader: wire.NewReader(conn, wire.MaxFromClient)}
	write := func(f wire.Frame) { _, _ = conn.Write(f.Bytes()) } // the reader finds out if the client has gone
	write(wire.Welcome())
	hello, _ := c.reader.Read()
	if c.dialect, _ = wire.ServerDialect(hello, write); c.dialect == nil {
		return
	}
	players := slices.Clone(p.Players)
	players[0] = c
	referee.Play(tb, p.Setup, players, func(v *duel.View, e duel.Event) {
		if v.You == 1 || v.You == duel.Nobody && e.(duel.Started).You == 1 {
			c.seq++
			_, _ = c.dialect.Send(wire.Event{Seq: c.seq, Event: e})
		}
	})
}

// A client answers for the first wizard.
type client struct {
	Position
	reader      *wire.Reader
	dialect     wire.Dialect
	seq, lastID int
	playing     bool
}

func (c *client) Answer(v *duel.View, q duel.Question) duel.Answer {
	if c.playing = c.playing || c.Handover(v, q); !c.playing {
		return c.Players[0].Answer(v, q)
	}
	c.lastID++
	q.ID = c.lastID
	replies, _ := c.dialect.Send(wire.Question(q))
	for len(replies) == 0 {
		frame, err := c.reader.Read()
		if err != nil {
			runtime.Goexit() // the client has gone, so nobody needs the rest of the duel
		}
		replies, _ = c.dialect.Receive(frame)
		replies = slices.DeleteFunc(replies, func(m wire.Message) bool {
			switch m.(type) {
			case wire.Answer:
				return false
			case wire.Leave:
				runtime.Goexit()
			case wire.Ping:
				_, _ = c.dialect.Send(wire.Pong{})
			}
			return true
		})
	}
	if c.Answered != nil {
		c.Answered(v.Now().Turn)
	}
	if c.Harmless && q.Usual.Targets != nil {
		return c.Players[0].Answer(v, q)
	}
	if a, ok := replies[0].(wire.Answer); ok && a.Answer != nil {
		return *a.Answer
	}
	return q.Usual
}
