package server

import (
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"spellcast/internal/wire"
)

// helloTime is how long a client has to give a name that is accepted, from
// connecting or from its latest refusal.
const helloTime = 60 * time.Second

// A client is one connection.
type client struct {
	conn   net.Conn
	outbox *outbox
	// name is set, by the client's own goroutine, once it is accepted.
	name string
	seat atomic.Pointer[seat]

	// mu guards the dialect, and is never held while taking another lock.
	mu      sync.Mutex
	dialect wire.Dialect
}

func newClient(conn net.Conn) *client { return &client{conn: conn, outbox: newOutbox(conn)} }

// listen reads until the connection ends. It returns nil if that was the client's or the server's wish.
func (c *client) listen(join func(*client, string)) error {
	c.outbox.put(wire.Welcome())
	_ = c.conn.SetReadDeadline(time.Now().Add(helloTime)) // a broken connection shows in Read
	reader := wire.NewReader(c.conn, wire.MaxFromClient)
	for {
		messages, err := c.read(reader)
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, net.ErrClosed), errors.Is(err, io.ErrClosedPipe):
			return nil
		case errors.Is(err, wire.ErrMalformed):
			c.send(wire.Refused{Code: wire.BadMessage, Reason: err.Error()})
			return err
		case err != nil:
			return err
		}
		for _, m := range messages {
			c.handle(m, join)
		}
	}
}

func (c *client) handle(m wire.Message, join func(*client, string)) {
	switch m := m.(type) {
	case wire.Hello:
		if c.name != "" {
			return
		}
		deadline := time.Time{}
		if join(c, m.Name); c.name == "" {
			deadline = time.Now().Add(helloTime)
		}
		_ = c.conn.SetReadDeadline(deadline)
	case wire.Answer:
		if seat := c.seat.Load(); seat != nil {
			seat.table.answer(seat, m)
		}
	}
}

func (c *client) read(reader *wire.Reader) ([]wire.Message, error) {
	frame, err := reader.Read()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect == nil {
		if c.dialect, err = wire.ServerDialect(frame, c.outbox.put); c.dialect == nil {
			return nil, err
		}
	}
	return c.dialect.Receive(frame)
}

// send never waits. It returns what the dialect answers on the client's behalf.
func (c *client) send(m wire.Message) []wire.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect == nil {
		return nil
	}
	replies, err := c.dialect.Send(m)
	if err != nil {
		c.outbox.close() // a client that misses a message cannot follow the duel
	}
	return replies
}
