package club_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/coder/websocket"

	"spellcast/duel"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
)

// allowed is the code of a request that the club has carried out.
const allowed clubwire.Code = ""

// codeOf sends a request, and returns the code of the failure, or allowed.
func codeOf(t *testing.T, m *clubtest.Member, request clubwire.Message) clubwire.Code {
	t.Helper()
	_, err := clubclient.Call[clubwire.Message](t.Context(), m.Client, request)
	failure, isFailure := errors.AsType[clubwire.Failure](err)
	if err != nil && !isFailure {
		t.Fatalf("%T: %v", request, err)
	}
	return failure.Code
}

func wantCode(t *testing.T, m *clubtest.Member, request clubwire.Message, want clubwire.Code) {
	t.Helper()
	if got := codeOf(t, m, request); got != want {
		t.Errorf("%s sent %+v, and got %q, not %q", m.Name, request, got, want)
	}
}

// classicRating returns a member's rating under the classic rules, which is zero if he has none.
func classicRating(asker *clubtest.Member, name string) clubwire.Rating {
	rating, _ := clubtest.Ask[clubwire.Profile](asker, clubwire.LookUp{Name: name}).Person.RatingFor("")
	return rating
}

// winnerOf returns the name of a duel's winner, or "".
func winnerOf(d clubwire.Duel) string {
	if d.Winner == duel.Nobody {
		return ""
	}
	return d.Players[d.Winner-1].Name
}

// moveAndLeave makes one move in a slow duel, and leaves the table once that is saved.
func moveAndLeave(m *clubtest.Member, id int, letters string) {
	seat := m.Sit(id)
	defer seat.Close()
	seat.Move(letters)
	clubtest.Await[netclient.Saved](seat)
}

// watchHall starts a member watching the hall, and waits until its lists match.
func watchHall(m *clubtest.Member, what string, matches func(clubwire.Hall) bool) clubwire.Hall {
	m.Must(clubwire.WatchHall{On: true})
	return clubtest.WaitFor(m, what, matches)
}

// A rawClient sends whatever a test likes to a club, with none of the real client's checks.
type rawClient struct {
	t       *testing.T
	dialect wire.Dialect
	reader  *wire.Reader
}

// dialRaw opens a WebSocket with those extra headers.
func dialRaw(t *testing.T, url string, header http.Header) rawClient {
	t.Helper()
	ws, _, err := websocket.Dial(t.Context(), url+"ws", &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ws.CloseNow() })
	conn := websocket.NetConn(t.Context(), ws, websocket.MessageBinary)
	c := rawClient{t: t, reader: wire.NewReader(conn, wire.MaxFromServer)}
	c.dialect = wire.NewJSONDialect(func(f wire.Frame) { _, _ = conn.Write(f.Bytes()) })
	c.send(wire.Ping{})
	return c
}

func (c rawClient) send(m wire.Message) {
	c.t.Helper()
	if _, err := c.dialect.Send(m); err != nil {
		c.t.Fatal(err)
	}
}

// next returns the next message, or nil if the connection has ended.
func (c rawClient) next() wire.Message {
	for {
		frame, err := c.reader.Read()
		if err != nil {
			return nil
		}
		if messages, _ := c.dialect.Receive(frame); len(messages) > 0 {
			return messages[0]
		}
	}
}

// ask sends a request, and returns its reply.
func (c rawClient) ask(request clubwire.Message) clubwire.Message {
	c.t.Helper()
	return c.askEncoded(clubwire.EncodeRequest(1, request))
}

func (c rawClient) askEncoded(request wire.Club) clubwire.Message {
	c.t.Helper()
	c.send(request)
	for m := c.next(); m != nil; m = c.next() {
		if encoded, ok := m.(wire.Club); ok {
			if id, reply, _ := clubwire.DecodeFromClub(encoded); id != 0 {
				return reply
			}
		}
	}
	c.t.Fatal("the club has hung up")
	return nil
}

// codeOf is like the function of that name.
func (c rawClient) codeOf(request clubwire.Message) clubwire.Code {
	c.t.Helper()
	failure, _ := c.ask(request).(clubwire.Failure)
	return failure.Code
}
