package server

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// windowStartTimeout is how long a hosted table's server waits for a player's window to open and connect.
const windowStartTimeout = 10 * time.Second

// A seating tracks who is at a table: the players in its seats, connected or away, and its spectators.
// The table's mutex guards it. A method that takes a match is given nil while the table is filling.
type seating struct {
	seats      []*seat
	spectators map[*client]struct{}
	// awayTime is how long the table waits for a player who is away.
	awayTime time.Duration
	// sleepTime is how long it waits for a player whose device may sleep. It is at least awayTime.
	sleepTime time.Duration

	// update is the table's update method, through which timers get the mutex.
	update func(edit func())
	// onAwayTimeout is called, within update, when a player has kept the table waiting for as long as he may.
	onAwayTimeout func(*seat)
	// onTokenChange is called when a token stops or starts belonging to a seat. Either digest may be empty.
	onTokenChange func(removed, added digest)
}

// clients yields every client at the table: the players in order, and then the spectators.
func (st *seating) clients(yield func(*client) bool) {
	for _, s := range st.seats {
		if s.client != nil && !yield(s.client) {
			return
		}
	}
	for c := range st.spectators {
		if !yield(c) {
			return
		}
	}
}

// broadcast sends a message to every client at the table.
func (st *seating) broadcast(m wire.Message) {
	for c := range st.clients {
		c.send(m)
	}
}

// has reports whether any seat matches.
func (st *seating) has(matches func(*seat) bool) bool { return slices.ContainsFunc(st.seats, matches) }

// find returns the first seat that matches, or nil.
func (st *seating) find(matches func(*seat) bool) *seat {
	if i := slices.IndexFunc(st.seats, matches); i >= 0 {
		return st.seats[i]
	}
	return nil
}

// seatOf returns a client's seat. It returns nil for a spectator, and for a client whose seat has passed to another.
func (st *seating) seatOf(c *client) *seat {
	return st.find(func(s *seat) bool { return s.client == c })
}

// names returns the name in each seat, which is empty for an open seat.
func (st *seating) names() []string {
	var names []string
	for _, s := range st.seats {
		names = append(names, s.Name)
	}
	return names
}

// findByName returns the seat of the person or the bot with a name, or nil.
func (st *seating) findByName(name string) *seat {
	return st.find(func(s *seat) bool { return !s.isOpen() && safetext.SameName(s.Name, name) })
}

func (st *seating) isNameTaken(name string) bool { return st.findByName(name) != nil }

// findSpectator returns a spectator who has a name, or nil.
func (st *seating) findSpectator(name string) *client {
	for c := range st.spectators {
		if safetext.SameName(c.name, name) {
			return c
		}
	}
	return nil
}

// isWatching reports whether a spectator has a name.
func (st *seating) isWatching(name string) bool { return st.findSpectator(name) != nil }

// occupants returns what is saved of each seat. Of a bot only the name is saved, since a restored table starts it anew.
func (st *seating) occupants() []occupant {
	occupants := make([]occupant, 0, len(st.seats))
	for _, s := range st.seats {
		if s.isBot() {
			occupants = append(occupants, occupant{Name: s.Name})
		} else {
			occupants = append(occupants, s.occupant)
		}
	}
	return occupants
}

// isEveryoneConnected reports whether every seat for a person has a client, so that a duel can begin.
func (st *seating) isEveryoneConnected() bool { return !st.has((*seat).isMissing) }

// isRematchAgreed reports whether somebody wants a rematch, and nobody who has stayed is still undecided.
// A window on this machine that has been killed is not waited for, since any other window can reopen it.
// But after a restart of the server, each window has time to reconnect.
func (st *seating) isRematchAgreed() bool {
	wantsRematch := func(s *seat) bool { return s.wantsRematch }
	isUndecided := func(s *seat) bool {
		wasKilled := s.Local && s.isAway() && time.Now().After(s.keepServerUntil)
		hasLeft := s.Gone || s.leftOnPurpose || wasKilled
		return s.Stay && !hasLeft && !s.wantsRematch
	}
	return st.has(wantsRematch) && !st.has(isUndecided)
}

