package netclient_test

import (
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/netclient"
)

func jsonFrames(texts ...string) []byte {
	data := wire.WelcomeFrame().Bytes()
	for _, text := range texts {
		data = append(data, wire.Frame{Type: 100, Body: append([]byte(text), 0)}.Bytes()...)
	}
	return data
}

// meet connects a client to a server that says its piece and hangs up. It
// returns the client, and a channel that gives all that the client wrote.
func meet(t *testing.T, piece []byte, hangUp bool) (*netclient.Client, <-chan string) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	heard := make(chan string, 1)
	go func() {
		defer func() { _ = l.Close() }()
		conn, err := l.Accept()
		if err != nil {
			return
		}
		defer func() { _ = conn.Close() }()
		if _, _ = conn.Write(piece); hangUp {
			_ = conn.(*net.TCPConn).CloseWrite()
		}
		data, _ := io.ReadAll(conn)
		heard <- string(data)
	}()
	client, err := netclient.Dial(t.Context(), l.Addr().String(), netclient.Options{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client, heard
}

const (
	started = `{"type":"event","event":{"type":"started","you":"w1","seats":[{"name":"Ann"},{"name":"B\u001bob\u202e"}]}}`
	turn    = `{"type":"event","event":{"type":"turn-began","turn":1,"phase":"normal"}}`
)

func TestTroubleGetsAPlainSentence(t *testing.T) {
	oldWelcome := wire.Frame{Type: 1, Body: []byte("\x00\x00\x00\x01Hello\x00")}.Bytes()
	notice := wire.Frame{Type: 19, Body: append(make([]byte, 19), "\x06Full.\x00"...)}.Bytes()
	for want, piece := range map[string][]byte{
		"closed the connection before the duel began":   nil,
		"closed the connection: Full.":                  slices.Concat(oldWelcome, notice),
		"no word of which wizard is ours":               slices.Concat(oldWelcome, wire.Frame{Type: 3}.Bytes()),
		"refused us: Go [2Jaway":                        jsonFrames(`{"type":"refused","code":"full","reason":"Go \u001b[2Jaway"}`),
		"the connection to the server was lost":         jsonFrames(started, turn),
		"nonsense (malformed message: the stream ended": []byte("HTTP/1.1 400 Bad Request\r\n\r\n"),
		"nonsense (malformed message: bad JSON":         jsonFrames(`{`),
		"before the duel began)":                        jsonFrames(turn),
		"there is no being m7":                          jsonFrames(started, `{"type":"event","event":{"type":"rose","being":"m7"}}`),
		"about w5, who is not in the duel":              jsonFrames(started, turn, `{"type":"question","id":1,"ask":{"type":"hand","subject":"w5"}}`),
		"makes no sense: the hand must be":              jsonFrames(started, turn, `{"type":"question","id":1,"ask":{"type":"hand","subject":"w2"}}`),
	} {
		client, _ := meet(t, piece, true)
		for range client.Updates() {
			continue
		}
		if err := client.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDialNamesTheCause(t *testing.T) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = l.Close()
	for want, given := range map[string][2]string{
		"cannot reach " + l.Addr().String(): {l.Addr().String(), "Ann"},
		"is not an address":                 {"a:b:c", "Ann"},
		"name cannot be empty":              {l.Addr().String(), " "},
	} {
		if _, err := netclient.Dial(t.Context(), given[0], netclient.Options{Name: given[1]}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	client, heard := meet(t, jsonFrames(started, turn,
		`{"type":"question","id":1,"ask":{"type":"riddle"}}`,
		`{"type":"question","id":2,"ask":{"type":"gestures"},"seconds":0.01}`,
		`{"type":"question","id":3,"ask":{"type":"gestures"}}`,
	), false)
	var name, rejection string
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Happened:
			if e, ok := u.Event.(duel.Started); ok {
				name = e.Seats[1].Name
			}
		case netclient.Withdrawn:
			client.Answer(u.ID, duel.Answer{})
			client.Answer(3, duel.Answer{Release: true})
		case netclient.Asked:
			if rejection = u.Rejection; rejection != "" {
				client.Close()
			}
		}
	}
	sent := <-heard
	if name != "Bob" || !strings.Contains(rejection, "takes only") || client.Err() != nil {
		t.Errorf("name %q, rejection %q, error %v", name, rejection, client.Err())
	}
	// The question from a later version got the usual answer. The expired one and the illegal answer were not sent.
	if strings.Count(sent, `"answer"`) != 1 || !strings.Contains(sent, `{"type":"answer","id":1}`) {
		t.Errorf("sent %q", sent)
	}
}
