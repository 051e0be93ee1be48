package server

import (
	"errors"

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
		if err := t.playInput(c, record.Input{Kind: record.Forfeit}); err != nil {
			c.send(wire.Notice{Text: "You cannot resign: " + err.Error() + "."})
		}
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
		err = t.match.Play(record.Input{Kind: record.Answer, Wizard: s.id, Question: m.ID, Answer: m.Answer})
	}
	if err != nil {
		c.send(wire.Rejected{ID: m.ID, Reason: err.Error()})
		return false
	}
	return true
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

// expireQuestion gives the usual answer to a question whose time has run out, and tells the player.
func (t *table) expireQuestion(key questionKey) {
	if c := t.seating.seats[key.wizard-1].client; c != nil {
		c.send(wire.Expired{ID: key.id})
	}
	// This cannot fail, since a clock runs only while its question is open.
	_ = t.match.Play(record.Input{Kind: record.Answer, Wizard: key.wizard, Question: key.id, Late: true})
}
