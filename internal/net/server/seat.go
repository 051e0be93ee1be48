package server

import (
	"time"

	"golang.org/x/time/rate"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// A seat is one wizard's place at a table. It is for a person, meaning any player that joins through the lobby,
// or for one of the server's own bots.
type seat struct {
	id duel.ID
	duel.Place
	// occupant is the part of the seat that is saved.
	occupant

	// client is nil while the seat is open or its player is away.
	client *client
	// canResume is true if the player's dialect lets it take the seat back after a disconnection.
	canResume bool
	// lastQuestionSent is the ID of the latest question that the client has been sent.
	lastQuestionSent int
	// leftOnPurpose is true if the player's last connection ended with a Leave.
	leftOnPurpose bool
	wantsRematch  bool
	away          awayClock
	// keepServerUntil is the time until which the absent player keeps a hosted table's server from being idle.
	keepServerUntil time.Time
	// chatLimiter is nil until the player first chats.
	chatLimiter *rate.Limiter
}

func (s *seat) isBot() bool { return s.Bot != "" }

// isOpen reports whether the seat is free for a newcomer.
func (s *seat) isOpen() bool { return s.Name == "" }

// hasJoinedPlayer reports whether a person has the seat, connected or not.
func (s *seat) hasJoinedPlayer() bool { return !s.isBot() && !s.isOpen() }

// isPresent reports whether a person is connected to the seat.
func (s *seat) isPresent() bool { return !s.isBot() && s.client != nil }

// isMissing reports whether the seat is for a person, and is open or has a player who is away.
func (s *seat) isMissing() bool { return !s.isBot() && s.client == nil }

// isActive reports whether a person has the seat, and is either connected or awaited.
func (s *seat) isActive() bool { return s.hasJoinedPlayer() && !s.Gone }

// isAway reports whether a person has the seat but is not connected.
func (s *seat) isAway() bool { return s.hasJoinedPlayer() && s.client == nil }

// isAwaited reports whether a person is away, and the table has not yet given up on them.
func (s *seat) isAwaited() bool { return s.isAway() && !s.Gone }

// awaitsResult reports whether the table keeps the result of its duel for a person who is away.
func (s *seat) awaitsResult() bool { return s.isAwaited() && s.MissedEnd }

// replaceClient is attach for a seat that may still have a client. That client's connection is most likely dead, and
// the server has yet to notice.
func (s *seat) replaceClient(c *client, token string, hello wire.Hello) {
	if old := s.client; old != nil {
		old.send(wire.Refused{Code: wire.Replaced, Reason: "this seat has been taken back from somewhere else"})
		old.hangUp()
	}
	s.attach(c, token, hello)
}

// attach connects a client to the seat, in place of any other client.
func (s *seat) attach(c *client, token string, hello wire.Hello) {
	s.client = c
	s.canResume = c.codec.capabilities().Resume
	s.leftOnPurpose = false
	s.Stay = hello.Stay
	s.MaySleep = hello.MaySleep
	s.CanStopWaiting = hello.CanStopWaiting
	s.Gone = false
	s.MissedEnd = false
	c.name = s.Name
	c.wizard = s.id
	c.token = token
}
