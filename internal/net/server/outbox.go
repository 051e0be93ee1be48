package server

import (
	"iter"
	"sync"
	"time"

	"spellcast/internal/net/wire"
)

const (
	// maxBacklog is how many runs of messages may wait for a client that does not read.
	maxBacklog = 10000
	// writeSize is about how much goes in one write, which has as long as a dead link.
	writeSize = 16 << 10
	// lingerTime is how long a client has to hang up after the server's last word.
	lingerTime = 2 * time.Second
)

// An outbox queues messages for one connection, so that no table waits for a
// slow reader. They are made and encoded only as the client takes them.
type outbox struct {
	wake chan struct{}

	mu      sync.Mutex
	backlog []iter.Seq[wire.Message]
	closed  bool
}

func (o *outbox) nudge() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// send never waits.
func (c *client) send(m wire.Message) { c.queue(func(yield func(wire.Message) bool) { yield(m) }) }

func (c *client) queue(run iter.Seq[wire.Message]) {
	defer c.nudge()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	if c.backlog = append(c.backlog, run); len(c.backlog) > maxBacklog {
		c.backlog, c.closed = nil, true
		_ = c.conn.Close()
	}
}

// hangUp takes no more messages, and ends the connection once those in the queue are written.
func (o *outbox) hangUp() {
	defer o.nudge()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
}

// deliver writes the queue until it is hung up or the connection fails.
func (c *client) deliver() {
	for range c.wake {
		c.mu.Lock()
		backlog, closed := c.backlog, c.closed
		c.backlog = nil
		c.mu.Unlock()
		if err := c.write(backlog); err != nil {
			c.hangUp()
			_ = c.conn.Close()
			return
		}
		if closed {
			break
		}
	}
	// Closing a socket that still has unread input resets it, which can destroy the last frames before the client reads them.
	if half, ok := c.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		time.AfterFunc(lingerTime, func() { _ = c.conn.Close() })
	} else {
		_ = c.conn.Close()
	}
}

func (c *client) write(backlog []iter.Seq[wire.Message]) error {
	for _, run := range backlog {
		for m := range run {
			standIns, err := c.encode(m)
			if err == nil {
				err = c.flush(writeSize)
			}
			if err != nil {
				return err // a client that misses a message cannot follow the duel
			}
			for _, standIn := range standIns {
				_, _ = c.handle(standIn) // an answer ends no connection
			}
		}
	}
	return c.flush(1)
}

// encode returns what the dialect answers on the client's behalf.
func (c *client) encode(m wire.Message) ([]wire.Message, error) {
	c.codec.Lock()
	defer c.codec.Unlock()
	if c.dialect == nil {
		return nil, nil
	}
	return c.dialect.Send(m)
}

// flush writes what has been encoded, if there is at least that much.
func (c *client) flush(least int) error {
	c.codec.Lock()
	data := c.encoded
	if len(data) < least {
		c.codec.Unlock()
		return nil
	}
	c.encoded = nil
	c.codec.Unlock()
	_ = c.conn.SetWriteDeadline(time.Now().Add(wire.SilenceTimeout))
	_, err := c.conn.Write(data)
	return err
}
