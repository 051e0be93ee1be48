package netclient

import (
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

type question struct {
	Asked
	// answer is nil until the player gives one. It is kept in case the link loses it.
	answer *duel.Answer
}

func (s *session) ask(q duel.Question) error {
	if q.Ask == nil { // it is of a kind from a later version
		s.link.send(wire.Answer{ID: q.ID})
		return nil
	}
	if err := vet(&s.view, q); err != nil {
		return fmt.Errorf("%w: a question makes no sense: %w", wire.ErrMalformed, err)
	}
	asked := Asked{Question: q}
	if q.Seconds > 0 {
		asked.Deadline = time.Now().Add(time.Duration(min(q.Seconds, maxSeconds) * float64(time.Second)))
	}
	switch known := s.question(q.ID); {
	case known == nil:
		s.questions = append(s.questions, &question{Asked: asked})
		s.publish(asked)
	case known.answer != nil:
		s.link.send(wire.Answer{ID: q.ID, Answer: known.answer})
	case q.Seconds > 0:
		known.Asked = asked
		s.publish(asked)
	}
	return nil
}

func (s *session) question(id int) *question {
	if i := slices.IndexFunc(s.questions, func(q *question) bool { return q.Question.ID == id }); i >= 0 {
		return s.questions[i]
	}
	return nil
}

// answer never sends one to an expired question: a hackfest server would take that for the answer to the next.
func (s *session) answer(id int, answer duel.Answer) {
	q := s.question(id)
	if q == nil || q.answer != nil || q.expired() && s.table == 0 {
		return
	}
	if err := q.Question.Ask.Check(answer); err != nil {
		s.reject(q, err.Error())
		return
	}
	// While we catch up, that ID may belong to another duel. If not, the question is about to come again.
	if q.answer = &answer; s.confirmed == len(s.events) {
		s.send(wire.Answer{ID: id, Answer: q.answer})
	}
}

// takeBack names the question where it can, so that a delay cannot make it undo the next turn's gestures.
func (s *session) takeBack() {
	var m wire.TakeBack
	for _, q := range s.questions {
		if _, ok := q.Question.Ask.(duel.AskGestures); ok {
			m.ID = q.Question.ID
		}
	}
	s.send(m)
}

func (s *session) reject(q *question, reason string) {
	q.answer, q.Rejection = nil, reason
	s.publish(q.Asked)
}

func (q *question) timed() bool { return q.answer == nil && !q.Deadline.IsZero() }

func (q *question) expired() bool { return q.timed() && !time.Now().Before(q.Deadline) }

// withdraw forgets questions, and tells the player of those that he had not answered.
func (s *session) withdraw(which func(*question) bool) {
	s.questions = slices.DeleteFunc(s.questions, func(q *question) bool {
		gone := which(q)
		if gone && q.answer == nil {
			s.publish(Withdrawn{q.Question.ID})
		}
		return gone
	})
}

func (s *session) withdrawAll() { s.withdraw(func(*question) bool { return true }) }

// nextDeadline returns a channel that fires when the first question expires, or nil if none will.
func (s *session) nextDeadline() <-chan time.Time {
	var first time.Time
	for _, q := range s.questions {
		if q.timed() && (first.IsZero() || q.Deadline.Before(first)) {
			first = q.Deadline
		}
	}
	if first.IsZero() {
		return nil
	}
	return time.After(time.Until(first))
}
