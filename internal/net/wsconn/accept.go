//go:build !js

package wsconn

import (
	"bufio"
	"crypto/tls"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/coder/websocket"

	"spellcast/internal/net/wire"
)

const (
	// maxMessageSize is the longest message from a client. It has room for more than the longest frame, so that a frame
	// that is too long is refused as it is on a socket.
	maxMessageSize = 2 * wire.MaxFromClient
	// maxOverhead is how many bytes a client may send that carry no data, such as WebSocket pings and empty messages.
	// The limit on frames never sees those.
	maxOverhead = 2 * maxMessageSize
	// overheadPerByte is how many such bytes each byte of data earns back. A message of one byte takes seven to send.
	overheadPerByte = 8
	// readBufferSize has room for a client's usual message. A server has one such buffer for each connection.
	readBufferSize = 256
)

// A Client describes the other end of a WebSocket, which may be behind a proxy.
type Client struct {
	Addr net.Addr
	// IsPrivate is true if nobody else can read what passes between the client and this process.
	IsPrivate bool
}

// Accept answers a request for a WebSocket, and returns the connection, whose remote address is the client's.
// It passes the underlying connection to configure. The caller must have checked the request's Origin.
// If Accept returns an error, it has sent the response.
func Accept(w http.ResponseWriter, r *http.Request, client Client, configure func(net.Conn)) (net.Conn, error) {
	hijacker := &meteringHijacker{ResponseWriter: w}
	ws, err := websocket.Accept(hijacker, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	transport := Transport(hijacker.conn.Conn)
	configure(transport)
	accepted := &acceptedConn{
		conn:      newConn(ws, transport, client.Addr),
		meter:     hijacker.conn,
		isPrivate: client.IsPrivate,
	}
	ws.SetReadLimit(maxMessageSize) // newConn has lifted the library's limit.
	return accepted, nil
}

// Transport returns the connection beneath a TLS connection, and any other connection as it is.
// Closing the result never blocks, as closing a TLS connection can.
func Transport(conn net.Conn) net.Conn {
	if secure, ok := conn.(*tls.Conn); ok {
		return secure.NetConn()
	}
	return conn
}

// An acceptedConn is the server's end of a WebSocket. It tells its meter how much data has arrived.
type acceptedConn struct {
	*conn
	meter     *meteredConn
	isPrivate bool
}

// IsPrivate is as in [Client].
func (c *acceptedConn) IsPrivate() bool { return c.isPrivate }

func (c *acceptedConn) Read(p []byte) (int, error) {
	n, err := c.conn.Read(p)
	c.meter.overhead.Store(max(0, c.meter.overhead.Load()-int64(n)*overheadPerByte))
	return n, err
}

// A meteredConn is the connection beneath a WebSocket. It fails once it has read maxOverhead bytes with no data.
type meteredConn struct {
	net.Conn
	overhead atomic.Int64
}

func (c *meteredConn) Read(p []byte) (int, error) {
	if c.overhead.Load() > maxOverhead {
		return 0, wire.Malformedf("%d KiB of WebSocket messages went by with no data", maxOverhead>>10)
	}
	n, err := c.Conn.Read(p)
	c.overhead.Add(int64(n))
	return n, err
}

// A meteringHijacker gives the WebSocket library a meteredConn in place of the request's own connection.
type meteringHijacker struct {
	http.ResponseWriter
	// conn is nil until Hijack has been called.
	conn *meteredConn
}

// Hijack implements [http.Hijacker].
func (h *meteringHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn = &meteredConn{Conn: conn}
	if buffers.Reader.Buffered() == 0 {
		buffers.Reader = bufio.NewReaderSize(h.conn, readBufferSize)
	}
	return h.conn, buffers, nil
}
