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

func jsonFrame(text string) []byte {
	return wire.Frame{Type: 100, Body: append([]byte(text), 0)}.Bytes()
}

func TestAMisbehavingClientHurtsOnlyItself(t *testing.T) {
	watch := func(r *raw) { r.text(100, `{"type":"hello","name":"Imp","table":1,"watch":true}`) }
	flood := func(r *raw, text string) { _, _ = r.conn.Write(bytes.Repeat(jsonFrame(text), 500)) }
	for name, misbehave := range map[string]func(*raw){
		"garbage":          func(r *raw) { _, _ = r.conn.Write(bytes.Repeat([]byte("GET / "), 12000)); r.expect("no start marker") },
		"a huge frame":     func(r *raw) { watch(r); r.write([]byte{0xde, 0xad, 0xbe, 0xef, 127, 0, 0, 0}); r.expect("bad-message") },
		"a flood of lists": func(r *raw) { flood(r, `{"type":"list"}`); r.expect("too fast"); r.hungUp() },
		"a flood of names": func(r *raw) { flood(r, `{"type":"hello","name":""}`); r.expect("too fast"); r.hungUp() },
		"a flood of noise": func(r *raw) { watch(r); flood(r, `{"type":"juggle"}`); r.expect("too fast"); r.hungUp() },
		"a flood of chat":  func(r *raw) { watch(r); flood(r, `{"type":"say","text":"!"}`); r.expect("too much talk"); r.hungUp() },
		"a long speech": func(r *raw) {
			watch(r)
			r.text(100, `{"type":"say","text":"`+strings.Repeat("é", 501)+`"}`)
			r.expect("at most 500 characters")
		},
		"another's answer": func(r *raw) {
			r.text(100, `{"type":"answer","id":1}`)
			r.expect("you have no seat")
			watch(r)
			r.text(100, `{"type":"answer","id":1,"wizard":"w1","answer":{"gestures":{"left":"P","right":"P"}}}`)
			r.expect("you have no seat")
			r.text(100, `{"type":"resign","wizard":"w1"}`)
			r.expect("You cannot resign")
		},
	} {
		t.Run(name, func(t *testing.T) {
			addr := serve(t, house(2, 0))
			ann, bob := pair(t, addr)
			misbehave(dialRaw(t, addr))
			ann.gesture("SW")
			bob.gesture("--")
			if ann.gesture("--"); ann.view.Being(1).Moves[0].Gestures.Left != duel.Snap || len(said(ann)) > 0 {
				t.Errorf("Ann sees %+v, and heard %q", ann.view.Being(1), said(ann))
			}
		})
	}
}

func TestSilenceAtTheHandshakeLosesTheConnection(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the server to give up")
	}
	t.Parallel()
	dialRaw(t, serve(t, house(2, 0))).hungUp()
}

// piped gives the server connections that hold nothing, so that one unread frame fills them.
type piped struct {
	net.Listener
	deaf chan net.Conn
}

func (p piped) Accept() (net.Conn, error) {
	select {
	case conn := <-p.deaf:
		return conn, nil
	default:
		return p.Listener.Accept()
	}
}

func TestAReaderThatNeverReadsHoldsNobodyUpAndIsDropped(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the server to give up")
	}
	t.Parallel()
	ours, theirs := net.Pipe()
	deaf := make(chan net.Conn, 1)
	deaf <- theirs
	config := house(2, 0)
	config.DefaultTerms.Limit = 100
	addr, _ := serveAt(t, config, "127.0.0.1:0", func(l net.Listener) net.Listener { return piped{l, deaf} })
	_, _ = ours.Write(jsonFrame(`{"type":"hello","name":"Deaf","watch":true,"stay":true}`))
	process.Eventually(t, "its table", func() bool { return lobby(t, addr, "") != "" })
	ann, bob := pair(t, addr)
	for range 100 {
		ann.gesture("--")
		bob.gesture("--")
	}
	ann.until(func() bool { return ann.view.Over })
	process.Eventually(t, "the connection ending", func() bool {
		_, err := ours.Write(nil)
		return err != nil
	})
}

func TestAtItsLimitOfConnectionsAServerDropsStrangersFirst(t *testing.T) {
	config := house(2, 0)
	config.MaxConnections = 3
	addr := serve(t, config)
	var silent []*raw
	for range 100 {
		silent = append(silent, dialRaw(t, addr))
	}
	ann, _ := pair(t, addr)
	silent[0].hungUp()
	sit(t, addr, netclient.Options{Name: "Cy", Watch: true})
	if err := join(t, addr, "Di", false).refusal(); !strings.Contains(err.Error(), "too many connections") {
		t.Error(err)
	}
	ann.back(addr).gesture("--") // a token is let in all the same
}

func TestAFloodOfTablesPushesOutOnlyItsOwn(t *testing.T) {
	config := house(2, 1)
	config.MaxTables, config.MaxConnections, config.Home = 3, 4, t.TempDir() // its own bots are no connections
	addr := serve(t, config)
	ann := sit(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	ann.Close()
	for range 30 {
		sit(t, addr, netclient.Options{Name: "Imp"}).Close()
	}
	sit(t, addr, netclient.Options{Name: "Bob"})
	sit(t, addr, netclient.Options{Name: "Cy"})
	if err := join(t, addr, "Di", false).refusal(); !strings.Contains(err.Error(), "too many tables") {
		t.Error(err)
	}
	ann.back(addr).gesture("W-")
	if got := len(process.Records(config.Home)); got != 3 {
		t.Errorf("%d records are left", got)
	}
}

// afar makes every connection seem to come from one other machine.
type afar struct{ net.Listener }

type distant struct{ net.Conn }

func (a afar) Accept() (net.Conn, error) {
	conn, err := a.Listener.Accept()
	return distant{conn}, err
}

func (distant) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)} }

func TestOneMachineHasOnlyItsShare(t *testing.T) {
	config := house(2, 1)
	config.MaxPerAddress = 3
	addr, _ := serveAt(t, config, "127.0.0.1:0", func(l net.Listener) net.Listener { return afar{l} })
	for i := range 3 {
		sit(t, addr, netclient.Options{Name: fmt.Sprint("P", i)})
	}
	if err := join(t, addr, "Di", false).refusal(); !strings.Contains(err.Error(), "too many connections from your address") {
		t.Error(err)
	}
}
