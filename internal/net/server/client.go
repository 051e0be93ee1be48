package server

import (
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
)

const (
	// helloTime is how long a client has for its first frame, and lobbyTime for reaching a table.
	helloTime = 10 * time.Second
	lobbyTime = 2 * time.Minute
	// A client may send frames this often, not counting the answers that are taken.
	frameRate, frameBurst = 10, 100
	// dearFrame is how many frames one counts as that gives the server much to do.
	dearFrame = 10
)

var errLeft = errors.New("the client has left")

// A client is one connection. This file reads it, and outbox.go writes it.
type client struct {
	server *Server
	conn   net.Conn
	origin origin
	since  time.Time
	// table is nil until he has been taken in.
	table atomic.Pointer[table]

	// These belong to the reader.
	allowance *rate.Limiter
	pings     bool

	// These belong to the table. wizard is Nobody for a spectator.
	name, token string
	wizard      duel.ID
	stay        bool
	feed        *feed

	outbox
	// codec guards the dialect, which is nil until the first frame, and what that has written.
	codec   sync.Mutex
	dialect wire.Dialect
	encoded []byte
}

func newClient(s *Server, conn net.Conn, from origin) *client {
	c := &client{server: s, conn: conn, origin: from, since: time.Now(), allowance: rate.NewLimiter(frameRate, frameBurst)}
	c.wake, c.encoded = make(chan struct{}, 1), wire.WelcomeFrame().Bytes()
	c.nudge()
	return c
}

// listen reads until the connection ends. It returns nil if that was the client's or the server's wish.
func (c *client) listen() error {
	reader := wire.NewReader(c.conn, wire.MaxFromClient)
	for deadline := c.since.Add(helloTime); ; deadline = c.deadline() {
		_ = c.conn.SetReadDeadline(deadline) // a broken connection shows in Read
		err := c.read(reader)
		if errors.Is(err, wire.ErrMalformed) {
			err = refuse(wire.BadMessage, err.Error())
			c.turnAway(err.Error())
		}
		if refused, ok := errors.AsType[wire.Refused](err); ok {
			if c.send(refused); refused.Code == wire.NameInUse || refused.Code == wire.BadName {
				continue
			}
		}
		switch {
		case errors.Is(err, errLeft), errors.Is(err, io.EOF), errors.Is(err, net.ErrClosed), errors.Is(err, io.ErrClosedPipe):
			return nil
		case err != nil:
			return err
		}
	}
}

func (c *client) deadline() time.Time {
	switch {
	case c.table.Load() == nil:
		return c.since.Add(lobbyTime)
	case c.pings:
		return time.Now().Add(wire.SilenceTimeout)
	default:
		return time.Time{} // the system's own probes find a link that is dead
	}
}

// read takes one frame.
func (c *client) read(reader *wire.Reader) error {
	frame, err := reader.Read()
	if err != nil {
		return err
	}
	messages, err := c.decode(frame)
	cost := 1
	for _, m := range messages {
		if err == nil {
			cost, err = c.handle(m)
		}
	}
	if !c.allowance.AllowN(time.Now(), cost) {
		return refuse(wire.Busy, "too many messages came too fast")
	}
	return err
}

func (c *client) decode(frame wire.Frame) (messages []wire.Message, err error) {
	c.codec.Lock()
	defer c.codec.Unlock()
	if c.dialect == nil {
		out := func(f wire.Frame) { c.encoded = append(c.encoded, f.Bytes()...) }
		if c.dialect, err = wire.ServerDialect(frame, out); c.dialect == nil {
			return nil, err
		}
	}
	if messages, err = c.dialect.Receive(frame); len(c.encoded) > 0 {
		c.nudge()
	}
	return messages, err
}

// turnAway gives a reason to a client that has no dialect to be told it in.
func (c *client) turnAway(reason string) {
	c.codec.Lock()
	defer c.codec.Unlock()
	if c.dialect == nil {
		c.encoded = append(c.encoded, wire.BusyFrame(reason).Bytes()...)
	}
}

func (c *client) canComeBack() bool {
	c.codec.Lock()
	defer c.codec.Unlock()
	return c.dialect != nil && c.dialect.Capabilities().Resume
}

// handle acts on a message, and returns how many frames it counts as.
func (c *client) handle(m wire.Message) (cost int, err error) {
	t := c.table.Load()
	if _, ping := m.(wire.Ping); ping {
		c.pings = true
		c.send(wire.Pong{})
		return 1, nil
	} else if t == nil {
		return dearFrame, c.handleInLobby(m)
	}
	cost = 1
	t.change(func() {
		switch m := m.(type) {
		case wire.Answer:
			if t.answer(c, m) {
				cost = 0
			}
		case wire.TakeBack:
			t.move(c, record.Move{Kind: record.TakeBack, Question: m.ID}, "That cannot be taken back")
		case wire.Resign:
			t.move(c, record.Move{Kind: record.Forfeit}, "You cannot resign")
		case wire.Say:
			t.say(c, m.Text)
		case wire.Rematch:
			cost = dearFrame
			t.wantRematch(c)
		case wire.Leave:
			t.detach(c, true)
			err = errLeft
		}
	})
	return cost, err
}

func (c *client) handleInLobby(m wire.Message) error {
	switch m := m.(type) {
	case wire.Hello:
		return c.server.greet(c, m)
	case wire.List:
		tables, err := c.server.list(m)
		if err == nil {
			c.send(tables)
		}
		return err
	case wire.Answer:
		c.send(wire.Rejected{ID: m.ID, Reason: "you have no seat"})
	case wire.Leave:
		return errLeft
	}
	return nil
}
