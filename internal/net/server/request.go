package server

import (
	"errors"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
)

// A request is the handling of one message from a client at a table. Its methods must be called within table.update.
type request struct {
	table  *table
	client *client
	// seat is nil for a spectator, and for a client whose seat has passed to another.
	seat *seat
}

// handle acts on a message from a client at the table, and returns what the message costs against the client's rate
// limit. An error ends the connection.
func (t *table) handle(c *client, m wire.Message) (cost int, err error) {
	r := request{table: t, client: c, seat: t.seating.seatOf(c)}
	if t.club != nil {
		t.club.sender = c
	}
	switch m := m.(type) {
	case wire.Answer:
		accepted := r.answer(m)
		if accepted && t.club != nil {
			t.club.answerID = m.ID
		}
		if accepted {
			return acceptedAnswerCost, nil
		}
	case wire.TakeBack:
		r.report("That cannot be taken back", r.play(record.Input{Kind: record.TakeBack, Question: m.ID}))
	case wire.Resign:
		r.report("You cannot resign", r.resign())
	case wire.Say:
		r.say(m.Text)
	case wire.Rematch:
		if r.seat != nil && r.seat.Stay && t.stage() == duel.Finished {
			r.seat.wantsRematch = true
		}
		return heavyFrameCost, nil
	case wire.Begin:
		r.report("The duel cannot begin", r.begin(m.Bot))
		return heavyFrameCost, nil
	case wire.SeatBot:
		r.report("The bot cannot be seated", r.seatBot(m.Wizard, m.Bot))
	case wire.Remove:
		r.report("Nobody was removed", r.remove(m.Name))
	case wire.Mute:
		r.report("Nobody was muted or unmuted", r.mute(m.Name, m.Muted))
	case wire.Close:
		r.report("The table cannot be closed", r.closeTable())
	case wire.StopWaiting:
		r.report("The wait goes on", r.stopWaiting(m.Name))
	case wire.Leave:
		t.seating.detach(c, sentLeave, t.match)
		return normalFrameCost, errClientLeft
	}
	return normalFrameCost, nil
}

// report tells the client why its request has failed, unless err is nil.
func (r request) report(failure string, err error) {
	if err != nil {
		r.client.send(wire.Notice{Text: failure + ": " + err.Error() + "."})
	}
}

// answer plays the client's answer, and reports whether it was accepted. An answer that comes too late or is repeated
// is harmless, and is ignored. For any other that is not accepted, the client is sent the reason.
func (r request) answer(m wire.Answer) bool {
	t := r.table
	var err error
	switch {
	case r.seat == nil:
		err = errNoSeat
	case t.match == nil:
		err = errors.New("the duel has not begun")
	case m.ID >= 1 && m.ID <= t.match.LastQuestionID(r.seat.id) && !t.match.IsOpen(r.seat.id, m.ID):
		return false
	case m.Err != nil:
		err = m.Err // The answer could not be decoded.
	default:
		err = t.playAnswer(record.Input{
			Kind:     record.Answer,
			Wizard:   r.seat.id,
			Question: m.ID,
			Answer:   m.Answer,
			Plan:     m.Plan,
			Late:     m.Late && t.terms.TurnSeconds > 0,
		})
	}
	if err != nil {
		r.client.send(wire.Rejected{ID: m.ID, Reason: err.Error()})
		return false
	}
	return true
}

var errNoSeat = errors.New("you have no seat at this table")

// resign forfeits for the client's wizard.
func (r request) resign() error {
	if err := r.play(record.Input{Kind: record.Forfeit}); err != nil {
		return err
	}
	r.table.announceConcession(r.seat)
	return nil
}

// announceConcession tells the table why its duel goes on, if the forfeit of a seat has settled the duel but has not
// ended it.
func (t *table) announceConcession(s *seat) {
	t.match.PlayAutomaticAnswers()
	if t.match.IsConceded() {
		t.announce(s.Name + " leaves at the end of this turn. To win, whoever is left must survive it.")
	}
}

// announce sends a notice to every client at the table. In a slow duel the notice waits until its cause has been saved.
func (t *table) announce(text string) {
	if t.isSlow() {
		t.club.notices = append(t.club.notices, text)
		return
	}
	t.seating.broadcast(wire.Notice{Text: text})
}

// say passes on the client's line of chat, unless the client has been muted.
func (r request) say(text string) {
	t := r.table
	if err := r.client.checkChat(); err != nil {
		r.report("That was not passed on", err)
		return
	}
	t.chat.say(r.client, text, &t.seating, t.stage())
}

// play plays an input for the client's wizard.
func (r request) play(input record.Input) error {
	if r.seat == nil || r.table.match == nil {
		return errors.New("you are not in a duel")
	}
	input.Wizard = r.seat.id
	return r.table.match.Play(input)
}
