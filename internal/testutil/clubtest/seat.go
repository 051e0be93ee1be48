package clubtest

import (
	"context"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// A Seat is a connection to one of a club's tables. Its fields hold what Next has read so far.
type Seat struct {
	*netclient.Client
	View  duel.View
	Table duel.Table

	tb process.TB
}

// Sit takes the member's seat in a duel, until the test ends.
func (m *Member) Sit(id int) *Seat {
	m.tb.Helper()
	return Join(m.tb, m.URL(), netclient.Options{Table: id, Session: m.Session()})
}

// Join joins one of a club's tables with those options, knowing every rule set and staying after the duel.
func Join(tb process.TB, url string, options netclient.Options) *Seat {
	tb.Helper()
	options.Stay = true
	options.KnownRules = rulesets.Words
	client, err := netclient.Dial(context.Background(), url, options)
	must(tb, err)
	tb.Cleanup(client.Close)
	return &Seat{Client: client, tb: tb}
}

// Next returns the next update, or nil if the connection has ended.
func (s *Seat) Next() netclient.Update {
	s.tb.Helper()
	select {
	case update := <-s.Updates():
		switch u := update.(type) {
		case netclient.Happened:
			must(s.tb, s.View.Apply(u.Event))
		case netclient.Standing:
			s.Table = u.Table
		}
		return update
	case <-time.After(process.Timeout):
		s.tb.Fatalf("the table has sent nothing for %v", process.Timeout)
		return nil
	}
}

// Await reads updates until one of a type comes, and returns it.
func Await[Update netclient.Update](s *Seat) Update {
	s.tb.Helper()
	for {
		switch update := s.Next().(type) {
		case Update:
			return update
		case nil:
			var zero Update
			s.tb.Fatalf("the connection has ended before a %T: %v", zero, s.Err())
		}
	}
}

// AwaitEnd reads updates until the connection ends, and returns the reason.
func (s *Seat) AwaitEnd() error {
	s.tb.Helper()
	for s.Next() != nil {
		continue
	}
	return s.Err()
}

// Move waits to be asked for gestures, and gives those of two letters, such as "SW". It returns the question's ID.
// Any other question gets its usual answer.
func (s *Seat) Move(letters string) int {
	s.tb.Helper()
	for {
		q := Await[netclient.Asked](s).Question
		if _, ok := q.Ask.(duel.AskGestures); ok {
			answer := q.Usual
			answer.Gestures = dueltest.Gestures(letters)
			s.Answer(q.ID, answer)
			return q.ID
		}
		s.Answer(q.ID, q.Usual)
	}
}

// Beat plays a whole duel against another member, who surrenders in the second turn, and returns it as it has ended.
func (m *Member) Beat(loser *Member, terms clubwire.Terms) clubwire.Duel {
	m.tb.Helper()
	id := m.Challenge(loser, terms)
	winning, losing := m.Sit(id), loser.Sit(id)
	defer winning.Close()
	defer losing.Close()
	for _, turn := range [][2]string{{"W-", "-F"}, {"S-", "PP"}} {
		winning.Move(turn[0])
		losing.Move(turn[1])
	}
	for !losing.View.Over {
		if asked, ok := losing.Next().(netclient.Asked); ok {
			losing.Answer(asked.Question.ID, asked.Question.Usual)
		}
	}
	loser.WaitForEnd(id)
	return m.WaitForEnd(id)
}
