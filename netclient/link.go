package netclient

import (
	"errors"
	"net"
	"os"
	"time"

	"spellcast/internal/net/wire"
)

const (
	// greetingTime is how long a server has to greet us, or to take a write.
	greetingTime = 10 * time.Second
	// partingTime is how long it has to hang up once we have said that we are leaving.
	partingTime = time.Second
)

// A link is one connection.
type link struct {
	conn     net.Conn
	arrivals chan arrival
	// dialect is nil until the server has greeted us, and ready says that it has taken us in.
	dialect wire.Dialect
	ready   bool
}

type arrival struct {
	frame wire.Frame
	err   error
}

func newLink(conn net.Conn) *link {
	l := &link{conn: conn, arrivals: make(chan arrival)}
	go func() {
		defer close(l.arrivals)
		for reader := wire.NewReader(conn, wire.MaxFromServer); ; {
			frame, err := reader.Read()
			if l.arrivals <- (arrival{frame, err}); err != nil {
				return
			}
		}
	}()
	return l
}

// write leaves it to the reader to report a failure, after whatever the server had still to say.
func (l *link) write(f wire.Frame) {
	_ = l.conn.SetWriteDeadline(time.Now().Add(greetingTime))
	if _, err := l.conn.Write(f.Bytes()); errors.Is(err, os.ErrDeadlineExceeded) {
		_ = l.conn.Close()
	}
}

func (l *link) send(m wire.Message) {
	_, _ = l.dialect.Send(m) // whatever we send has been checked, and so can be written
}

// receive returns the messages in a frame. Greeted says that it was the server's first.
func (l *link) receive(a arrival, hackfest bool) (messages []wire.Message, greeted bool, err error) {
	switch {
	case errors.Is(a.err, wire.ErrMalformed):
		return nil, false, a.err
	case a.err != nil:
		return nil, false, breakage{a.err}
	case l.dialect == nil:
		l.dialect, err = wire.ClientDialect(a.frame, hackfest, l.write)
		return nil, l.dialect != nil, err
	default:
		messages, err = l.dialect.Receive(a.frame)
		return messages, false, err
	}
}

// close ends the link. Parting first tells the server that we mean to, and waits until it has heard.
func (l *link) close(parting bool) {
	if parting && l.capabilities().Resume {
		defer time.AfterFunc(partingTime, func() { _ = l.conn.Close() }).Stop()
		l.send(wire.Leave{})
	} else {
		_ = l.conn.Close()
	}
	for range l.arrivals {
		continue
	}
	_ = l.conn.Close()
}

// capabilities returns what the link's dialect offers, which is nothing until the server has greeted us.
func (l *link) capabilities() wire.Capabilities {
	if l.dialect == nil {
		return wire.Capabilities{}
	}
	return l.dialect.Capabilities()
}
