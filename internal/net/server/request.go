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
	switch m := m.(type) {
	case wire.Answer:
		accepted := r.answer(m)
		if accepted {
			return acceptedAnswerCost, nil
		}
	case wire.TakeBack:
		r.report("That cannot be taken back", r.play(record.Input{Kind: record.TakeBack, Question: m.ID}))
	case wire.Resign:
		r.report("You cannot resign", r.resign())
	case wire.Say:
		t.chat.say(c, m.Text, &t.seating, t.stage())
	case wire.Rematch:
		if r.seat != nil && r.seat.Stay && t.stage() == duel.Finished {
			r.seat.wantsRematch = true
		}
		return heavyFrameCost, nil
	case wire.Begin:
		r.report("The duel cannot begin", r.begin(m.Bot))
		return heavyFrameCost, nil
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

// resign forfeits for the client's wizard. If that settles the duel but does not end it, the table is told why.
func (r request) resign() error {
	if err := r.play(record.Input{Kind: record.Forfeit}); err != nil {
		return err
	}
	r.table.match.PlayAutomaticAnswers()
	if r.table.match.IsConceded() {
		text := r.seat.Name + " leaves at the end of this turn. To win, whoever is left must survive it."
		r.table.seating.broadcast(wire.Notice{Text: text})
	}
	return nil
}

// play plays an input for the client's wizard.
func (r request) play(input record.Input) error {
	if r.seat == nil || r.table.match == nil {
		return errors.New("you are not in a duel")
	}
	input.Wizard = r.seat.id
	return r.table.match.Play(input)
}

// begin changes the table's terms so that a rematch need not wait for the people who are missing. It gives their seats
// to bots of that level, or removes the seats if the level is empty.
func (r request) begin(level string) error {
	t := r.table
	switch {
	case r.seat == nil:
		return errNoSeat
	case !canBegin(t):
		return errors.New("the table is not filling for a rematch")
	}
	bots := t.server.config.Bots
	if err := bots.checkPublic(duel.Terms{Seats: []duel.Place{{Bot: level}}}); err != nil {
		return err
	}
	terms := t.terms
	terms.Seats = nil
	for i, place := range t.terms.Seats {
		if t.seating.seats[i].isMissing() {
			if level == "" {
				continue
			}
			place.Bot = level
		}
		terms.Seats = append(terms.Seats, place)
	}
	if err := t.server.config.ValidateTerms(terms); err != nil {
		return err
	}

	if level == "" {
		t.seating.removeMissing()
	} else {
		t.seating.replaceMissing(bots.findValidated(level))
	}
	t.terms = terms
	t.file.setTerms(terms)
	return nil
}

// canBegin reports whether any player may begin the table's next duel without those who are missing. That is so only
// for a rematch, since a first duel is on the terms that its players have joined for.
func canBegin(t *table) bool { return t.stage() == duel.Filling && t.file.state.IsRematch }