// resetForRematch frees the seats of the players who have not asked for a rematch, and clears the others' requests.
func (st *seating) resetForRematch() {
	for _, s := range st.seats {
		if !s.wantsRematch {
			st.free(s)
		}
		s.wantsRematch = false
	}
}

// assign gives a seat to a new occupant, and forgets all about the previous one.
func (st *seating) assign(s *seat, o occupant) {
	st.onTokenChange(s.TokenDigest, o.TokenDigest)
	s.away.reset()
	*s = seat{id: s.id, Place: s.Place, occupant: o}
}

// free opens a person's seat to newcomers. A bot's seat loses its client and its token, but keeps its name.
func (st *seating) free(s *seat) {
	previous := s.occupant
	if s.isBot() {
		st.assign(s, occupant{Name: previous.Name})
		return
	}
	st.assign(s, occupant{})
	if previous.Local {
		s.ClosedWindow = previous.Name
	}
}

// giveToBot gives a seat to a bot.
func (st *seating) giveToBot(s *seat, bot Bot) {
	st.assign(s, occupant{Name: safetext.UniqueName(bot.Name, st.names())})
	s.Bot = bot.Level
}

// removeSeats removes the seats that match, and numbers the other seats afresh.
func (st *seating) removeSeats(matches func(*seat) bool) {
	var kept []*seat
	for _, s := range st.seats {
		if matches(s) {
			st.free(s)
			continue
		}
		kept = append(kept, s)
		s.id = duel.ID(len(kept))
		if s.client != nil {
			s.client.wizard = s.id
		}
	}
	st.seats = kept
}

// A departure is the way in which a client has gone.
type departure int

const (
	connectionLost departure = iota
	sentLeave
)

// detach removes a client from the table.
func (st *seating) detach(c *client, how departure, m *match.Match) {
	delete(st.spectators, c)
	s := st.seatOf(c)
	if s == nil {
		return
	}
	s.client = nil
	s.leftOnPurpose = how == sentLeave
	s.MaySleep = s.MaySleep && !s.leftOnPurpose
	s.wantsRematch = false
	s.keepServerUntil = time.Time{}
	// A window on this machine can restart a hosted table's server, but a remote player needs it to be running.
	if !s.leftOnPurpose && !s.Local {
		s.keepServerUntil = time.Now().Add(st.awayTime)
	}
	st.handleAbsence(s, m, s.Local || s.MaySleep || s.IsHost)
}

// handleAbsence decides what becomes of a seat whose player is not connected. Before a duel, the seat is freed unless
// the player is expected back. Otherwise it is kept for the player, unless the player cannot come back, or has left
// with nothing more to play for.
func (st *seating) handleAbsence(s *seat, m *match.Match, isExpectedBack bool) {
	if m == nil && (s.leftOnPurpose || !isExpectedBack) {
		st.free(s)
		return
	}
	if !s.canResume || s.leftOnPurpose && (m.Over() || m.Forfeited(s.id)) && !s.MissedEnd {
		s.Gone = true
	}
}

// noteWhoMissedEnd marks the players who are away as a duel ends.
func (st *seating) noteWhoMissedEnd(m *match.Match) {
	for _, s := range st.seats {
		s.MissedEnd = s.isAwaited() && !m.Forfeited(s.id)
	}
}

// restore registers the tokens of a table that has been opened from its saved state, and treats its people as away.
func (st *seating) restore(m *match.Match) {
	for _, s := range st.seats {
		if !s.hasJoinedPlayer() {
			continue
		}
		st.onTokenChange("", s.TokenDigest)
		// Capabilities are not saved, but a seat is given a token only if its player can resume.
		s.canResume = s.TokenDigest != ""
		st.handleAbsence(s, m, s.canResume)
		if s.Local && !s.Gone {
			s.keepServerUntil = time.Now().Add(windowStartTimeout)
		}
	}
}

// release stops the timers and unregisters the tokens of a table that is closing.
func (st *seating) release() {
	for _, s := range st.seats {
		s.away.reset()
		st.onTokenChange(s.TokenDigest, "")
	}
}
