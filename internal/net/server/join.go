package server

import (
	"cmp"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

// maxSpectators is the most spectators at one table.
const maxSpectators = 100

var errTooManySpectators = refusal(wire.Busy, fmt.Sprintf("that table has %d spectators already", maxSpectators))

// join gives a client the first open seat or a place as a spectator. It returns a refusal if it cannot,
// or errTableClosed if the client is looking for an earlier table that had the same number.
func (t *table) join(c *client, hello wire.Hello) error {
	isInvited := t.hasKey(hello.Key)
	// A restarted server reuses table numbers. A player who was waiting for a table to fill sends that table's stream,
	// which shows whether this is the same table. A hosted table's server has no other table.
	wasAtAnotherTable := hello.Table != 0 && hello.Stream != "" && hello.Stream != t.stream.name
	if wasAtAnotherTable && !hello.Watch && !t.file.state.Hosted && !isInvited {
		return errTableClosed
	}
	isWindow := t.seating.has(func(s *seat) bool { return s.Local && s.TokenDigest.matches(hello.Sponsor) })
	if err := t.file.state.checkPassword(hello.Password); err != nil && !isWindow && !isInvited {
		return err
	}
	if err := t.file.state.checkNotRemoved(hello); err != nil {
		return err
	}
	if hello.Watch {
		if err := t.seating.addSpectator(c, hello.Name); err != nil {
			return err
		}
	} else if err := t.seating.addPlayer(c, hello, isWindow); err != nil {
		return err
	}
	t.catchUp(c, hello)
	return nil
}

// addSpectator lets a client watch, or returns a refusal.
func (st *seating) addSpectator(c *client, name string) error {
	if len(st.spectators) >= maxSpectators {
		return errTooManySpectators
	}
	if st.isNameTaken(name) {
		return refusal(wire.NameInUse, "that name is in use")
	}
	c.name = name
	st.spectators[c] = struct{}{}
	return nil
}

// addPlayer gives a client an open seat, or returns a refusal. A window on this machine that has been reopened gets
// its old seat if that is open, and any other client gets the first.
func (st *seating) addPlayer(c *client, hello wire.Hello, isWindow bool) error {
	isOwnOldSeat := func(s *seat) bool { return isWindow && s.isOpen() && s.ClosedWindow == hello.Name }
	s := cmp.Or(st.find(isOwnOldSeat), st.find((*seat).isOpen))
	if s == nil {
		return refusal(wire.TableFull, "every seat at that table is taken")
	}
	if st.isNameTaken(hello.Name) || st.isWatching(hello.Name) && !isWindow {
		return refusal(wire.NameInUse, "that name is in use")
	}
	player := occupant{Name: hello.Name, Figure: hello.Figure, Local: isWindow}
	if c.codec.capabilities().Resume {
		player.TokenDigest = digestOf(hello.NewToken)
	}
	st.assign(s, player)
	s.attach(c, hello.NewToken, hello)
	return nil
}

// resume gives a client the seat that a token belongs to, and reports whether there is such a seat. The seat keeps
// its figure unless the client names another.
func (t *table) resume(c *client, hello wire.Hello, token string) bool {
	s := t.seating.find(func(s *seat) bool { return s.TokenDigest.matches(token) })
	if s == nil {
		return false
	}
	s.Figure = cmp.Or(hello.Figure, s.Figure)
	s.replaceClient(c, token, hello)
	t.catchUp(c, hello)
	return true
}

// giveUpOn stops waiting for a player who has been away too long.
func (t *table) giveUpOn(s *seat) {
	t.log.Info("seat no longer kept", "wizard", s.Name)
	s.Gone = true
	if t.stage() == duel.Filling {
		t.seating.free(s)
	}
}
