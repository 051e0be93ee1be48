package web_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/net/web"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/process"
)

func TestOnlyTheServersOwnPageMayOpenAWebSocket(t *testing.T) {
	s := startSite(t, server.Config{}, netaddr.WebConfig{PublicURL: "https://games.example/spellcast"})
	const proxied = "games.example:8080"
	for _, c := range []struct {
		about, origin, host, forwardedHost string
		want                               bool
	}{
		{about: "a program", want: true},
		{about: "the page itself", origin: "http://" + s.host, want: true},
		{about: "localhost", origin: "http://localhost:2006", host: "localhost:2006", want: true},
		{about: "an IPv6 address", origin: "http://[::1]:2006", host: "[::1]:2006", want: true},
		{about: "a local name", origin: "http://tower.local:2006", host: "tower.local:2006", want: true},
		{about: "the public URL, with Host rewritten", origin: "https://games.example", want: true},
		{about: "a proxy that passes the host on", origin: "http://" + proxied, forwardedHost: proxied, want: true},
		{about: "another site", origin: "https://other.example"},
		{about: "another site, through a proxy", origin: "https://other.example", forwardedHost: proxied},
		{about: "another port", origin: "http://127.0.0.1:1"},
		{about: "a longer name", origin: "https://games.example.other.example"},
		{about: "the public URL without TLS", origin: "http://games.example", host: "games.example"},
		{about: "a sandboxed page", origin: "null"},
		{about: "DNS rebinding", origin: "http://other.example:2006", host: "other.example:2006"},
	} {
		header := http.Header{}
		values := map[string]string{"Origin": c.origin, "Host": c.host, "X-Forwarded-Host": c.forwardedHost}
		for name, value := range values {
			if value != "" {
				header.Set(name, value)
			}
		}
		raw, status := openWebSocket(t, s.url, header)
		if (raw != nil) != c.want || raw == nil && status != http.StatusForbidden {
			t.Errorf("%s gives %d", c.about, status)
		}
	}
	_, _, body := request(t, http.MethodGet, s.url, http.Header{"Host": {"other.example"}})
	if !strings.Contains(body, "--web-url") {
		t.Errorf("under an unknown name, the page is %q", body)
	}
}

func forwardedFor(values ...string) http.Header { return http.Header{"X-Forwarded-For": values} }

func TestAForwardedAddressCountsOnlyIfTheProxyIsTrusted(t *testing.T) {
	const tooMany = "too many connections from your address"
	game := server.Config{MaxPerAddress: 2}
	trusting := startSite(t, game, netaddr.WebConfig{TrustProxy: true})
	first := dialRaw(t, trusting.url, forwardedFor("192.0.2.1"))
	first.expect("Welcome")
	dialRaw(t, trusting.url, forwardedFor("198.51.100.1, 192.0.2.1")).expect("Welcome")
	dialRaw(t, trusting.url, forwardedFor("127.0.0.1", "198.51.100.2,192.0.2.1:4000")).expect(tooMany)
	dialRaw(t, trusting.url, forwardedFor("192.0.2.1, 192.0.2.2")).expect("Welcome")
	for i, want := range []string{"Welcome", "Welcome", tooMany} {
		dialRaw(t, trusting.url, forwardedFor(fmt.Sprint("2001:db8::", i+1))).expect(want)
	}
	_ = first.ws.CloseNow()
	process.Eventually(t, "room for the address", func() bool {
		frame, _ := dialRaw(t, trusting.url, forwardedFor("192.0.2.1")).frames.Read()
		return bytes.Contains(frame.Body, []byte("Welcome"))
	})

	wary := startSite(t, game, netaddr.WebConfig{})
	for range 3 {
		dialRaw(t, wary.url, forwardedFor("192.0.2.1")).expect("Welcome")
	}
}

func TestAMisbehavingWebSocketIsClosed(t *testing.T) {
	s := startPlainSite(t)
	for name, misbehave := range map[string]func(*rawClient){
		"a frame that is too long": func(r *rawClient) {
			r.send(jsonFrame(strings.Repeat(" ", wire.MaxFromClient)))
			r.expect("not from 16 to 65536")
		},
		"a flood of frames": func(r *rawClient) {
			r.send(bytes.Repeat(jsonFrame(`{"type":"juggle"}`), 500))
			r.expect("too fast")
		},
		"a flood of empty messages": func(r *rawClient) {
			for range 45000 {
				r.send(nil)
			}
			r.expect("with no data")
		},
		"a message that is too long": func(r *rawClient) {
			r.send(bytes.Repeat(jsonFrame(`{"type":"juggle"}`+strings.Repeat(" ", 60000)), 3))
		},
		"text": func(r *rawClient) { _ = r.ws.Write(r.t.Context(), websocket.MessageText, []byte("hello")) },
	} {
		t.Run(name, func(t *testing.T) {
			raw := dialRaw(t, s.url, nil)
			raw.send(jsonFrame(`{"type":"list"}`))
			raw.expect(`"tables"`)
			misbehave(raw)
			raw.expectHangUp()
		})
	}
}

