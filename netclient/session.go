package netclient

import (
	"cmp"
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

// A session is the state of a client's goroutine, which outlasts its links.
type session struct {
	client  *Client
	options Options
	stopped <-chan struct{}
	// link is nil between two.
	link *link
	// tries counts the redials since we were last taken in, and lost is when the first was due.
	tries int
	lost  time.Time

	// table is the number of ours, or 0 until we have been taken in, and stage how far it has come.
	table int
	stage duel.Stage
	// wished is a Resign or a Rematch that the server may not have had.
	wished wire.Message
	// heard is the time of the latest chat, and record the parts of one that have come so far.
	heard  int64
	record []byte
	stream
	// questions are those of the current set of gestures.
	questions []*question
	// lastWords is what the server last said in its own words.
	lastWords string
}

func newSession(c *Client, options Options, stopped <-chan struct{}) *session {
	if options.Token == "" && !options.Watch {
		options.Token = rand.Text()
	}
	return &session{client: c, options: options, stopped: stopped}
}

func (s *session) run(ctx context.Context, conn net.Conn) error {
	for {
		s.link = newLink(conn)
		err := plainly(s.converse())
		mends := s.mends(err)
		s.link.close(!mends && (err == nil || s.view.Over))
		if s.link = nil; mends {
			conn, err = s.reconnect(ctx, s.explain(err))
		}
		if !mends || conn == nil {
			if s.view.Over && s.stage != duel.Filling {
				return nil
			}
			return s.explain(err)
		}
	}
}

// converse returns nil when the client is closed, and otherwise why the link has ended.
func (s *session) converse() error {
	pings, silence := time.NewTicker(wire.PingInterval), time.NewTimer(greetingTime)
	for {
		select {
		case <-s.stopped:
			for len(s.client.orders) > 0 { // such as a Resign just before the Close
				(<-s.client.orders)(s)
			}
			return nil
		case a := <-s.link.arrivals:
			if err := s.receive(a); err != nil {
				return err
			}
			if s.pings() {
				silence.Reset(wire.SilenceTimeout)
			} else if s.link.dialect != nil {
				silence.Stop()
			}
		case order := <-s.client.orders:
			order(s)
		case <-s.nextDeadline():
			s.withdraw((*question).expired)
		case <-pings.C:
			if s.pings() {
				s.link.send(wire.Ping{})
			}
		case <-silence.C:
			if s.link.dialect == nil && s.table == 0 {
				return errNoGreeting
			}
			return breakage{errors.New("the server has gone silent")}
		}
	}
}

// pings reports whether we watch over the link. There is no point where it could not be mended.
func (s *session) pings() bool { return s.options.Redial != nil && s.link.capabilities().Resume }

// explain turns a broken link into what the player is told.
func (s *session) explain(err error) error {
	switch _, broken := errors.AsType[breakage](err); {
	case !broken:
		return err
	case len(s.view.Beings) > 0 || s.table != 0:
		return errors.New("the connection to the server was lost")
	case s.lastWords != "":
		return fmt.Errorf("the server closed the connection: %s", s.lastWords)
	default:
		return errors.New("the server closed the connection before the duel began")
	}
}

func (s *session) receive(a arrival) error {
	messages, greeted, err := s.link.receive(a, s.options.Hackfest)
	if greeted {
		return s.hello()
	}
	for _, m := range messages {
		if err := s.handle(m); err != nil {
			return err
		}
	}
	return err
}

func (s *session) hello() error {
	o := s.options
	hello := wire.Hello{
		Name: safetext.Line(o.Name), Table: o.Table, Make: o.Make, Watch: o.Watch, Password: o.Password, Stay: o.Stay,
		NewToken: o.Token, Stream: s.streamName, Seen: s.seen(), Heard: s.heard,
	}
	if o.Make != nil || o.Watch && s.stage != duel.Filling {
		hello.Table = cmp.Or(s.table, o.Table)
	}
	// The seat of one who drops is not kept while a table fills, so then he asks for any.
	if o.Resume || s.stage != "" && s.stage != duel.Filling {
		hello.Token, hello.NewToken = o.Token, ""
	}
	if !s.link.capabilities().Lobby {
		if s.link.ready = true; o.Watch || o.Resume || o.Table != 0 || o.Make != nil || s.table != 0 {
			return errOnlyPlay
		}
	}
	if s.link.send(hello); s.pings() {
		s.link.send(wire.Ping{})
	}
	return nil
}

func (s *session) handle(m wire.Message) error {
	switch m := m.(type) {
	case wire.Refused:
		return m
	case wire.Seated:
		s.client.capabilities.Store(new(Capabilities(s.link.capabilities())))
		s.table, s.tries, s.record, s.link.ready = max(m.Table, 1), 0, nil, true
		s.restart(m)
		s.publish(Seated{m.Table, m.Wizard, safetext.Line(m.Token)})
	case wire.Event:
		s.link.ready = true
		return s.event(m)
	case wire.CaughtUp:
		return s.caughtUp(m)
	case wire.Table:
		s.stand(cleanTable(duel.Table(m)))
	case wire.Question:
		return s.ask(duel.Question(m))
	case wire.Rejected:
		if q := s.question(m.ID); q != nil {
			s.reject(q, cmp.Or(safetext.Truncate(m.Reason, dueljson.MaxText), "the server gave no reason"))
		}
	case wire.Expired:
		s.withdraw(func(q *question) bool { return q.Question.ID == m.ID })
	case wire.Chat:
		s.heard = m.Time
		s.publish(Heard{cleanChat(duel.Chat(m))})
	case wire.Notice:
		s.publish(Notice{safetext.Truncate(m.Text, dueljson.MaxText)})
	case wire.Record:
		return s.gather(m)
	}
	return nil
}

func (s *session) stand(table duel.Table) {
	if s.stage = table.Stage; s.stage == duel.Filling {
		s.wished = nil
	}
	s.publish(Standing{table})
}

// maxRecord is the most that a saved duel may hold.
const maxRecord = 64 << 20

// gather joins the parts of a record.
func (s *session) gather(m wire.Record) error {
	for _, line := range m.Lines {
		s.record = append(append(s.record, line...), '\n')
	}
	if len(s.record) > maxRecord {
		return fmt.Errorf("%w: its record is over %d MiB", wire.ErrMalformed, maxRecord>>20)
	}
	if !m.More {
		s.publish(Recorded{s.record})
		s.record = nil
	}
	return nil
}

func (s *session) publish(u Update) {
	select {
	case s.client.updates <- u:
	case <-s.stopped:
	}
}

// send drops a message while the link is down.
func (s *session) send(m wire.Message) {
	if s.link != nil && s.link.ready {
		s.link.send(m)
	}
}

// wish sends a message now, and again on each new link until an event shows that it has been heard.
func (s *session) wish(m wire.Message) {
	s.wished = m
	s.send(m)
}
