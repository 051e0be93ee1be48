//go:build !js

package wsconn

import (
	"context"
	"errors"
	"net"
	"os"
	"sync/atomic"

	"github.com/coder/websocket"
)

// A conn is a WebSocket as a [net.Conn]. The library's adapter, which it embeds, can block for seconds in Close.
// Unlike a socket, a conn is closed by a deadline that passes during a read or a write.
type conn struct {
	net.Conn
	ws *websocket.Conn
	// transport is the TCP connection or the Unix socket beneath the WebSocket, and beneath any TLS.
	transport net.Conn
	remote    net.Addr
	closed    atomic.Bool
}

func newConn(ws *websocket.Conn, transport net.Conn, remote net.Addr) *conn {
	stream := websocket.NetConn(context.Background(), ws, websocket.MessageBinary)
	return &conn{Conn: stream, ws: ws, transport: transport, remote: remote}
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	return n, c.socketError(err)
}

func (c *conn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	return n, c.socketError(err)
}

// socketError returns the error that a socket would have given in place of the library's error.
func (c *conn) socketError(err error) error {
	switch {
	case err == nil:
		return nil
	case c.closed.Load():
		return net.ErrClosed
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return os.ErrDeadlineExceeded // The library cancels a context when a deadline passes.
	default:
		return err
	}
}

func (c *conn) RemoteAddr() net.Addr { return c.remote }

// Ping returns once the peer has read all that was written before. Another goroutine must be reading meanwhile.
func (c *conn) Ping(ctx context.Context) error { return c.ws.Ping(ctx) }

// CloseWrite tells the peer that nothing more will be sent, by beginning the WebSocket's closing handshake.
func (c *conn) CloseWrite() error {
	go func() { _ = c.ws.Close(websocket.StatusNormalClosure, "") }()
	return nil
}

// Close ends the connection at once, with no closing handshake.
func (c *conn) Close() error {
	if c.closed.Swap(true) {
		return net.ErrClosed
	}
	_ = c.transport.Close() // The library may have closed it already.
	// This releases the library's timers and buffers. It waits for any read or write to notice.
	go func() { _ = c.Conn.Close() }()
	return nil
}
