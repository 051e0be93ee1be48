package server

import (
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"spellcast/duel"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/handshake"
)

const (
	// firstFrameTimeout is how long a client has, from connecting, to send its first frame.
	firstFrameTimeout = 10 * time.Second
	// lobbyTimeout is how long a client has, from connecting, to join a table.
	lobbyTimeout = 2 * time.Minute
)

// Each client has a token bucket that limits how fast it may send frames.
const (
	frameRate  = 10 // tokens a second
	frameBurst = 100

	// acceptedAnswerCost is zero so that the limit never slows a duel down.
	acceptedAnswerCost = 0
	normalFrameCost    = 1
	// heavyFrameCost is the cost of a frame that gives the server much to do.
	heavyFrameCost = 10
)

// errClientLeft ends the reader of a client that has sent Leave.
var errClientLeft = errors.New("the client has left")

// A client is the server's side of one connection. This file reads from it, and outbox.go writes to it.
type client struct {
	server      *Server
	conn        net.Conn
	origin      origin
	connectedAt time.Time
	codec       codec
	outbox      outbox
	// table is nil while the client is in the lobby.
	table atomic.Pointer[table]
	// isFinished is true once the server hangs up because the client's duel is over.
	isFinished atomic.Bool

	// visitor is nil unless the client has asked to join a club's table.
	visitor atomic.Pointer[Visitor]
	// isDismissed is true once the visitor's session has been revoked, so that no more of its messages count.
	isDismissed atomic.Bool

	// Only the reading goroutine uses these fields.
	frameLimiter *rate.Limiter
	sendsPings   bool
	// hall is nil unless the client is in a club's hall.
	hall HallConnection

	// The table's mutex guards the remaining fields.
	name string
	// wizard is Nobody for a spectator.
	wizard duel.ID
	// token is the secret that takes the client's seat back.
	token string
	// stay is true if the connection is kept open after the duel.
	stay bool
	// isMuted is true if the table's host has muted the client's name.
	isMuted bool
	feed    *feed
}

// newClient returns the client of a new connection, with the server's welcome ready to be written.
func newClient(s *Server, conn net.Conn, from origin) *client {
	c := &client{
		server:       s,
		conn:         conn,
		origin:       from,
		connectedAt:  time.Now(),
		frameLimiter: rate.NewLimiter(frameRate, frameBurst),
	}
	welcome := handshake.WelcomeFrame
	if s.config.Club != nil {
		welcome = handshake.ClubWelcomeFrame
	}
	c.codec.writeFrame(welcome())
	return c
}

// readLoop reads and handles frames until the connection ends, and tells the client of any refusal.
// It returns nil if either side has ended the connection on purpose.
func (c *client) readLoop() error {
	reader := wire.NewReader(c.conn, wire.MaxFromClient)
	for deadline := c.connectedAt.Add(firstFrameTimeout); ; deadline = c.readDeadline() {
		_ = c.conn.SetReadDeadline(deadline) // if the connection is broken, the read says so
		err := c.readFrame(reader)
		if err == nil {
			continue
		}
		if errors.Is(err, wire.ErrMalformed) {
			c.codec.refuseIfNoDialect(err.Error())
			err = refusal(wire.BadMessage, err.Error())
		}
		if refused, ok := errors.AsType[wire.Refused](err); ok {
			c.send(refused)
			if refused.Code == wire.NameInUse || refused.Code == wire.BadName {
				continue // the client may try another name
			}
		}
		if isOrderlyEnd(err) {
			return nil
		}
		return err
	}
}

// isOrderlyEnd reports whether an error from reading means only that one side has hung up.
func isOrderlyEnd(err error) bool {
	return errors.Is(err, errClientLeft) || errors.Is(err, io.EOF) ||
		errors.Is(err, net.ErrClosed) || errors.Is(err, io.ErrClosedPipe)
}

// readDeadline returns the time by which a frame other than the first must arrive, or the zero time for no limit.
func (c *client) readDeadline() time.Time {
	switch {
	case c.hall != nil:
		return time.Now().Add(clubwire.SilenceTimeout)
	case c.table.Load() == nil:
		return c.connectedAt.Add(lobbyTimeout)
	case c.sendsPings:
		return time.Now().Add(wire.SilenceTimeout)
	default:
		return time.Time{} // TCP keep-alive probes detect a dead connection
	}
}

// readFrame reads one frame, handles it, and charges its cost to the client's rate limit.
func (c *client) readFrame(reader *wire.Reader) error {
	frame, err := reader.Read()
	if err != nil {
		return err
	}
	cost, err := c.handleFrame(frame)
	if !c.frameLimiter.AllowN(time.Now(), cost) {
		return refusal(wire.Busy, "too many messages came too fast")
	}
	return err
}

// handleFrame acts on the messages in a frame, and returns the frame's cost.
func (c *client) handleFrame(frame wire.Frame) (cost int, err error) {
	messages, err := c.codec.decode(frame)
	if c.codec.hasOutput() {
		c.wakeWriter() // a dialect may reply by itself
	}
	cost = normalFrameCost
	if err != nil {
		return cost, err
	}
	for _, m := range messages {
		cost, err = c.handle(m)
		if err != nil {
			return cost, err
		}
	}
	return cost, nil
}

// handle acts on a message, and returns its cost. An error refuses the client or ends its connection.
func (c *client) handle(m wire.Message) (cost int, err error) {
	if _, ok := m.(wire.Ping); ok {
		c.sendsPings = true
		c.send(wire.Pong{})
		return normalFrameCost, nil
	}
	if c.isDismissed.Load() {
		return normalFrameCost, errClientLeft
	}
	t := c.table.Load()
	if club, ok := m.(wire.Club); ok && t == nil {
		return normalFrameCost, c.handleInHall(club)
	}
	if t == nil {
		return heavyFrameCost, c.handleInLobby(m)
	}
	cost = normalFrameCost // in case the table has closed
	t.update(func() { cost, err = t.handle(c, m) })
	return cost, err
}

// handleInLobby acts on a message from a client that has not joined a table.
func (c *client) handleInLobby(m wire.Message) error {
	switch m := m.(type) {
	case wire.Hello:
		if c.server.config.Club != nil {
			return c.server.handleClubHello(c, m)
		}
		return c.server.handleHello(c, m)
	case wire.List:
		tables, err := c.server.listTables(m)
		if err != nil {
			return err
		}
		c.send(tables)
	case wire.Answer:
		c.send(wire.Rejected{ID: m.ID, Reason: "you have no seat"})
	case wire.Begin, wire.SeatBot, wire.Remove, wire.Mute, wire.Close, wire.StopWaiting:
		c.send(wire.Notice{Text: "That was not done: you are not at a table."})
	case wire.Leave:
		return errClientLeft
	}
	return nil
}

func (c *client) isSpectator() bool { return c.wizard == duel.Nobody }
