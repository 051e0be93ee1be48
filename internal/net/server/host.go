package server

// This file decides who is a table's host, and holds the requests by which he removes, mutes and closes.

import (
	"cmp"
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// maxRememberedNames is the most names in each of a table's lists: of the removed, of the muted and of scores.
const maxRememberedNames = 100

// What a player is told when the host has ended his time at the table.
var (
	removedByHost = wire.Refused{Code: wire.Removed, Reason: "the host has removed you from the table"}
	closedByHost  = wire.Refused{Code: wire.Closed, Reason: "the host has closed the table"}
)

// A removedPlayer is what a table remembers of a player whom its host has removed.
type removedPlayer struct {
	Name        string `json:"name"`
	TokenDigest digest `json:"key,omitzero"`
}

// appointHost makes sure that a table has a host, if it has a player who could be one. The first player to be seated
// is the one who made the table, and he stays the host for as long as the table keeps his seat. He is followed by the
// player in the first seat, if possible one who is connected. At a hosted table, the windows on this machine come
// before everybody else. A table that the server has made by itself has no host, since its players are strangers.
func (t *table) appointHost() {
	if t.openToAll {
		return
	}
	st := &t.seating
	isEligible := func(s *seat) bool { return s.isActive() && s.TokenDigest != "" }
	host := cmp.Or(
		st.find(func(s *seat) bool { return isEligible(s) && s.Local && s.IsHost }),
		st.find(func(s *seat) bool { return isEligible(s) && s.Local }),
		st.find(func(s *seat) bool { return isEligible(s) && s.IsHost }),
		st.find(func(s *seat) bool { return isEligible(s) && s.isPresent() }),
		st.find(isEligible),
	)
	for _, s := range st.seats {
		s.IsHost = s == host
	}
}

// checkIsHost returns an error unless the client is the table's host.
func (r request) checkIsHost() error {
	if r.seat == nil || !r.seat.IsHost {
		return errors.New("you are not the host of this table")
	}
	return nil
}

// remove removes the player or the bot with a name, for the host.
func (r request) remove(name string) error {
	if err := r.checkIsHost(); err != nil {
		return err
	}
	t := r.table
	s := t.seating.findByName(name)
	switch {
	case s == nil:
		return errors.New("no player has that name")
	case s == r.seat:
		return errors.New("the host cannot remove himself")
	case s.isBot():
		return t.openBotSeat(s)
	}
	t.removePlayer(s)
	return nil
}

// removePlayer sends a seat's player away, and bars his token and his name from the table. Before a duel the seat is
// opened. Otherwise it keeps his name until the next duel, and his wizard forfeits.
func (t *table) removePlayer(s *seat) {
	t.log.Info("player removed", "wizard", s.Name)
	state := t.file.change()
	state.Removed = appendAndTrim(state.Removed, removedPlayer{Name: s.Name, TokenDigest: s.TokenDigest})
	t.server.tables.revokeToken(s.TokenDigest, removedByHost)
	name, c := s.Name, s.client
	t.seating.assign(s, occupant{Name: name, Figure: s.Figure, Gone: true})
	if c != nil {
		t.dismiss(c, removedByHost)
	}
	t.announce("The host has removed " + name + " from the table.")
	if t.stage() == duel.Filling {
		t.seating.free(s)
		return
	}
	// The match refuses this only if the duel is over, or the wizard has forfeited already.
	if err := t.match.Play(record.Input{Kind: record.Forfeit, Wizard: s.id}); err == nil {
		t.announceConcession(s)
	}
}

// dismiss hangs up on a client, and tells it why. After a duel the reason also goes in a notice, because an older
// client then takes any refusal for the ordinary end of its connection.
func (t *table) dismiss(c *client, why wire.Refused) {
	if t.stage() == duel.Finished {
		c.send(wire.Notice{Text: "There will be no rematch: " + why.Reason + "."})
	}
	c.send(why)
	c.hangUp()
}

// checkNotRemoved returns a refusal if the host has removed a player with the token or the name in a Hello.
func (s *TableState) checkNotRemoved(hello wire.Hello) error {
	for _, removed := range s.Removed {
		if removed.TokenDigest.matches(hello.NewToken) {
			return removedByHost
		}
		if safetext.SameName(removed.Name, hello.Name) {
			return refusal(wire.Removed, "the host has removed a player of that name from this table")
		}
	}
	return nil
}

// mute mutes a spectator's name, or unmutes any name, for the host.
func (r request) mute(name string, muted bool) error {
	if err := r.checkIsHost(); err != nil {
		return err
	}
	t := r.table
	spectator := t.seating.findSpectator(name)
	if muted && spectator == nil {
		return errors.New("no spectator has that name")
	}
	state := t.file.change()
	state.Muted = slices.DeleteFunc(state.Muted, func(other string) bool { return safetext.SameName(other, name) })
	if muted {
		state.Muted = appendAndTrim(state.Muted, spectator.name)
	}
	for c := range t.seating.clients {
		if safetext.SameName(c.name, name) {
			c.isMuted = muted
		}
	}
	return nil
}

// isMuted reports whether the host has muted a name.
func (s *TableState) isMuted(name string) bool {
	return slices.ContainsFunc(s.Muted, func(muted string) bool { return safetext.SameName(muted, name) })
}

// appendAndTrim adds an item to a list, and drops the oldest item if there are then more than maxRememberedNames.
func appendAndTrim[T any](list []T, item T) []T {
	list = append(list, item)
	return list[max(0, len(list)-maxRememberedNames):]
}

// closeTable closes the table for good, for the host. A duel in progress has no result, and its record is kept.
// A player who is away is told when he comes back.
func (r request) closeTable() error {
	if err := r.checkIsHost(); err != nil {
		return err
	}
	t := r.table
	t.log.Info("table closed by its host", "host", r.seat.Name)
	for _, s := range t.seating.seats {
		if s.hasJoinedPlayer() {
			t.server.tables.revokeToken(s.TokenDigest, closedByHost)
		}
	}
	t.seating.release() // A client that has been told must find that its token is revoked.
	for c := range t.seating.clients {
		t.dismiss(c, closedByHost)
	}
	t.close()
	return nil
}
