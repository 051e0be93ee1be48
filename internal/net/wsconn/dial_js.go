package wsconn

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"syscall/js"
	"time"
)

// maxUnread is how many bytes may wait to be read before the connection is ended. A browser's WebSocket cannot make
// the server wait, as a socket does.
const maxUnread = 128 << 20

// errNotOpened is all that can be said of a failure, since a browser does not tell a page the cause.
var errNotOpened = errors.New("the server is not running, or it does not accept this page")

// Dial opens the browser's WebSocket to a ws or wss URL. The context limits only the opening.
// The browser makes its own connection, so the DialFunc is not used.
func Dial(ctx context.Context, url string, _ DialFunc) (net.Conn, error) {
	socket, err := newSocket(url)
	if err != nil {
		return nil, err
	}
	c := &conn{socket: socket, url: url, listeners: map[string]js.Func{}, readable: make(chan struct{}, 1)}
	socket.Set("binaryType", "arraybuffer")
	opened := make(chan struct{})
	ended := make(chan struct{})
	c.listen("open", func(js.Value) { close(opened) })
	c.listen("message", c.receive)
	c.listen("close", func(js.Value) {
		c.end(io.EOF)
		close(ended)
	})
	select {
	case <-opened:
		return c, nil
	case <-ended:
		err = errNotOpened
	case <-ctx.Done():
		err = ctx.Err()
	}
	select {
	case <-opened: // What the server sent before it hung up can still be read.
		return c, nil
	default:
	}
	_ = c.Close()
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("it did not answer in time")
	}
	return nil, err
}

// newSocket calls the WebSocket constructor, which throws if a page from https asks for ws.
func newSocket(url string) (socket js.Value, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the browser does not let this page connect there")
		}
	}()
	return js.Global().Get("WebSocket").New(url), nil
}

// A conn is the browser's WebSocket as a [net.Conn]. One goroutine at a time may read from it.
type conn struct {
	socket js.Value
	url    string
	// listeners holds the socket's event handlers, by the name of the event.
	listeners map[string]js.Func
	// readable has room for one signal, which wakes a Read to look at the fields below again.
	readable chan struct{}

	mu     sync.Mutex
	unread bytes.Buffer
	// err is nil until the connection has ended.
	err                         error
	readDeadline, writeDeadline time.Time
}

func (c *conn) listen(event string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	c.listeners[event] = listener
	c.socket.Call("addEventListener", event, listener)
}

func (c *conn) wakeReader() {
	select {
	case c.readable <- struct{}{}:
	default:
	}
}

// receive adds the data of a message event to the unread bytes.
func (c *conn) receive(event js.Value) {
	data := event.Get("data")
	if data.Type() == js.TypeString {
		c.end(errors.New("the server sent text in place of frames"))
		return
	}
	array := js.Global().Get("Uint8Array").New(data)
	message := make([]byte, array.Length())
	js.CopyBytesToGo(message, array)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err == nil && c.unread.Len()+len(message) > maxUnread {
		c.err = errors.New("the server sent more than could be read")
	}
	if c.err == nil {
		c.unread.Write(message)
	}
	c.wakeReader()
}

// end makes Read return err once the unread bytes are used up, unless the connection has ended already.
func (c *conn) end(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err == nil {
		c.err = err
	}
	c.wakeReader()
}

func (c *conn) Read(p []byte) (int, error) {
	for {
		n, deadline, err := c.readBuffered(p)
		if n > 0 || err != nil || len(p) == 0 {
			return n, err
		}
		var expired <-chan time.Time
		if !deadline.IsZero() {
			expired = time.After(time.Until(deadline))
		}
		select {
		case <-c.readable:
		case <-expired:
		}
	}
}

// readBuffered reads without waiting. If it has neither bytes nor an error, the deadline says how long Read may wait.
func (c *conn) readBuffered(p []byte) (n int, deadline time.Time, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case hasPassed(c.readDeadline):
		err = os.ErrDeadlineExceeded
	case c.unread.Len() > 0:
		n, err = c.unread.Read(p)
	default:
		err = c.err
	}
	return n, c.readDeadline, err
}

func hasPassed(deadline time.Time) bool { return !deadline.IsZero() && !time.Now().Before(deadline) }

// Write never waits, because the browser buffers whatever it has yet to send.
func (c *conn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err != nil {
		return 0, net.ErrClosed
	}
	if hasPassed(c.writeDeadline) {
		return 0, os.ErrDeadlineExceeded
	}
	array := js.Global().Get("Uint8Array").New(len(p))
	js.CopyBytesToJS(array, p)
	c.socket.Call("send", array)
	return len(p), nil
}

// Close ends the connection. The browser still sends what has been written.
func (c *conn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if errors.Is(c.err, net.ErrClosed) {
		return net.ErrClosed
	}
	c.err = net.ErrClosed
	c.unread = bytes.Buffer{}
	for event, listener := range c.listeners {
		c.socket.Call("removeEventListener", event, listener)
		listener.Release()
	}
	c.socket.Call("close")
	c.wakeReader()
	return nil
}

func (c *conn) SetDeadline(t time.Time) error {
	return errors.Join(c.SetReadDeadline(t), c.SetWriteDeadline(t))
}

func (c *conn) SetReadDeadline(t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readDeadline = t
	c.wakeReader()
	return nil
}

func (c *conn) SetWriteDeadline(t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.writeDeadline = t
	return nil
}

func (c *conn) LocalAddr() net.Addr  { return addr("") }
func (c *conn) RemoteAddr() net.Addr { return addr(c.url) }

// An addr is the URL of a WebSocket. A page is not told the IP address of either end.
type addr string

func (addr) Network() string  { return "websocket" }
func (a addr) String() string { return string(a) }
