package server

// This file joins a server to a club. The club decides who people are and who plays whom, and stores the duels.
// The server keeps the connections, and holds a table for each duel while anybody is at it.

import (
	"errors"
	"maps"
	"net/netip"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
)

// A Club holds the parts of a club that its server calls on.
type Club struct {
	Hall  ClubHall
	Duels ClubDuels
}

// A ClubHall knows a club's people. Its methods are safe for concurrent use. All but Connect may be called while a
// table is locked, so they must not call the server.
type ClubHall interface {
	// Connect is called when a client sends its first [wire.Club].
	Connect(Peer) HallConnection
	// Identify returns the holder of a session's token, or a [wire.Refused].
	Identify(session string) (Visitor, error)
	// CheckChat returns the reason why a visitor may not chat at a table, or nil if he may.
	CheckChat(speaker Visitor, isSpectator bool) error
	// HasBlocked reports whether a visitor does not want to hear the person with a name.
	HasBlocked(listener Visitor, name string) bool
}

// A Peer is a client in a club's hall.
type Peer struct {
	// Send queues a message for the client. It never blocks.
	Send func(wire.Message)
	// Machine is the zero Prefix for this machine.
	Machine netip.Prefix
	// IsPrivate is true if nobody else can read the connection.
	IsPrivate bool
}

// A HallConnection is the club's side of one Peer. Its methods are called one at a time.
type HallConnection interface {
	// Handle acts on a message. An error ends the connection.
	Handle(wire.Club) error
	// Close is called once the connection has ended.
	Close()
}

// A Visitor is somebody at a club's table. A spectator who has not signed in has only a Name.
type Visitor struct {
	ID   int64
	Name string
	// SessionDigest tells apart the sessions of one person.
	SessionDigest string
}

// anonymousVisitor stands for a spectator who has not signed in. He cannot choose a name, since names are members'.
var anonymousVisitor = Visitor{Name: "Guest"}

var errSignInFirst = refusal(wire.NotSignedIn,
	"this is a club, which seats only people who have signed in under Online in the game")

// handleInHall passes a message to the club's hall. A server that is no club skips it.
func (c *client) handleInHall(m wire.Club) error {
	club := c.server.config.Club
	if club == nil {
		return nil
	}
	if c.hall == nil {
		conn, ok := c.conn.(interface{ IsPrivate() bool })
		isPrivate := ok && conn.IsPrivate()
		c.hall = club.Hall.Connect(Peer{Send: c.send, Machine: netip.Prefix(c.origin), IsPrivate: isPrivate})
	}
	return c.hall.Handle(m)
}

// handleClubHello gives a client its seat in one of the club's duels, or a place as a spectator.
func (s *Server) handleClubHello(c *client, hello wire.Hello) error {
	if c.hall != nil {
		return refusal(wire.BadMessage, "a connection to the hall cannot join a table")
	}
	if hello.Table == 0 || hello.Session == "" && !hello.Watch {
		return errSignInFirst
	}
	if hello.Watch && s.isFull() {
		return refusal(wire.Busy, "the server has too many connections")
	}
	var joinErr error
	err := s.visitClubTable(hello.Table, func(t *table) { joinErr = t.joinAtClub(c, hello) })
	if err != nil {
		return err
	}
	return joinErr
}

// visitClubTable is table.update for one of the club's duels, whose table it makes if there is none.
func (s *Server) visitClubTable(id int, edit func(*table)) error {
	for {
		t, err := s.findOrLoadClubTable(id)
		if err != nil {
			return err
		}
		// The table's last client may leave before this goroutine gets the mutex.
		if err := t.open(func() { edit(t) }); !errors.Is(err, errTableClosed) {
			return err
		}
	}
}

func (s *Server) findOrLoadClubTable(id int) (*table, error) {
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	if s.closed {
		return nil, errors.New("the server is stopping")
	}
	if t := s.tables.get(id); t != nil {
		return t, nil
	}
	stored, err := s.config.Club.Duels.Load(id)
	if err != nil {
		return nil, err
	}
	t := newClubTable(s, id, stored)
	s.tables.add(t)
	return t, nil
}

// ExpireClubDuel acts on the deadline of a club's duel, if that has passed. In a slow duel, whoever has not chosen
// gestures forfeits. A live duel is abandoned unless a player is at it.
func (s *Server) ExpireClubDuel(id int) error { return s.visitClubTable(id, (*table).expireAtClub) }

// ForfeitClubDuel resigns for a wizard in a club's duel, unless it is over for him.
func (s *Server) ForfeitClubDuel(id int, wizard duel.ID) error {
	return s.visitClubTable(id, func(t *table) {
		if err := t.match.Play(record.Input{Kind: record.Forfeit, Wizard: wizard}); err == nil {
			t.announceConcession(t.seating.seats[wizard-1])
		}
	})
}

// CloseClubDuel calls commit while nobody can play in a club's duel. If commit succeeds, everybody at the duel's table
// is sent away with the reason.
func (s *Server) CloseClubDuel(id int, reason string, commit func() error) error {
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	t := s.tables.get(id)
	if t == nil {
		return commit()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := commit(); err != nil {
		return err
	}
	if !t.closed {
		t.closeAtClub(reason)
	}
	return nil
}

// ReloadClubDuel makes the clients at a club's duel reconnect to a new table, which has its players' present names.
func (s *Server) ReloadClubDuel(id int) {
	t := s.tables.get(id)
	if t == nil {
		return
	}
	t.update(func() {
		if t.waitForClubSave() {
			t.stopAndHangUp()
		}
	})
}

// DismissVisitors sends away from the club's tables the people who match, with the reason.
func (s *Server) DismissVisitors(matches func(Visitor) bool, reason string) {
	s.mu.Lock()
	clients := slices.Collect(maps.Keys(s.clients))
	s.mu.Unlock()
	for _, c := range clients {
		visitor := c.visitor.Load()
		if visitor == nil || !matches(*visitor) {
			continue
		}
		c.send(wire.Refused{Code: wire.NotSignedIn, Reason: reason})
		c.isDismissed.Store(true)
		c.hangUp()
	}
}

// checkChat returns the reason why the client may not chat, or nil if it may.
func (c *client) checkChat() error {
	if c.isMuted {
		return errors.New("the host has muted you")
	}
	if visitor := c.visitor.Load(); visitor != nil {
		return c.server.config.Club.Hall.CheckChat(*visitor, c.isSpectator())
	}
	return nil
}

// sendChat sends the client a line of chat, unless its player has blocked the speaker.
func (c *client) sendChat(line duel.Chat) {
	visitor := c.visitor.Load()
	if visitor == nil || !c.server.config.Club.Hall.HasBlocked(*visitor, line.Name) {
		c.send(wire.Chat(line))
	}
}
