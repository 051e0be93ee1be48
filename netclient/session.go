package netclient

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// maxRecordSize is the most bytes that a duel's record may hold.
const maxRecordSize = 64 << 20

// A session is a client's state, which outlasts any one connection. Only the goroutine that calls run may use it.
type session struct {
	client  *Client
	options Options
	// stopped is closed when the client is closed.
	stopped <-chan struct{}

	// link is the current connection, or nil between connections.
	link *link
	// redials counts the attempts to reconnect since the server last sent Seated.
	redials int
	// disconnectedAt is when the first of those attempts was due.
	disconnectedAt time.Time

	// capabilities is what the server offers. It is the zero value until the server has sent Seated.
	capabilities wire.Capabilities
	// table is the number of the client's table, or 0 until the server has sent Seated.
	table int
	// wizard is the client's wizard, or Nobody for a spectator.
	wizard duel.ID
	// stage is the table's stage, or empty until the server has described the table.
	stage duel.Stage
	// isSlow is true if the table has a club's slow duel.
	isSlow bool

	// view is built from the events, so that nonsense is caught before it reaches the player.
	view      duel.View
	history   history
	questions questionList
	// unacked is a Resign or a Rematch that the server may not have received, or nil.
	unacked wire.Message
	// lastChatTime is the Time of the latest line of chat.
	lastChatTime int64
	// unconfirmedChat holds the player's lines that the server may not have received, oldest first.
	unconfirmedChat []unconfirmedLine
	// lastNote is the latest text that the server has sent as an event. It may be the reason why the server hangs up.
	lastNote string
	// record holds the parts of the duel's record that have arrived so far.
	record []byte
}

func newSession(c *Client, options Options, stopped <-chan struct{}) *session {
	if options.Token == "" && !options.Watch {
		options.Token = rand.Text()
	}
	return &session{client: c, options: options, stopped: stopped}
}

// run serves one connection after another, beginning with conn, and returns the reason why the client has ended.
func (s *session) run(ctx context.Context, conn net.Conn) error {
	var err error
	for conn != nil {
		s.link = newLink(conn)
		err = toPlayerError(s.serveLink())
		reconnect := s.shouldReconnect(err)
		if !reconnect && (err == nil || s.view.Over) {
			s.link.leave()
		} else {
			s.link.close()
		}
		s.link = nil
		err = s.explainLinkError(err)
		if !reconnect {
			break
		}
		conn = s.reconnect(ctx, err)
	}
	if ctx.Err() == nil {
		for _, line := range s.unconfirmedChat {
			s.reportLostLine(line.text)
		}
	}
	// Once the duel is over, the end of the connection is no failure, unless the table is filling for a rematch.
	// But a player who has stayed for a rematch is told if the host has ruled it out.
	refusal, _ := errors.AsType[refusalError](err)
	if s.view.Over && s.stage != duel.Filling && !refusal.isByHost() {
		return nil
	}
	return err
}

// serveLink handles frames, commands and timers until the current connection ends, and returns the reason.
// It returns nil if the client has been closed.
func (s *session) serveLink() error {
	pingTicker := time.NewTicker(wire.PingInterval)
	silenceTimer := time.NewTimer(greetingTimeout)
	for {
		select {
		case <-s.stopped:
			// Commands from just before the Close, such as a Resign, still take effect.
			for len(s.client.commands) > 0 {
				command := <-s.client.commands
				command(s)
			}
			return nil
		case read := <-s.link.reads:
			if err := s.receive(read); err != nil {
				return err
			}
			if s.sendsPings() {
				silenceTimer.Reset(wire.SilenceTimeout)
			} else if s.link.isGreeted() {
				silenceTimer.Stop()
			}
		case command := <-s.client.commands:
			command(s)
		case <-s.questions.nextExpiry():
			s.withdraw((*question).isExpired)
		case <-pingTicker.C:
			if s.sendsPings() {
				s.link.ping()
			}
		case <-s.client.checks:
			if s.sendsPings() {
				s.link.ping()
				silenceTimer.Reset(checkTimeout)
			}
		case <-silenceTimer.C:
			if !s.link.isGreeted() && !s.wasSeated() {
				return errNoGreeting
			}
			return linkError{cause: errors.New("the server has gone silent")}
		}
	}
}

// wasSeated reports whether the server has sent Seated, on this connection or an earlier one.
func (s *session) wasSeated() bool { return s.table != 0 }

func (s *session) hasDuelStarted() bool { return len(s.view.Beings) > 0 }

// sendsPings reports whether the session pings the server to detect a dead connection.
// That is worth doing only if the session could then reconnect.
func (s *session) sendsPings() bool { return s.options.Redial != nil && s.link.capabilities().Resume }

// explainLinkError replaces a linkError with a sentence for the player. It returns any other error as it is.
func (s *session) explainLinkError(err error) error {
	switch {
	case !isLinkError(err):
		return err
	case s.hasDuelStarted() || s.wasSeated():
		return errors.New("the connection to the server was lost")
	case s.lastNote != "":
		return fmt.Errorf("the server closed the connection: %s", s.lastNote)
	default:
		return errors.New("the server closed the connection before the duel began")
	}
}

