//go:build !js

package wsconn

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// maxResponseHeaderSize is the most bytes of headers that are read from a server.
const maxResponseHeaderSize = 64 << 10

// Dial opens a WebSocket to a ws or wss URL, over a connection from dial. The context limits only the opening.
// It follows no redirect, since the secrets that are to be sent are meant for this server alone.
func Dial(ctx context.Context, url string, dial DialFunc) (net.Conn, error) {
	dialled := make(chan net.Conn, 1)
	client := &http.Client{
		Transport: &http.Transport{
			DialContext: func(_ context.Context, network, address string) (net.Conn, error) {
				// The transport's own context would outlive a cancelled request.
				transport, err := dial(ctx, network, address)
				if err != nil {
					return nil, dialError{err}
				}
				dialled <- transport
				return &writeFirstConn{Conn: transport, begun: make(chan struct{})}, nil
			},
			MaxResponseHeaderBytes: maxResponseHeaderSize,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	defer client.CloseIdleConnections()
	ws, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, explainFailure(response, err)
	}
	transport := <-dialled
	return newConn(ws, transport, transport.RemoteAddr()), nil
}

// errGameSocket is the failure of a link that has the port of a server's socket.
var errGameSocket = errors.New("that port is the game's socket, so leave out http:// or use the port of --web")

// A writeFirstConn fails with errGameSocket if the server begins with a frame, in which net/http would wait in vain for
// the end of a line. It reads nothing until it has been written to or closed, because net/http complains on standard
// error of a server that speaks first.
type writeFirstConn struct {
	net.Conn
	begun     chan struct{}
	beginOnce sync.Once
	// hasRead belongs to whichever goroutine is reading.
	hasRead bool
}

func (c *writeFirstConn) begin() { c.beginOnce.Do(func() { close(c.begun) }) }

func (c *writeFirstConn) Read(p []byte) (int, error) {
	<-c.begun
	n, err := c.Conn.Read(p)
	isFirst := !c.hasRead
	c.hasRead = true
	if isFirst && wire.BeginsFrame(p[:n]) {
		return 0, errGameSocket
	}
	return n, err
}

func (c *writeFirstConn) Write(p []byte) (int, error) {
	c.begin()
	return c.Conn.Write(p)
}

func (c *writeFirstConn) Close() error {
	c.begin()
	return c.Conn.Close()
}

// A dialError is the failure of a DialFunc.
type dialError struct{ error }

// explainFailure words for the player why a WebSocket could not be opened. The response is nil if none came.
func explainFailure(response *http.Response, err error) error {
	if response != nil {
		return explainResponse(response)
	}
	if failure, ok := errors.AsType[dialError](err); ok {
		return failure.error
	}
	if failure, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		reason := strings.TrimPrefix(failure.Err.Error(), "x509: ")
		return fmt.Errorf("its certificate is not trusted (%s)", safetext.Line(reason))
	}
	switch {
	case errors.Is(err, errGameSocket):
		return errGameSocket
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("it did not answer in time")
	case errors.Is(err, http.ErrSchemeMismatch):
		return errors.New("it does not use TLS, so the link must begin with http://")
	default:
		return errors.New("it did not answer as a web server does, so check the link's port")
	}
}

// explainResponse words for the player why a web server has not accepted a WebSocket.
func explainResponse(response *http.Response) error {
	status := response.StatusCode
	switch {
	case status == http.StatusBadRequest && response.TLS == nil:
		return errors.New("it refused the request (HTTP 400), so the link may have to begin with https://")
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("the web server there cannot reach the game (HTTP %d)", status)
	case status == http.StatusUpgradeRequired:
		return errors.New("a proxy on the way does not pass WebSockets on (HTTP 426)")
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Errorf("the web server there does not let us in (HTTP %d)", status)
	case response.Header.Get("Location") != "":
		return fmt.Errorf("it redirects to %.100q", strings.TrimSuffix(response.Header.Get("Location"), "ws"))
	default:
		return fmt.Errorf("there is no Spellcast server at that address (HTTP %d)", status)
	}
}
