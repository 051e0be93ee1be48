package server

import (
	"net"
	"sync"
	"time"

	"spellcast/internal/wire"
)

// A client that does not read is dropped once this much waits for it, or a write has taken this long.
const (
	maxBacklog = 4 << 20
	writeTime  = 30 * time.Second
	// lingerTime is how long a client has to hang up after the server's last word.
	lingerTime = 5 * time.Second
)

// An outbox queues frames for one connection, so that no table waits for a slow reader.
type outbox struct {
	conn net.Conn
	wake chan struct{}

	mu      sync.Mutex
	backlog []byte
	closed  bool
}

func newOutbox(conn net.Conn) *outbox { return &outbox{conn: conn, wake: make(chan struct{}, 1)} }

func (o *outbox) put(f wire.Frame) {
	o.change(func() {
		if o.closed {
			return
		}
		if o.backlog = append(o.backlog, f.Bytes()...); len(o.backlog) > maxBacklog {
			o.backlog, o.closed = nil, true
			_ = o.conn.Close()
		}
	})
}

// close takes no more frames, and ends the connection once those in the queue are written.
func (o *outbox) close() { o.change(func() { o.closed = true }) }

func (o *outbox) change(edit func()) {
	o.mu.Lock()
	edit()
	o.mu.Unlock()
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// deliver writes the queue until the outbox is closed or the connection fails.
func (o *outbox) deliver() {
	for range o.wake {
		o.mu.Lock()
		data, closed := o.backlog, o.closed
		o.backlog = nil
		o.mu.Unlock()
		if len(data) > 0 {
			_ = o.conn.SetWriteDeadline(time.Now().Add(writeTime))
			if _, err := o.conn.Write(data); err != nil {
				_ = o.conn.Close()
				return
			}
		}
		if closed {
			o.hangUp()
			return
		}
	}
}

// hangUp ends the connection gently. Closing a socket that still has unread
// input resets it, which can destroy the last frames before the client reads them.
func (o *outbox) hangUp() {
	if half, ok := o.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		time.AfterFunc(lingerTime, func() { _ = o.conn.Close() })
		return
	}
	_ = o.conn.Close()
}