func TestFramesMayBeSplitAndJoinedAcrossMessages(t *testing.T) {
	raw := dialRaw(t, startPlainSite(t).url, nil)
	// Sent byte by byte, this frame takes more bytes than a client may send with no data.
	for _, b := range jsonFrame(`{"type":"list"}` + strings.Repeat(" ", 50000)) {
		raw.send([]byte{b})
	}
	raw.expect(`"tables"`)
	raw.send(append(jsonFrame(`{"type":"ping"}`), jsonFrame(`{"type":"hello","name":"Ann"}`)...))
	raw.expect(`"pong"`)
	raw.expect(`"seated"`)
}

func TestSilenceLosesTheConnectionButNotASeatedWebSocket(t *testing.T) {
	t.Parallel()
	s := startPlainSite(t)
	seated := dialRaw(t, s.url, nil)
	seated.send(jsonFrame(`{"type":"hello","name":"Ann"}`))
	slow := dialTCP(t, s.host)
	_, _ = io.WriteString(slow, "GET / HTTP/1.1\r\nHost: ")
	dialRaw(t, s.url, nil).expectHangUp()
	if _, err := io.Copy(io.Discard, slow); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("half a request has kept its connection")
	}
	seated.send(jsonFrame(`{"type":"ping"}`))
	seated.expect(`"pong"`)
}

func TestLargeRequestsAreRefused(t *testing.T) {
	s := startPlainSite(t)
	for want, rest := range map[string]string{
		"431": "Cookie: " + strings.Repeat("x", 40<<10) + "\r\n\r\n",
		"413": "Content-Length: 1000000000\r\n\r\n",
	} {
		conn := dialTCP(t, s.host)
		_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\nHost: localhost\r\n"+rest)
		if reply, _ := io.ReadAll(conn); !bytes.HasPrefix(reply, []byte("HTTP/1.1 "+want)) {
			t.Errorf("got %.40q, want %s", reply, want)
		}
	}
}

// The game server drops a client that does not read by a write deadline, or by Close while it holds a table's mutex.
func TestAWriteToAWebSocketThatIsNotReadEndsAtItsDeadlineOrAtClose(t *testing.T) {
	accepted := make(chan net.Conn, 1)
	front := httptest.NewServer(web.NewHandler(web.Options{Accept: func(conn net.Conn) { accepted <- conn }}))
	defer front.Close()
	const delay = 200 * time.Millisecond
	for want, interrupt := range map[error]func(net.Conn){
		os.ErrDeadlineExceeded: func(conn net.Conn) { _ = conn.SetWriteDeadline(time.Now().Add(delay)) },
		net.ErrClosed:          func(conn net.Conn) { time.AfterFunc(delay, func() { _ = conn.Close() }) },
	} {
		dialRaw(t, front.URL+"/", nil)
		conn := <-accepted
		interrupt(conn)
		var err error
		for chunk := make([]byte, 16<<10); err == nil; {
			_, err = conn.Write(chunk)
		}
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		_ = conn.Close()
	}
}

func TestSilentConnectionsMakeRoomForAPlayer(t *testing.T) {
	s := startPlainSite(t)
	player := dialRaw(t, s.url, nil)
	player.send(jsonFrame(`{"type":"hello","name":"Ann"}`))
	oldest := dialTCP(t, s.host)
	_, _ = io.WriteString(oldest, "GET /missing HTTP/1.1\r\nHost: localhost\r\n\r\n")
	if _, err := oldest.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	// The server would keep this connection for 30 seconds, so the deadline tells the two ways of closing it apart.
	_ = oldest.SetDeadline(time.Now().Add(20 * time.Second))
	for range 1100 {
		dialTCP(t, s.host)
	}
	if _, err := io.Copy(io.Discard, oldest); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the oldest connection is still open")
	}
	dialRaw(t, s.url, nil).expect("Welcome")
	player.send(jsonFrame(`{"type":"ping"}`))
	player.expect(`"pong"`)
}
