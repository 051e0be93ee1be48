package netclient

import (
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/net/wire"
)

// A question is a question that the player has been asked.
type question struct {
	Asked
	// answer is nil until the player gives one. It is kept so that it can be sent again if the connection loses it.
	answer *wire.Answer
	// isSaved is true once Saved has been published for the answer.
	isSaved bool
}

// isClockRunning reports whether the question has a deadline and no answer.
func (q *question) isClockRunning() bool { return q.answer == nil && !q.Deadline.IsZero() }

func (q *question) isExpired() bool { return q.isClockRunning() && !time.Now().Before(q.Deadline) }

// A questionList holds the questions of the current set of gestures, answered or not, in the order in which they came.
type questionList []*question

// find returns the question with an ID, or nil.
func (l questionList) find(id int) *question {
	if i := slices.IndexFunc(l, func(q *question) bool { return q.Question.ID == id }); i >= 0 {
		return l[i]
	}
	return nil
}

// lastGesturesID returns the ID of the latest question that asks for gestures, or 0 if there is none.
func (l questionList) lastGesturesID() int {
	for _, q := range slices.Backward(l) {
		if _, ok := q.Question.Ask.(duel.AskGestures); ok {
			return q.Question.ID
		}
	}
	return 0
}

// nextExpiry returns a channel that fires when the next question expires, or nil if no clock is running.
func (l questionList) nextExpiry() <-chan time.Time {
	var earliest time.Time
	for _, q := range l {
		if q.isClockRunning() && (earliest.IsZero() || q.Deadline.Before(earliest)) {
			earliest = q.Deadline
		}
	}
	if earliest.IsZero() {
		return nil
	}
	return time.After(time.Until(earliest))
}

// handleQuestion asks the player a new question. If the server is repeating a question after a reconnection,
// it sends the answer again, or tells the player the new deadline.
func (s *session) handleQuestion(q duel.Question) error {
	if q.Ask == nil {
		// The question is of a kind from a later version, so all that the client can do is take the usual answer.
		s.link.send(wire.Answer{ID: q.ID})
		return nil
	}
	if err := validateQuestion(&s.view, q); err != nil {
		return fmt.Errorf("%w: a question makes no sense: %w", wire.ErrMalformed, err)
	}
	asked := Asked{Question: q}
	if q.Seconds > 0 {
		asked.Deadline = time.Now().Add(time.Duration(min(q.Seconds, maxSeconds) * float64(time.Second)))
	}
	switch known := s.questions.find(q.ID); {
	case known == nil:
		s.questions = append(s.questions, &question{Asked: asked})
		s.publish(asked)
	case known.answer != nil:
		s.link.send(*known.answer)
	case q.Seconds > 0:
		known.Asked = asked
		s.publish(asked)
	}
	return nil
}

// answer checks the player's answer to an open question, and sends it.
func (s *session) answer(reply Reply) {
	q := s.questions.find(reply.ID)
	if q == nil || q.answer != nil {
		return
	}
	// A server that does not number its questions would take a late answer for the answer to the next question.
	if q.isExpired() && !s.capabilities.QuestionIDs {
		return
	}
	err := q.Question.Ask.Check(reply.Answer)
	if err == nil && reply.Plan != nil {
		err = plans.Check(*reply.Plan, len(s.view.Beings)-len(s.view.Wizards()))
	}
	if err != nil {
		s.askAgain(q, err.Error())
		return
	}
	q.answer = &wire.Answer{ID: reply.ID, Answer: &reply.Answer, Plan: reply.Plan, Late: reply.Late}
	// While the session is catching up, the ID may belong to another duel. If it does not,
	// the server is about to repeat the question, and handleQuestion sends the answer then.
	if s.history.isAllConfirmed() {
		s.send(*q.answer)
	}
}

// askAgain puts a question to the player again, with the reason why the last answer was rejected.
func (s *session) askAgain(q *question, reason string) {
	q.answer = nil
	q.isSaved = false
	q.Rejection = reason
	s.publish(q.Asked)
}

// publishSaved tells the player that the club has saved his answer to a question.
func (s *session) publishSaved(id int) {
	if q := s.questions.find(id); q != nil {
		q.isSaved = true
	}
	s.publish(Saved{ID: id})
}

// publishLostSaved makes up for each Saved that a broken connection has lost. The table of a slow duel shows only what
// is on the club's disk, so an answer has been saved if its question is not among the open ones.
func (s *session) publishLostSaved(open []int) {
	for _, q := range s.questions {
		if s.isSlow && q.answer != nil && !q.isSaved && !slices.Contains(open, q.Question.ID) {
			s.publishSaved(q.Question.ID)
		}
	}
}

// withdraw forgets the questions that match, and publishes Withdrawn for those that the player has not answered.
func (s *session) withdraw(matches func(*question) bool) {
	var kept questionList
	for _, q := range s.questions {
		if !matches(q) {
			kept = append(kept, q)
		} else if q.answer == nil {
			s.publish(Withdrawn{ID: q.Question.ID})
		}
	}
	s.questions = kept
}

func everyQuestion(*question) bool { return true }
