package netclient

import (
	"fmt"
	"reflect"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
)

// A history holds the events that the player has been given. After a reconnection the server may send some of them
// again, or may turn out not to have them. Comparing with the history lets the player see one consistent sequence.
type history struct {
	// stream is the name that the server has given to its stream of events.
	stream string
	events []wire.Event
	// confirmed is how many of the events the server has skipped or repeated since its latest Seated, or has sent anew.
	confirmed int
}

// restart begins a stream in which the server leaves out the events up to the sequence number skipped.
func (h *history) restart(stream string, skipped int) {
	h.stream = stream
	h.confirmed = slices.IndexFunc(h.events, func(e wire.Event) bool { return e.Seq > skipped })
	if h.confirmed < 0 {
		h.confirmed = len(h.events)
	}
}

func (h *history) isAllConfirmed() bool { return h.confirmed == len(h.events) }

// lastConfirmedSeq returns the sequence number of the last event that is known to be in the stream, or 0 if none is.
func (h *history) lastConfirmedSeq() int {
	if h.confirmed == 0 {
		return 0
	}
	return h.events[h.confirmed-1].Seq
}

// isRepeat reports whether an event is the first of those that are not yet confirmed.
func (h *history) isRepeat(m wire.Event) bool {
	return !h.isAllConfirmed() && reflect.DeepEqual(m, h.events[h.confirmed])
}

// add appends a new event to a history that is all confirmed.
func (h *history) add(m wire.Event) {
	h.events = append(h.events, m)
	h.confirmed = len(h.events)
}

// handleEvent publishes an event, unless a server that has restarted is only repeating it.
func (s *session) handleEvent(m wire.Event) error {
	if s.history.isRepeat(m) {
		s.history.confirmed++
		return nil
	}
	if err := s.discardUnconfirmed(); err != nil {
		return err
	}
	// Only a server that can resume will ever repeat an event.
	if s.capabilities.Resume {
		s.history.add(m)
	}
	return s.publishEvent(m.Event)
}

// discardUnconfirmed drops the events that the server has not confirmed, because it has begun a rematch or lost the
// end of its record. If there are any, it starts the view afresh and publishes the remaining events again.
func (s *session) discardUnconfirmed() error {
	if s.history.isAllConfirmed() {
		return nil
	}
	s.history.events = s.history.events[:s.history.confirmed]
	s.view = duel.View{}
	for _, m := range s.history.events {
		if err := s.publishEvent(m.Event); err != nil {
			return err
		}
	}
	return nil
}

// handleCaughtUp brings the session into line with the server once all the past events have arrived.
func (s *session) handleCaughtUp(m wire.CaughtUp) error {
	if err := s.discardUnconfirmed(); err != nil {
		return err
	}
	s.withdraw(func(q *question) bool { return q.answer == nil && !slices.Contains(m.Open, q.Question.ID) })
	if err := s.publishSubmitted(m); err != nil {
		return err
	}
	s.publishLostSaved(m.Open)
	s.publish(CaughtUp{})
	s.link.caughtUp = true
	s.sendUnconfirmedChat()
	if s.unacked != nil {
		s.send(s.unacked)
	}
	return nil
}

// publishSubmitted tells the player of any gestures, orders and plan that the server holds for him.
func (s *session) publishSubmitted(m wire.CaughtUp) error {
	if m.Gestures == nil || s.view.You == duel.Nobody || len(s.view.Turns) == 0 {
		return nil
	}
	if err := validateSubmitted(&s.view, duel.Answer{Gestures: *m.Gestures, Orders: m.Orders}); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	s.publish(Submitted{Gestures: *m.Gestures, Plan: m.Plan, Orders: m.Orders})
	return nil
}

// publishEvent sanitises an event, checks it against the rules and the view, withdraws the questions that it closes,
// and hands it to the player.
func (s *session) publishEvent(event duel.Event) error {
	if isSkipped(&s.view, event) {
		return nil
	}
	if err := s.checkRules(event); err != nil {
		return err
	}
	event = dueljson.Sanitize(event)
	if err := s.view.Apply(event); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	switch e := event.(type) {
	case duel.Started, duel.Ended:
		s.unacked = nil
		s.withdraw(everyQuestion)
	case duel.TurnBegan:
		s.withdraw(everyQuestion)
	case duel.Forfeited:
		if e.Wizard == s.view.You {
			s.unacked = nil
			s.withdraw(everyQuestion)
		}
	case duel.Noted:
		s.lastNote = e.Text
	}
	s.publish(Happened{Event: event})
	return nil
}
