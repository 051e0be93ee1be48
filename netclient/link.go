package netclient

import (
	"errors"
	"net"
	"os"
	"time"

	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/handshake"
)

const (
	// greetingTimeout is how long a server has to send its greeting.
	greetingTimeout = 10 * time.Second
	// writeTimeout is how long a server has to accept a frame.
	writeTimeout = wire.SilenceTimeout
	// leaveTimeout is how long a server has to hang up after the client has sent Leave.
	leaveTimeout = time.Second
)

// A link is one connection to the server, with its dialect.
type link struct {
	conn net.Conn
	// reads delivers each frame, then the error that ends the connection, and is then closed.
	reads chan readResult
	// dialect is nil until the server has sent its greeting.
	dialect wire.Dialect
	// awaitsTables is true while the client holds its Hello back, until the server has said which rules it knows.
	awaitsTables bool
	// ready is true once the server has admitted the client, so that messages for the table can be sent.
	ready bool
	// caughtUp is true once the server has sent CaughtUp.
	caughtUp bool
	// pings counts the Pings that have been sent, and pongs the replies to them.
	pings, pongs int
}

type readResult struct {
	frame wire.Frame
	err   error
}

// newLink starts reading from a connection. The caller must end the link with close or leave.
func newLink(conn net.Conn) *link {
	l := &link{conn: conn, reads: make(chan readResult)}
	go l.readLoop()
	return l
}

func (l *link) readLoop() {
	defer close(l.reads)
	reader := wire.NewReader(l.conn, wire.MaxFromServer)
	for {
		frame, err := reader.Read()
		l.reads <- readResult{frame: frame, err: err}
		if err != nil {
			return
		}
	}
}

func (l *link) isGreeted() bool { return l.dialect != nil }

// capabilities returns what the link's dialect offers, which is nothing until the server has sent its greeting.
func (l *link) capabilities() wire.Capabilities {
	if !l.isGreeted() {
		return wire.Capabilities{}
	}
	return l.dialect.Capabilities()
}

// decode returns the messages in a frame that has been read. If the frame is the server's greeting, it chooses the
// dialect and sets isGreeting. A failure to read, other than a breach of the protocol, is returned as a linkError.
func (l *link) decode(read readResult, forceHackfest bool) (messages []wire.Message, isGreeting bool, err error) {
	switch {
	case errors.Is(read.err, wire.ErrMalformed):
		return nil, false, read.err
	case read.err != nil:
		return nil, false, linkError{cause: read.err}
	case !l.isGreeted():
		l.dialect, err = handshake.ClientDialect(read.frame, forceHackfest, l.writeFrame)
		return nil, l.isGreeted(), err
	default:
		messages, err = l.dialect.Receive(read.frame)
		return messages, false, err
	}
}

// send writes a message. The link must have been greeted.
func (l *link) send(m wire.Message) {
	_, _ = l.dialect.Send(m) // every message has been validated, so encoding it cannot fail
}

// ping sends a Ping. The link must have been greeted.
func (l *link) ping() {
	l.pings++
	l.send(wire.Ping{})
}

// writeFrame writes a frame to the connection. It leaves any failure for the reader to report,
// so that the server's last messages are still delivered.
func (l *link) writeFrame(f wire.Frame) {
	_ = l.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := l.conn.Write(f.Bytes()); errors.Is(err, os.ErrDeadlineExceeded) {
		_ = l.conn.Close()
	}
}

// leave tells the server that the client is going on purpose, if the dialect has a message for that,
// and waits up to leaveTimeout for the server to hang up. It then closes the link.
func (l *link) leave() {
	if l.capabilities().Resume {
		forceClose := time.AfterFunc(leaveTimeout, func() { _ = l.conn.Close() })
		defer forceClose.Stop()
		l.send(wire.Leave{})
		l.discardReads()
	}
	l.close()
}

// close closes the connection, and waits for the reading goroutine to end.
func (l *link) close() {
	_ = l.conn.Close()
	l.discardReads()
}

// discardReads throws away whatever is read until the connection ends.
func (l *link) discardReads() {
	for range l.reads {
		continue
	}
}
