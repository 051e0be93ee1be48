package netclient

import (
	"fmt"
	"reflect"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
)

// A stream makes one run of events from what several links have brought.
type stream struct {
	streamName string
	// view is kept to catch nonsense before it reaches the player.
	view duel.View
	// events are those that have been published, of which the server has confirmed the first so many on this link.
	events    []wire.Event
	confirmed int
}

// seen returns the number of the last event that we have of the stream by this name.
func (st *stream) seen() int {
	if st.confirmed == 0 {
		return 0
	}
	return st.events[st.confirmed-1].Seq
}

func (st *stream) restart(m wire.Seated) {
	st.streamName = m.Stream
	if st.confirmed = slices.IndexFunc(st.events, func(e wire.Event) bool { return e.Seq > m.Skipped }); st.confirmed < 0 {
		st.confirmed = len(st.events)
	}
}

// event publishes an event, unless a server that has restarted is only repeating it.
func (s *session) event(m wire.Event) error {
	if s.confirmed < len(s.events) && reflect.DeepEqual(m, s.events[s.confirmed]) {
		s.confirmed++
		return nil
	}
	if err := s.rewind(); err != nil {
		return err
	}
	if s.table != 0 {
		s.events, s.confirmed = append(s.events, m), len(s.events)+1
	}
	return s.happen(m.Event)
}

// rewind starts afresh if the server has less than we do: it has begun a rematch, or lost the end of its record.
func (s *session) rewind() error {
	if s.confirmed == len(s.events) {
		return nil
	}
	s.events, s.view = s.events[:s.confirmed], duel.View{}
	for _, m := range s.events {
		if err := s.happen(m.Event); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) caughtUp(m wire.CaughtUp) error {
	if err := s.rewind(); err != nil {
		return err
	}
	s.withdraw(func(q *question) bool { return q.answer == nil && !slices.Contains(m.Open, q.Question.ID) })
	if s.publish(CaughtUp{}); s.wished != nil {
		s.send(s.wished)
	}
	return nil
}

func (s *session) happen(event duel.Event) error {
	event = dueljson.Sanitize(event)
	if err := s.view.Apply(event); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	switch e := event.(type) {
	case duel.Started, duel.Ended:
		s.wished = nil
		s.withdrawAll()
	case duel.TurnBegan:
		s.withdrawAll()
	case duel.Forfeited:
		if e.Wizard == s.view.You {
			s.wished = nil
			s.withdrawAll()
		}
	case duel.Noted:
		s.lastWords = e.Text
	}
	s.publish(Happened{event})
	return nil
}
