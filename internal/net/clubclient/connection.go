package clubclient

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/handshake"
	"spellcast/internal/sys/safetext"
)

const (
	// greetingTimeout is how long a server has to send its greeting.
	greetingTimeout = 10 * time.Second
	// replyTimeout is how long a club has to answer a request. A busy club may queue a password for a while.
	replyTimeout = 30 * time.Second
)

var errUnexpectedReply = errors.New("the club gave a reply that this program does not understand")

// A connection is one socket to a club. It matches replies to their requests.
type connection struct {
	socket net.Conn
	// onClose is called as the connection is closed.
	onClose func()
	// pongs receives a value for each Pong, unless it holds one already.
	pongs chan struct{}
	// ended is closed once the reading goroutine has stopped.
	ended chan struct{}

	// dialect only writes frames, or only decodes them, so the reader may share it with the writers.
	dialect wire.Dialect

	// mu guards the fields below.
	mu      sync.Mutex
	lastID  int
	waiting map[int]chan clubwire.Message
}

// openConnection waits for a club's greeting on a new socket, and then passes each update to onUpdate from another
// goroutine. If it fails, it closes the socket.
func openConnection(
	ctx context.Context, socket net.Conn, onClose func(), onUpdate func(clubwire.Message),
) (*connection, error) {
	reader := wire.NewReader(socket, wire.MaxFromServer)
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	stopWatching := context.AfterFunc(ctx, func() { _ = socket.Close() })
	err := readGreeting(reader)
	stopWatching()
	if err != nil {
		_ = socket.Close()
		return nil, err
	}
	c := &connection{
		socket:  socket,
		onClose: onClose,
		pongs:   make(chan struct{}, 1),
		ended:   make(chan struct{}),
		waiting: map[int]chan clubwire.Message{},
	}
	c.dialect = wire.NewJSONDialect(c.writeFrame)
	go func() {
		defer close(c.ended)
		for c.readFrame(reader, onUpdate) == nil {
			continue
		}
	}()
	c.send(wire.Ping{}) // The first frame chooses the JSON dialect.
	return c, nil
}

// readGreeting returns an error unless the first frame is the welcome of a club.
func readGreeting(reader *wire.Reader) error {
	frame, err := reader.Read()
	if err != nil {
		return ErrOffline
	}
	_, err = handshake.ClientDialect(frame, false, nil)
	if refused, ok := errors.AsType[wire.Refused](err); ok {
		return errors.New("the club refused the connection: " + safetext.Truncate(refused.Reason, maxTextLength))
	}
	if !handshake.IsClubWelcome(frame) {
		return ErrNoClub
	}
	return nil
}

// readFrame reads one frame, and hands over the reply or the update in it.
func (c *connection) readFrame(reader *wire.Reader, onUpdate func(clubwire.Message)) error {
	frame, err := reader.Read()
	if err != nil {
		return err
	}
	messages, err := c.dialect.Receive(frame)
	if len(messages) == 0 {
		return err
	}
	switch m := messages[0].(type) {
	case wire.Refused:
		return m
	case wire.Pong:
		select {
		case c.pongs <- struct{}{}:
		default:
		}
	case wire.Club:
		id, decoded, err := clubwire.DecodeFromClub(m)
		if err != nil {
			return err
		}
		if id != 0 {
			c.deliverReply(id, sanitize(decoded))
		} else if decoded != nil {
			onUpdate(sanitize(decoded))
		}
	}
	return nil
}

func (c *connection) deliverReply(id int, reply clubwire.Message) {
	if replies := c.stopWaiting(id); replies != nil {
		replies <- reply
	}
}

// writeFrame writes a frame. A failure closes the socket, which the reader then reports.
func (c *connection) writeFrame(f wire.Frame) {
	_ = c.socket.SetWriteDeadline(time.Now().Add(wire.SilenceTimeout))
	if _, err := c.socket.Write(f.Bytes()); err != nil {
		_ = c.socket.Close()
	}
}

func (c *connection) send(m wire.Message) {
	_, _ = c.dialect.Send(m) // Encoding these messages cannot fail.
}

// startWaiting returns the number for a new request, and the channel on which its reply will arrive.
func (c *connection) startWaiting() (id int, replies chan clubwire.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	replies = make(chan clubwire.Message, 1)
	c.waiting[c.lastID] = replies
	return c.lastID, replies
}

// stopWaiting forgets a request, and returns the channel for its reply, or nil if nobody waits for that.
func (c *connection) stopWaiting(id int) chan clubwire.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	replies := c.waiting[id]
	delete(c.waiting, id)
	return replies
}

// call sends a request on one connection, and waits for its reply.
func call[Reply clubwire.Message](ctx context.Context, c *connection, request clubwire.Message) (Reply, error) {
	var zero Reply
	id, replies := c.startWaiting()
	defer c.stopWaiting(id)
	encoded := clubwire.EncodeRequest(id, request)
	if len(encoded.Body) > wire.MaxFromClient/2 {
		return zero, errors.New("that is too long to send")
	}
	c.send(encoded)
	var reply clubwire.Message
	select {
	case reply = <-replies:
	case <-c.ended:
		if len(replies) == 0 {
			return zero, ErrOffline
		}
		reply = <-replies
	case <-time.After(replyTimeout):
		return zero, ErrOffline
	case <-ctx.Done():
		return zero, ctx.Err()
	}
	switch reply := reply.(type) {
	case clubwire.Failure:
		return zero, reply
	case Reply:
		return reply, nil
	default:
		return zero, errUnexpectedReply
	}
}

// keepAlive pings the club, regularly and for each value from checks, until the connection breaks, the club fails to
// answer or the context ends. It then closes the connection.
func (c *connection) keepAlive(ctx context.Context, checks <-chan struct{}) {
	defer c.close()
	ticks := time.Tick(clubwire.PingInterval)
	var pongDue <-chan time.Time
	for {
		select {
		case <-ticks:
		case <-checks:
		case <-c.pongs:
			pongDue = nil
			continue
		case <-pongDue:
			return
		case <-c.ended:
			return
		case <-ctx.Done():
			return
		}
		if pongDue == nil {
			pongDue = time.After(wire.MaxStall)
			c.send(wire.Ping{})
		}
	}
}

// close closes the socket, and waits for the reading goroutine to stop.
func (c *connection) close() {
	c.onClose()
	_ = c.socket.Close()
	<-c.ended
}
