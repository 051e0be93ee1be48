package web_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/net/web"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// A site is a game server with tables of two, behind a web server on the loopback.
type site struct {
	// url is the address of the page with no proxy between, and host is its host and port.
	url, host string
	log       *process.Log
	stop      func()
}

// startSite runs a site until the test ends. It takes a free port unless the web's configuration has an address.
func startSite(t *testing.T, game server.Config, config netaddr.WebConfig) site {
	t.Helper()
	if config.Address == "" {
		config.Address = ":0"
	}
	log := &process.Log{}
	game.Log = slog.New(slog.NewTextHandler(log, nil))
	game.DefaultTerms = duel.Terms{Seats: make([]duel.Place, 2), Limit: 3}
	srv, err := server.New(game)
	if err != nil {
		t.Fatal(err)
	}
	if game.Home != "" {
		srv.RestoreTables()
	}
	front, err := web.Listen(t.Context(), config, true)
	if err != nil {
		t.Fatal(err)
	}
	srv.SetWebURL(front.URL())
	front.Start(t.Context(), srv.Accept, game.Log)
	stop := func() {
		front.Close()
		srv.Close()
	}
	t.Cleanup(stop)
	host := front.Config().Address
	return site{url: "http://" + host + "/", host: host, log: log, stop: stop}
}

func startPlainSite(t *testing.T) site {
	t.Helper()
	return startSite(t, server.Config{}, netaddr.WebConfig{})
}

func dial(t *testing.T, link string, options netclient.Options) *netclient.Client {
	t.Helper()
	client, err := netclient.Dial(t.Context(), link, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

// await reads a client's updates until one of type U arrives.
func await[U netclient.Update](t *testing.T, client *netclient.Client) U {
	t.Helper()
	for {
		select {
		case update, open := <-client.Updates():
			if !open {
				t.Fatalf("the client ended: %v", client.Err())
			}
			if wanted, ok := update.(U); ok {
				return wanted
			}
		case <-time.After(process.Timeout):
			t.Fatal("the server has gone quiet")
		}
	}
}

// seat joins by a link, and returns what the server says of the place.
func seat(t *testing.T, link string, options netclient.Options) netclient.Seated {
	t.Helper()
	return await[netclient.Seated](t, dial(t, link, options))
}

// refusal joins by a link, and returns the error with which the client ends.
func refusal(t *testing.T, link string, options netclient.Options) error {
	t.Helper()
	client := dial(t, link, options)
	for update := range client.Updates() {
		if seated, ok := update.(netclient.Seated); ok {
			t.Fatalf("the client was seated at table %d", seated.Table)
		}
	}
	return client.Err()
}

// request sends a request with no body, and returns the response and its body. It follows no redirect.
func request(t *testing.T, method, url string, header http.Header) (status int, got http.Header, body string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	req.Header = header.Clone()
	if header == nil {
		req.Header = http.Header{}
	}
	req.Host = header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(data)
}

// A rawClient sends WebSocket messages and reads frames, and knows no dialect.
type rawClient struct {
	t      *testing.T
	ws     *websocket.Conn
	frames *wire.Reader
}

// openWebSocket asks for the WebSocket of a page with those headers, and returns nil and the status if it is refused.
func openWebSocket(t *testing.T, pageURL string, header http.Header) (*rawClient, int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), process.Timeout)
	t.Cleanup(cancel)
	options := &websocket.DialOptions{HTTPHeader: header, Host: header.Get("Host")}
	ws, response, err := websocket.Dial(ctx, pageURL+"ws", options)
	if response == nil {
		t.Fatal(err)
	}
	if err != nil {
		return nil, response.StatusCode
	}
	t.Cleanup(func() { _ = ws.CloseNow() })
	frames := wire.NewReader(websocket.NetConn(ctx, ws, websocket.MessageBinary), wire.MaxFromServer)
	return &rawClient{t: t, ws: ws, frames: frames}, response.StatusCode
}

func dialRaw(t *testing.T, pageURL string, header http.Header) *rawClient {
	t.Helper()
	raw, status := openWebSocket(t, pageURL, header)
	if raw == nil {
		t.Fatalf("the WebSocket was refused with %d", status)
	}
	return raw
}

func jsonFrame(text string) []byte {
	return wire.Frame{Type: wire.JSONFrameType, Body: append([]byte(text), 0)}.Bytes()
}

// send sends one binary message. A failure shows in what is read next.
func (r *rawClient) send(data []byte) { _ = r.ws.Write(r.t.Context(), websocket.MessageBinary, data) }

// expect reads frames until one contains the text.
func (r *rawClient) expect(text string) {
	r.t.Helper()
	for {
		frame, err := r.frames.Read()
		if err != nil {
			r.t.Fatalf("no frame had %q: %v", text, err)
		}
		if bytes.Contains(frame.Body, []byte(text)) {
			return
		}
	}
}

// expectHangUp reads until the server ends the connection.
func (r *rawClient) expectHangUp() {
	r.t.Helper()
	for {
		_, err := r.frames.Read()
		if errors.Is(err, context.DeadlineExceeded) {
			r.t.Fatal("the server has not hung up")
		}
		if err != nil {
			return
		}
	}
}

// dialTCP opens a connection on which a read fails if the server hangs.
func dialTCP(t *testing.T, host string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", host)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(process.Timeout))
	return conn
}
