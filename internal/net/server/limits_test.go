package server_test

import (
	"bytes"
	"fmt"
	"net"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestAMisbehavingClientHurtsOnlyItself(t *testing.T) {
	watch := func(r *rawClient) { r.sendJSON(`{"type":"hello","name":"Imp","table":1,"watch":true}`) }
	// flood repeats a message until the server complains and hangs up, which may happen during the write.
	flood := func(r *rawClient, message, wantComplaint string) {
		_, _ = r.conn.Write(bytes.Repeat(textFrame(wire.JSONFrameType, message), 500))
		r.expect(wantComplaint)
		r.expectHangUp()
	}
	for name, misbehave := range map[string]func(*rawClient){
		"garbage": func(r *rawClient) {
			_, _ = r.conn.Write(bytes.Repeat([]byte("GET / "), 12000))
			r.expect("no start marker")
		},
		"a huge frame": func(r *rawClient) {
			watch(r)
			r.write([]byte{0xde, 0xad, 0xbe, 0xef, 127, 0, 0, 0})
			r.expect("bad-message")
		},
		"a flood of lists": func(r *rawClient) { flood(r, `{"type":"list"}`, "too fast") },
		"a flood of names": func(r *rawClient) { flood(r, `{"type":"hello","name":""}`, "too fast") },
		"a flood of noise": func(r *rawClient) {
			watch(r)
			flood(r, `{"type":"juggle"}`, "too fast")
		},
		"a flood of chat": func(r *rawClient) {
			watch(r)
			flood(r, `{"type":"say","text":"!"}`, "too much talk")
		},
		"a long speech": func(r *rawClient) {
			watch(r)
			r.sendJSON(`{"type":"say","text":"` + strings.Repeat("é", 501) + `"}`)
			r.expect("at most 500 characters")
		},
		"another's answer": func(r *rawClient) {
			r.sendJSON(`{"type":"answer","id":1}`)
			r.expect("you have no seat")
			watch(r)
			r.sendJSON(`{"type":"answer","id":1,"wizard":"w1","answer":{"gestures":{"left":"P","right":"P"}}}`)
			r.expect("you have no seat")
			r.sendJSON(`{"type":"resign","wizard":"w1"}`)
			r.expect("You cannot resign")
		},
	} {
		t.Run(name, func(t *testing.T) {
			addr := serve(t, newConfig(2, 0))
			ann, bob := joinAnnAndBob(t, addr)
			misbehave(dialRaw(t, addr))
			ann.gesture("SW")
			bob.gesture("--")
			ann.gesture("--")
			if ann.view.Being(1).Moves[0].Gestures.Left != duel.Snap || len(ann.chatLines()) > 0 {
				t.Errorf("Ann sees %+v, and heard %q", ann.view.Being(1), ann.chatLines())
			}
		})
	}
}

func TestSilenceAtTheHandshakeLosesTheConnection(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the server to give up")
	}
	t.Parallel()
	dialRaw(t, serve(t, newConfig(2, 0))).expectHangUp()
}

// An injectingListener accepts the connections in a channel before those from the network.
type injectingListener struct {
	net.Listener
	injected chan net.Conn
}

func (l injectingListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.injected:
		return conn, nil
	default:
		return l.Listener.Accept()
	}
}

func TestAReaderThatNeverReadsHoldsNobodyUpAndIsDropped(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the server to give up")
	}
	t.Parallel()
	// A pipe has no buffer, so one unread frame is enough to block the server's writer.
	clientEnd, serverEnd := net.Pipe()
	injected := make(chan net.Conn, 1)
	injected <- serverEnd
	config := newConfig(2, 0)
	config.DefaultTerms.Limit = 100
	addr, _ := serveOn(t, config, injectingListener{Listener: listen(t, anyPort), injected: injected})
	_, _ = clientEnd.Write(textFrame(wire.JSONFrameType, `{"type":"hello","name":"Deaf","watch":true,"stay":true}`))
	process.Eventually(t, "its table", func() bool { return describeLobby(t, addr, "") != "" })
	ann, bob := joinAnnAndBob(t, addr)
	for range 100 {
		ann.gesture("--")
		bob.gesture("--")
	}
	ann.readUntil(func() bool { return ann.view.Over })
	process.Eventually(t, "the connection ending", func() bool {
		_, err := clientEnd.Write(nil)
		return err != nil
	})
}

func TestAtItsLimitOfConnectionsAServerDropsThoseWithoutATableFirst(t *testing.T) {
	config := newConfig(2, 0)
	config.MaxConnections = 3
	addr := serve(t, config)
	var silent []*rawClient
	for range 100 {
		silent = append(silent, dialRaw(t, addr))
	}
	ann, _ := joinAnnAndBob(t, addr)
	silent[0].expectHangUp()
	join(t, addr, netclient.Options{Name: "Cy", Watch: true})
	dial(t, addr, netclient.Options{Name: "Di"}).expectError("too many connections")
	ann.resume(addr).gesture("--") // a token is let in all the same
}

func TestAFloodOfTablesPushesOutOnlyItsOwn(t *testing.T) {
	config := newConfig(2, 1)
	config.MaxTables = 3
	config.MaxConnections = 4 // the server's own bots do not count
	config.Home = t.TempDir()
	addr := serve(t, config)
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	ann.Close()
	for range 30 {
		join(t, addr, netclient.Options{Name: "Imp"}).Close()
	}
	join(t, addr, netclient.Options{Name: "Bob"})
	join(t, addr, netclient.Options{Name: "Cy"})
	dial(t, addr, netclient.Options{Name: "Di"}).expectError("too many tables")
	ann.resume(addr).gesture("W-")
	if got := len(process.Records(config.Home)); got != 3 {
		t.Errorf("%d records are left", got)
	}
}

// A remoteListener makes every connection seem to come from one other machine.
type remoteListener struct{ net.Listener }

type remoteConn struct{ net.Conn }

func (l remoteListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return remoteConn{Conn: conn}, err
}

func (remoteConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)} }

func TestOneMachineHasOnlyItsShare(t *testing.T) {
	config := newConfig(2, 1)
	config.MaxPerAddress = 3
	addr, _ := serveOn(t, config, remoteListener{Listener: listen(t, anyPort)})
	for i := range 3 {
		join(t, addr, netclient.Options{Name: fmt.Sprint("P", i)})
	}
	dial(t, addr, netclient.Options{Name: "Di"}).expectError("too many connections from your address")
}
