package netclient_test

import (
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/hackfest"
	"spellcast/internal/net/wire/handshake"
	"spellcast/netclient"
)

const (
	// started begins a duel against a wizard whose name holds control characters.
	started = `{"type":"event","event":` +
		`{"type":"started","you":"w1","seats":[{"name":"Ann"},{"name":"B\u001bob\u202e"}]}}`
	turnBegan = `{"type":"event","event":{"type":"turn-began","turn":1,"phase":"normal"}}`
)

// jsonScript returns the bytes that a server sends to greet a client and then to give it the JSON messages.
func jsonScript(messages ...string) []byte {
	data := handshake.WelcomeFrame().Bytes()
	for _, text := range messages {
		data = append(data, wire.Frame{Type: wire.JSONFrameType, Body: append([]byte(text), 0)}.Bytes()...)
	}
	return data
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func dial(t *testing.T, l net.Listener, options netclient.Options) *netclient.Client {
	t.Helper()
	client, err := netclient.Dial(t.Context(), l.Addr().String(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

// dialScripted connects a client to a server that writes the script and then, if hangUp is set, ends its stream.
// It returns the client, and a channel that gives everything that the client wrote once the client has hung up.
func dialScripted(t *testing.T, script []byte, hangUp bool) (*netclient.Client, <-chan string) {
	t.Helper()
	return dialScriptedWith(t, netclient.Options{Name: "Ann"}, script, hangUp)
}

// dialScriptedWith is like dialScripted, for a client with those options.
func dialScriptedWith(
	t *testing.T, options netclient.Options, script []byte, hangUp bool,
) (*netclient.Client, <-chan string) {
	t.Helper()
	l := listen(t)
	written := make(chan string, 1)
	go func() {
		defer func() { _ = l.Close() }()
		conn, err := l.Accept()
		if err != nil {
			return
		}
		defer func() { _ = conn.Close() }()
		_, _ = conn.Write(script)
		if hangUp {
			_ = conn.(*net.TCPConn).CloseWrite()
		}
		data, _ := io.ReadAll(conn)
		written <- string(data)
	}()
	return dial(t, l, options), written
}

func TestEachFailureGetsAPlainSentence(t *testing.T) {
	hackfestWelcome := hackfest.WelcomeFrame("Hello").Bytes()
	askGestures := wire.Frame{Type: 3}.Bytes()
	askHandOf := func(subject string) string {
		return `{"type":"question","id":1,"ask":{"type":"hand","subject":"` + subject + `"}}`
	}
	const (
		refused        = `{"type":"refused","code":"full","reason":"Go \u001b[2Jaway"}`
		unknownMonster = `{"type":"event","event":{"type":"rose","being":"m7"}}`
	)
	for want, script := range map[string][]byte{
		"closed the connection: Full.":    slices.Concat(hackfestWelcome, hackfest.InfoFrame("Full.").Bytes()),
		"no word of which wizard is ours": slices.Concat(hackfestWelcome, askGestures),

		"closed the connection before the duel began":   nil,
		"refused us: Go [2Jaway":                        jsonScript(refused),
		"the connection to the server was lost":         jsonScript(started, turnBegan),
		"nonsense (malformed message: the stream ended": []byte("HTTP/1.1 400 Bad Request\r\n\r\n"),
		"nonsense (malformed message: bad JSON":         jsonScript(`{`),
		"before the duel began)":                        jsonScript(turnBegan),
		"there is no being m7":                          jsonScript(started, unknownMonster),
		"about w5, who is not in the duel":              jsonScript(started, turnBegan, askHandOf("w5")),
		"makes no sense: the hand must be":              jsonScript(started, turnBegan, askHandOf("w2")),
	} {
		client, _ := dialScripted(t, script, true)
		for range client.Updates() {
			continue
		}
		if err := client.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDialNamesTheCause(t *testing.T) {
	l := listen(t)
	_ = l.Close()
	closedAddr := l.Addr().String()
	for _, c := range []struct{ addr, name, want string }{
		{addr: closedAddr, name: "Ann", want: "cannot reach " + closedAddr},
		{addr: "a:b:c", name: "Ann", want: "is not an address"},
		{addr: closedAddr, name: " ", want: "name cannot be empty"},
	} {
		_, err := netclient.Dial(t.Context(), c.addr, netclient.Options{Name: c.name})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestOnlyLegalAnswersToOpenQuestionsAreSent(t *testing.T) {
	client, written := dialScripted(t, jsonScript(started, turnBegan,
		`{"type":"question","id":1,"ask":{"type":"riddle"}}`,
		`{"type":"question","id":2,"ask":{"type":"gestures"}}`,
		`{"type":"question","id":3,"ask":{"type":"gestures"},"seconds":0.01}`,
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
			client.Answer(2, duel.Answer{Release: true})
		case netclient.Asked:
			rejection = u.Rejection
			if rejection != "" {
				client.Close()
			}
		}
	}
	sent := <-written
	if name != "Bob" || !strings.Contains(rejection, "takes only") || client.Err() != nil {
		t.Errorf("name %q, rejection %q, error %v", name, rejection, client.Err())
	}
	// The question from a later version gets the usual answer. The late answer and the illegal answer are not sent.
	if strings.Count(sent, `"answer"`) != 1 || !strings.Contains(sent, `{"type":"answer","id":1}`) {
		t.Errorf("sent %q", sent)
	}
}
