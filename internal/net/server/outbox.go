package server

import (
	"context"
	"iter"
	"net"
	"sync"
	"time"

	"spellcast/internal/net/wire"
)

const (
	// maxBacklog is how many batches may wait for a client that does not read, before it is disconnected.
	maxBacklog = 10000
	// writeChunkSize is roughly how many bytes go in one write. Each write must finish within wire.SilenceTimeout.
	writeChunkSize = 16 << 10
	// lingerTimeout is how long a client has to hang up after the server's last frame.
	lingerTimeout = 2 * time.Second
)

// A batch is a sequence of messages for one client. The client's writing goroutine runs the iterator,
// so the messages are made and encoded only as fast as the client reads them.
type batch = iter.Seq[wire.Message]

// An outbox queues batches for one connection, so that a table never waits for a slow client.
type outbox struct {
	mu      sync.Mutex
	backlog []batch
	closed  bool
	// hasWork is true if there may be something to write that no writer has seen.
	hasWork bool
	// hasWriter is true while a goroutine writes, and for good once it has closed the connection. An idle connection
	// has no such goroutine, whose stack would take memory and lengthen each garbage collection.
	hasWriter bool
}

// notify notes that there may be something to write, and reports whether the caller must start a writer.
func (o *outbox) notify() (needsWriter bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	needsWriter = !o.hasWriter
	o.hasWork = true
	o.hasWriter = true
	return needsWriter
}

// keepsWriter reports whether the writer has more to do. If not, the writer must return.
func (o *outbox) keepsWriter() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.hasWriter = o.hasWork
	o.hasWork = false
	return o.hasWriter
}

// push queues a batch, or drops it if the outbox is closed.
// If that makes the backlog too long, push discards the backlog, closes the outbox and returns true.
func (o *outbox) push(b batch) (overflowed bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return false
	}
	o.backlog = append(o.backlog, b)
	if len(o.backlog) <= maxBacklog {
		return false
	}
	o.backlog = nil
	o.closed = true
	return true
}

// take empties the queue and returns what it held. If closed is true, nothing will follow.
func (o *outbox) take() (backlog []batch, closed bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	backlog = o.backlog
	o.backlog = nil
	return backlog, o.closed
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
}

// send queues a message for the client. It never blocks.
func (c *client) send(m wire.Message) {
	c.sendBatch(func(yield func(wire.Message) bool) { yield(m) })
}

// sendBatch queues a batch for the client, and disconnects a client that has fallen too far behind. It never blocks.
func (c *client) sendBatch(b batch) {
	overflowed := c.outbox.push(b)
	if overflowed {
		_ = c.conn.Close()
	}
	c.wakeWriter()
}

// hangUp ends the connection once the messages in the queue are written. Later messages are dropped.
func (c *client) hangUp() {
	c.outbox.close()
	c.wakeWriter()
}

// wakeWriter makes sure that a goroutine writes whatever is queued or encoded. It never blocks.
func (c *client) wakeWriter() {
	if c.outbox.notify() {
		go c.writeLoop()
	}
}

// writeLoop writes the queued messages until there are no more. If the server has hung up or a write fails, it closes
// the connection, and tells the server that the client's writing is done.
func (c *client) writeLoop() {
	for c.outbox.keepsWriter() {
		backlog, closed := c.outbox.take()
		if err := c.writeBacklog(backlog); err != nil {
			// A client that has missed a message cannot follow the duel.
			c.hangUp()
			_ = c.conn.Close()
			c.server.goroutines.Done()
			return
		}
		if closed {
			c.confirmResult()
			closeGracefully(c.conn)
			c.server.goroutines.Done()
			return
		}
	}
}

// confirmResult frees the seat of a WebSocket's client once it has read the result of its duel. A socket's client says
// that with a Leave after the server has hung up, but nothing can be sent on a WebSocket that either end has closed.
func (c *client) confirmResult() {
	webSocket, ok := c.conn.(interface{ Ping(context.Context) error })
	if !ok || !c.isFinished.Load() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), lingerTimeout)
	defer cancel()
	if webSocket.Ping(ctx) == nil {
		_, _ = c.handle(wire.Leave{}) // The error only says that the client has left.
	}
}

// closeGracefully closes the writing half of a connection at once, and the rest after lingerTimeout. Closing a socket
// that has unread input resets it, which can destroy the last frames before the client has read them.
func closeGracefully(conn net.Conn) {
	if socket, ok := conn.(interface{ CloseWrite() error }); ok {
		if err := socket.CloseWrite(); err == nil {
			time.AfterFunc(lingerTimeout, func() { _ = conn.Close() })
			return
		}
	}
	_ = conn.Close()
}

// writeBacklog encodes and writes every message in the backlog, and handles the answers that the dialect gives
// to questions that it cannot express.
func (c *client) writeBacklog(backlog []batch) error {
	for _, messages := range backlog {
		for m := range messages {
			answers, err := c.codec.encode(m)
			if err != nil {
				return err
			}
			if err := c.flush(writeChunkSize); err != nil {
				return err
			}
			for _, answer := range answers {
				_, _ = c.handle(answer) // handling an answer never fails
			}
		}
	}
	return c.flush(1)
}

// flush writes the codec's output to the connection, if there are at least minSize bytes of it.
func (c *client) flush(minSize int) error {
	output := c.codec.takeOutput(minSize)
	if output == nil {
		return nil
	}
	defer releaseOutput(output)
	_ = c.conn.SetWriteDeadline(time.Now().Add(wire.SilenceTimeout))
	_, err := c.conn.Write(output.Bytes())
	return err
}
