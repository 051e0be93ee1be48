package server

import (
	"errors"
	"maps"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
)

// clocks times a table's open questions.
type clocks struct {
	running map[asked]clock
	// gesturesDue is when this set's gestures must be in. Taking them back does not move it.
	gesturesDue time.Time
}

type asked struct {
	wizard duel.ID
	id     int
}

type clock struct {
	*time.Timer
	due time.Time
}

func (c *clocks) stop() {
	for _, clock := range c.running {
		clock.Stop()
	}
	*c = clocks{}
}

// answer reports whether the answer was taken.
func (t *table) answer(c *client, m wire.Answer) bool {
	s, err := t.seatOf(c), m.Err
	switch {
	case s == nil:
		err = errors.New("you have no seat at this table")
	case t.match == nil:
		err = errors.New("the duel has not begun")
	case m.ID >= 1 && m.ID <= t.match.LastQuestionID(s.id) && !t.match.IsOpen(s.id, m.ID):
		return false // it is late or repeated, which is harmless
	case err == nil:
		err = t.match.Play(record.Move{Kind: record.Answer, Wizard: s.id, Question: m.ID, Answer: m.Answer})
	}
	if err != nil {
		c.send(wire.Rejected{ID: m.ID, Reason: err.Error()})
	}
	return err == nil
}

// move plays a client's forfeit or taking back, or tells him why not.
func (t *table) move(c *client, move record.Move, failure string) {
	err := errors.New("you are not in a duel")
	if s := t.seatOf(c); s != nil && t.match != nil {
		move.Wizard = s.id
		err = t.match.Play(move)
	}
	if err != nil {
		c.send(wire.Notice{Text: failure + ": " + err.Error() + "."})
	}
}

func (t *table) wantRematch(c *client) {
	if s := t.seatOf(c); s != nil && s.Stay && t.stage() == duel.Finished {
		s.rematch = true
	}
}

// ask times the open questions, and sends each client those that he has not had. After a pause, each clock starts afresh.
func (t *table) ask() {
	timed := t.stage() == duel.Duelling && t.booking.Terms.TurnSeconds > 0 && !t.paused()
	if !timed {
		t.clocks.stop()
	}
	if t.match == nil {
		return
	}
	maps.DeleteFunc(t.clocks.running, func(a asked, c clock) bool {
		closed := !t.match.IsOpen(a.wizard, a.id)
		if closed {
			c.Stop()
		}
		return closed
	})
	for _, q := range t.match.OpenQuestions() {
		if timed {
			q.Seconds = secondsUntil(t.due(q))
		}
		if s := t.seats[q.Wizard-1]; s.client != nil && q.ID > s.sent {
			s.sent = q.ID
			s.client.send(wire.Question(q.Question))
		}
	}
}

// due returns when time runs out for a question, and starts its clock if that is not running.
func (t *table) due(q match.Question) time.Time {
	key := asked{q.Wizard, q.ID}
	if c, running := t.clocks.running[key]; running {
		return c.due
	}
	due := time.Now().Add(time.Duration(wire.SecondsAllowed(q.Ask, t.booking.Terms.TurnSeconds) * float64(time.Second)))
	if q.IsForGestures() {
		if t.clocks.gesturesDue.IsZero() {
			t.clocks.gesturesDue = due
		}
		due = t.clocks.gesturesDue
	}
	if t.clocks.running == nil {
		t.clocks.running = map[asked]clock{}
	}
	t.clocks.running[key] = clock{time.AfterFunc(time.Until(due), func() { t.change(func() { t.expire(key, due) }) }), due}
	return due
}

func (t *table) expire(key asked, due time.Time) {
	if !t.clocks.running[key].due.Equal(due) {
		return // it was stopped as it fired
	}
	if c := t.seats[key.wizard-1].client; c != nil {
		c.send(wire.Expired{ID: key.id})
	}
	_ = t.match.Play(record.Move{Kind: record.Answer, Wizard: key.wizard, Question: key.id, Late: true}) // a clock runs only while its question is open
}
