package server

import (
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
)

// handle acts on a message from a client at the table, and returns what the message costs against the client's rate
// limit. An error ends the connection.
func (t *table) handle(c *client, m wire.Message) (cost int, err error) {
	switch m := m.(type) {
	case wire.Answer:
		accepted := t.playAnswer(c, m)
		if accepted {
			return acceptedAnswerCost, nil
		}
	case wire.TakeBack:
		if err := t.playInput(c, record.Input{Kind: record.TakeBack, Question: m.ID}); err != nil {
			c.send(wire.Notice{Text: "That cannot be taken back: " + err.Error() + "."})
		}
	case wire.Resign:
		t.resign(c)
	case wire.Say:
		t.chat.say(c, m.Text, &t.seating, t.stage())
	case wire.Rematch:
		if s := t.seating.seatOf(c); s != nil && s.Stay && t.stage() == duel.Finished {
			s.wantsRematch = true
		}
		return heavyFrameCost, nil
	case wire.Leave:
		t.seating.detach(c, sentLeave, t.match)
		return normalFrameCost, errClientLeft
	}
	return normalFrameCost, nil
}

// playAnswer plays a client's answer, and reports whether it was accepted. An answer that is late or repeated is
// harmless, and is ignored. For any other that is not accepted, the client is sent the reason.
func (t *table) playAnswer(c *client, m wire.Answer) bool {
	s := t.seating.seatOf(c)
	var err error
	switch {
	case s == nil:
		err = errors.New("you have no seat at this table")
	case t.match == nil:
		err = errors.New("the duel has not begun")
	case m.ID >= 1 && m.ID <= t.match.LastQuestionID(s.id) && !t.match.IsOpen(s.id, m.ID):
		return false
	case m.Err != nil:
		err = m.Err // the answer could not be decoded
	default:
		err = t.playAnswerInput(record.Input{
			Kind:     record.Answer,
			Wizard:   s.id,
			Question: m.ID,
			Answer:   m.Answer,
			Plan:     m.Plan,
			Late:     m.Late && t.terms.TurnSeconds > 0,
		})
	}
	if err != nil {
		c.send(wire.Rejected{ID: m.ID, Reason: err.Error()})
		return false
	}
	return true
}

// playAnswerInput plays an answer. If the answer is late, it tells the table who ran out of time.
func (t *table) playAnswerInput(input record.Input) error {
	isAnnounced := input.Late && !t.isSecretQuestion(input.Wizard, input.Question)
	turn := t.match.Turn()
	if err := t.match.Play(input); err != nil {
		return err
	}
	if isAnnounced {
		name := t.seating.seats[input.Wizard-1].Name
		t.seating.broadcast(wire.Notice{Text: fmt.Sprintf("%s ran out of time in turn %d.", name, turn)})
	}
	return nil
}

// isSecretQuestion reports whether other wizards must not learn that a wizard was asked a question. A question that
// follows the gestures betrays what the hands have done, to anybody who is still deciding.
func (t *table) isSecretQuestion(wizard duel.ID, id int) bool {
	isForGestures, othersAreDeciding := false, false
	for _, q := range t.match.OpenQuestions() {
		if q.Wizard != wizard {
			othersAreDeciding = true
		} else if q.ID == id {
			isForGestures = q.IsForGestures()
		}
	}
	return othersAreDeciding && !isForGestures
}

// resign forfeits for the client's wizard. If that settles the duel but does not end it, the table is told why.
func (t *table) resign(c *client) {
	if err := t.playInput(c, record.Input{Kind: record.Forfeit}); err != nil {
		c.send(wire.Notice{Text: "You cannot resign: " + err.Error() + "."})
		return
	}
	t.match.PlayAutomaticAnswers()
	if t.match.IsConceded() {
		text := c.name + " leaves at the end of this turn. To win, whoever is left must survive it."
		t.seating.broadcast(wire.Notice{Text: text})
	}
}

// playInput plays an input for the client's wizard.
func (t *table) playInput(c *client, input record.Input) error {
	s := t.seating.seatOf(c)
	if s == nil || t.match == nil {
		return errors.New("you are not in a duel")
	}
	input.Wizard = s.id
	return t.match.Play(input)
}

// sendQuestions sends each player the open questions that it has not been sent, and keeps a clock running for every
// open question. No clock runs while the table is paused, so each one starts afresh after a pause.
func (t *table) sendQuestions() {
	timed := t.stage() == duel.Duelling && t.terms.TurnSeconds > 0 && !t.isPaused()
	if !timed {
		t.clocks.stopAll()
	}
	if t.match == nil {
		return
	}
	t.clocks.stopClosed(t.match)
	for _, q := range t.match.OpenQuestions() {
		if timed {
			q.Seconds = secondsUntil(t.clocks.ensureRunning(q))
		}
		if s := t.seating.seats[q.Wizard-1]; s.client != nil && q.ID > s.lastQuestionSent {
			s.lastQuestionSent = q.ID
			s.client.send(wire.Question(q.Question))
		}
	}
}

// expireQuestion gives the usual answer to a question whose time has run out.
func (t *table) expireQuestion(key questionKey) {
	if c := t.seating.seats[key.wizard-1].client; c != nil {
		c.send(wire.Expired{ID: key.id})
	}
	// This cannot fail, since a clock runs only while its question is open.
	_ = t.playAnswerInput(record.Input{Kind: record.Answer, Wizard: key.wizard, Question: key.id, Late: true})
}