// receive handles the result of one read from the connection. An error ends the connection.
func (s *session) receive(read readResult) error {
	messages, isGreeting, decodeErr := s.link.decode(read, s.options.Hackfest)
	if isGreeting {
		return s.handleGreeting()
	}
	// A frame can yield some messages before it turns out to be malformed.
	for _, m := range messages {
		if err := s.handle(m); err != nil {
			return err
		}
	}
	return decodeErr
}

// handleGreeting replies to the server's greeting, or fails if the server lacks a feature that the session needs.
func (s *session) handleGreeting() error {
	if !s.link.capabilities().Lobby {
		o := s.options
		if o.Watch || o.Resume || o.Table != 0 || o.link.Key != "" || o.Make != nil || s.wasSeated() {
			return errNoLobby
		}
		s.link.ready = true // such a server never sends Seated
	}
	if err := s.requestPlace(); err != nil {
		return err
	}
	if s.sendsPings() {
		s.link.ping()
	}
	return nil
}

// hello returns the message that asks for the player's place, on the first connection or a later one.
func (s *session) hello() wire.Hello {
	o := s.options
	hello := wire.Hello{
		Name:           safetext.Line(o.Name),
		Figure:         safetext.ID(o.Figure),
		Table:          o.Table,
		Make:           o.Make,
		Watch:          o.Watch,
		Password:       o.Password,
		Key:            o.link.Key,
		Stay:           o.Stay,
		MaySleep:       o.MaySleep,
		CanStopWaiting: o.CanStopWaiting,
		KnownRules:     s.knownRules(),
		Sponsor:        o.Sponsor,
		Session:        o.Session,
		Stream:         s.history.stream,
		LastSeq:        s.history.lastConfirmedSeq(),
		LastChatTime:   s.lastChatTime,
	}
	// A client that has made a table, or that was watching a duel, goes back to that table.
	if s.wasSeated() && (o.Make != nil || o.Watch && s.stage != duel.Filling) {
		hello.Table = s.table
	}
	// A seat may be freed while its table is filling, so until the duel begins the client accepts a new seat.
	if o.Resume || s.stage != "" && s.stage != duel.Filling {
		hello.Token = o.Token
	} else {
		hello.NewToken = o.Token
	}
	return hello
}

// handle acts on a message from the server. An error ends the connection.
func (s *session) handle(m wire.Message) error {
	switch m := m.(type) {
	case wire.Refused:
		return m
	case wire.Tables:
		return s.handleTables(m)
	case wire.Seated:
		s.handleSeated(m)
	case wire.Event:
		s.link.ready = true
		return s.handleEvent(m)
	case wire.CaughtUp:
		return s.handleCaughtUp(m)
	case wire.Table:
		table := sanitizeTable(duel.Table(m))
		s.stage = table.Stage
		s.isSlow = table.DaysPerTurn > 0
		if s.stage == duel.Filling {
			s.unacked = nil // the rematch has been agreed
		}
		s.publish(Standing{Table: table})
	case wire.Question:
		return s.handleQuestion(duel.Question(m))
	case wire.Rejected:
		if q := s.questions.find(m.ID); q != nil {
			s.askAgain(q, sanitizeReason(m.Reason, "the server gave no reason"))
		}
	case wire.Saved:
		s.publishSaved(m.ID)
	case wire.Expired:
		s.withdraw(func(q *question) bool { return q.Question.ID == m.ID })
	case wire.Chat:
		s.handleChat(duel.Chat(m))
	case wire.Pong:
		s.handlePong()
	case wire.Notice:
		s.publish(Notice{Text: safetext.Truncate(m.Text, dueljson.MaxText)})
	case wire.Record:
		return s.handleRecord(m)
	}
	return nil
}

// handleSeated notes that the client is at a table, and prepares for the past events that follow.
func (s *session) handleSeated(m wire.Seated) {
	s.capabilities = s.link.capabilities()
	s.client.setCapabilities(s.capabilities)
	s.table = max(m.Table, 1) // 0 would mean that the client has not been seated
	s.wizard = m.Wizard
	s.link.ready = true
	s.redials = 0
	s.record = nil
	s.history.restart(m.Stream, m.Skipped)
	s.publish(Seated{Table: m.Table, Wizard: m.Wizard, Token: safetext.Line(m.Token), Link: s.tableLink(m)})
}

// handleRecord joins the parts of a record, and publishes the whole when the last part arrives.
func (s *session) handleRecord(m wire.Record) error {
	for _, line := range m.Lines {
		s.record = append(s.record, line...)
		s.record = append(s.record, '\n')
	}
	if len(s.record) > maxRecordSize {
		return wire.Malformedf("its record is over %d MiB", maxRecordSize>>20)
	}
	if !m.More {
		s.publish(Recorded{Record: s.record})
		s.record = nil
	}
	return nil
}

// publish hands an update to the player. It blocks while the channel is full, unless the client has been closed.
func (s *session) publish(u Update) {
	select {
	case s.client.updates <- u:
	case <-s.stopped:
	}
}

// canSend reports whether there is a connection on which the server has admitted the client.
func (s *session) canSend() bool { return s.link != nil && s.link.ready }

// send sends a message, or drops it if canSend is false.
func (s *session) send(m wire.Message) {
	if s.canSend() {
		s.link.send(m)
	}
}

// sendUntilAcked sends a message, and sends it again on each new connection until the server is seen to have acted.
func (s *session) sendUntilAcked(m wire.Message) {
	s.unacked = m
	s.send(m)
}
