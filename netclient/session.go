package netclient

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/plain"
	"spellcast/internal/wire"
)

// A session is the state of a client's goroutine.
type session struct {
	client  *Client
	conn    net.Conn
	options Options
	stopped <-chan struct{}

	// dialect is nil until the server has greeted us.
	dialect wire.Dialect
	// view is kept to catch nonsense before it reaches the player.
	view duel.View
	// questions are those of the current set of gestures.
	questions []*question
	// lastWords is what the server said last, if nothing has happened since.
	lastWords string
}

type question struct {
	Asked
	answered bool
}

type arrival struct {
	frame wire.Frame
	err   error
}

func (s *session) run() error {
	arrivals := make(chan arrival)
	_ = s.conn.SetReadDeadline(time.Now().Add(patience)) // a broken connection shows in Read
	go s.read(arrivals)
	for {
		var err error
		select {
		case <-s.stopped:
			return nil
		case a := <-arrivals:
			if a.err != nil {
				return s.explain(a.err)
			}
			err = s.receive(a.frame)
		case r := <-s.client.answers:
			err = s.answer(r)
		case <-s.nextDeadline():
			s.withdraw((*question).expired)
		}
		if errors.Is(err, wire.ErrMalformed) {
			return s.explain(err)
		} else if err != nil {
			return err
		}
	}
}

func (s *session) read(arrivals chan<- arrival) {
	reader := wire.NewReader(s.conn, wire.MaxFromServer)
	for {
		frame, err := reader.Read()
		select {
		case arrivals <- arrival{frame, err}:
		case <-s.stopped:
			return
		}
		if err != nil {
			return
		}
	}
}

// write leaves it to the reader to report a failure, after whatever the server had still to say.
func (s *session) write(f wire.Frame) {
	_ = s.conn.SetWriteDeadline(time.Now().Add(patience))
	if _, err := s.conn.Write(f.Bytes()); errors.Is(err, os.ErrDeadlineExceeded) {
		_ = s.conn.Close()
	}
}

// explain turns the end of the stream into what the player is told.
func (s *session) explain(err error) error {
	switch {
	case s.view.Over:
		return nil
	case errors.Is(err, wire.ErrMalformed):
		return fmt.Errorf("the server is talking nonsense (%s)", plain.Clip(err.Error(), maxText))
	case s.dialect == nil && errors.Is(err, os.ErrDeadlineExceeded):
		return errors.New("the server sent no greeting, so it may not be a Spellcast server")
	case len(s.view.Beings) > 0:
		return errors.New("the connection to the server was lost")
	case s.lastWords != "":
		return fmt.Errorf("the server closed the connection: %s", s.lastWords)
	default:
		return errors.New("the server closed the connection before the duel began")
	}
}

func (s *session) receive(frame wire.Frame) (err error) {
	if s.dialect == nil {
		if s.dialect, err = wire.ClientDialect(frame, s.options.Hackfest, s.write); s.dialect != nil {
			_ = s.conn.SetReadDeadline(time.Time{})
			_, err = s.dialect.Send(wire.Hello{Name: plain.Line(s.options.Name)})
		}
		return err
	}
	messages, err := s.dialect.Receive(frame)
	for _, m := range messages {
		if err := s.handle(m); err != nil {
			return err
		}
	}
	return err
}

func (s *session) handle(m wire.Message) error {
	switch m := m.(type) {
	case wire.Refused:
		if m.Code == wire.NameInUse {
			return ErrNameInUse
		}
		return fmt.Errorf("the server refused us: %s", cmp.Or(plain.Clip(m.Reason, maxText), "it gave no reason"))
	case wire.Waiting:
		s.publish(cleanWaiting(m))
	case wire.Event:
		return s.happen(clean(m.Event))
	case wire.Question:
		return s.ask(duel.Question(m))
	case wire.Rejected:
		if q := s.question(m.ID); q != nil {
			s.reject(q, cmp.Or(plain.Clip(m.Reason, maxText), "the server gave no reason"))
		}
	case wire.Expired:
		s.withdraw(func(q *question) bool { return q.Question.ID == m.ID })
	}
	return nil
}

func (s *session) publish(u Update) {
	select {
	case s.client.updates <- u:
	case <-s.stopped:
	}
}

func (s *session) happen(event duel.Event) error {
	if err := s.view.Apply(event); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	switch e := event.(type) {
	case duel.Started, duel.TurnBegan, duel.Ended:
		s.withdraw(func(*question) bool { return true })
	case duel.Noted:
		s.lastWords = e.Text
	}
	s.publish(Happened{event})
	return nil
}

func (s *session) ask(q duel.Question) error {
	if q.Ask == nil { // it is of a kind from a later version
		_, err := s.dialect.Send(wire.Answer{ID: q.ID})
		return err
	}
	if err := vet(&s.view, q); err != nil {
		return fmt.Errorf("%w: a question makes no sense: %w", wire.ErrMalformed, err)
	}
	asked := Asked{Question: q}
	if q.Seconds > 0 {
		asked.Deadline = time.Now().Add(time.Duration(min(q.Seconds, maxSeconds) * float64(time.Second)))
	}
	s.questions = append(s.questions, &question{Asked: asked})
	s.publish(asked)
	return nil
}

func (s *session) question(id int) *question {
	if i := slices.IndexFunc(s.questions, func(q *question) bool { return q.Question.ID == id }); i >= 0 {
		return s.questions[i]
	}
	return nil
}

// answer never answers an expired question: a hackfest server would take that for the answer to the next.
func (s *session) answer(r reply) error {
	q := s.question(r.id)
	if q == nil || q.answered || q.expired() {
		return nil
	}
	if err := q.Question.Ask.Check(r.answer); err != nil {
		s.reject(q, err.Error())
		return nil
	}
	q.answered = true
	_, err := s.dialect.Send(wire.Answer{ID: r.id, Answer: &r.answer})
	return err
}

func (s *session) reject(q *question, reason string) {
	q.answered, q.Rejection = false, reason
	s.publish(q.Asked)
}

func (q *question) expired() bool { return !q.Deadline.IsZero() && !time.Now().Before(q.Deadline) }

// withdraw forgets questions, and tells the player of those that he had not answered.
func (s *session) withdraw(which func(*question) bool) {
	s.questions = slices.DeleteFunc(s.questions, func(q *question) bool {
		gone := which(q)
		if gone && !q.answered {
			s.publish(Withdrawn{q.Question.ID})
		}
		return gone
	})
}

// nextDeadline returns a channel that fires when the first question expires, or nil if none will.
func (s *session) nextDeadline() <-chan time.Time {
	var first time.Time
	for _, q := range s.questions {
		if !q.Deadline.IsZero() && (first.IsZero() || q.Deadline.Before(first)) {
			first = q.Deadline
		}
	}
	if first.IsZero() {
		return nil
	}
	return time.After(time.Until(first))
}
