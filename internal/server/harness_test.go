package server_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"net"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/server"
	"spellcast/internal/wire"
	"spellcast/netclient"
)

// stuck is how long a test waits before it calls something a hang.
const stuck = 30 * time.Second

// serve runs a server on the loopback until the test ends, and returns its address.
func serve(t *testing.T, config server.Config) string {
	t.Helper()
	s, err := server.New(config)
	if err != nil {
		t.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		s.Serve(ctx, l)
		close(stopped)
	}()
	t.Cleanup(func() {
		stop()
		<-stopped
	})
	return l.Addr().String()
}

// A player is a netclient with its view.
type player struct {
	*netclient.Client
	t    *testing.T
	view duel.View
}

func join(t *testing.T, addr, name string, hackfest bool) *player {
	t.Helper()
	client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: name, Hackfest: hackfest})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return &player{Client: client, t: t}
}

// next returns the next update, or nil once the connection has ended.
func (p *player) next() netclient.Update {
	p.t.Helper()
	select {
	case update := <-p.Updates():
		if happened, ok := update.(netclient.Happened); ok {
			if err := p.view.Apply(happened.Event); err != nil {
				p.t.Error(err)
			}
		}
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
		case U:
			return update
		case nil:
			p.t.Fatalf("the connection ended: %v", p.Err())
		}
	}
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
