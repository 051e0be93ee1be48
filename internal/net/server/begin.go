package server

// This file holds the requests that change a table's terms while it fills.

import (
	"errors"
	"slices"

	"spellcast/duel"
)

var errNotFilling = errors.New("the table is not filling")

// canBegin reports whether any player may begin the table's next duel without those who are missing. That is so only
// for a rematch, since a first duel is on the terms that its players have joined for, unless the host changes them.
func canBegin(t *table) bool { return t.stage() == duel.Filling && t.file.state.IsRematch }

// hasClosedWindow reports whether a seat is kept for a window on this machine that has been closed. A window that is
// missing before the table's first duel does not count, since it is most likely still starting.
func hasClosedWindow(t *table, s *seat) bool {
	isBeforeFirstDuel := t.stage() == duel.Filling && !canBegin(t)
	return s.Local && s.isAwaited() && !isBeforeFirstDuel
}

// begin begins the duel at once. It gives the empty seats to bots of that level, or removes those seats if the level
// is empty. The table keeps the new terms.
func (r request) begin(level string) error {
	t := r.table
	switch {
	case r.seat == nil:
		return errNoSeat
	case t.stage() != duel.Filling:
		return errNotFilling
	case !canBegin(t) && !r.seat.IsHost:
		return errors.New("the table is not filling for a rematch, and you are not its host")
	}
	// A player who is only away keeps his seat.
	isEmpty := func(s *seat) bool { return s.isOpen() || hasClosedWindow(t, s) }
	var err error
	if level == "" {
		err = t.removeSeats(isEmpty)
	} else {
		err = t.giveSeatsToBots(isEmpty, level)
	}
	if err != nil {
		return err
	}
	t.startDuel()
	return nil
}

// seatBot gives one open seat to a bot, for the host.
func (r request) seatBot(wizard duel.ID, level string) error {
	if err := r.checkIsHost(); err != nil {
		return err
	}
	t := r.table
	isWanted := func(s *seat) bool { return s.id == wizard && s.isOpen() }
	switch {
	case t.stage() != duel.Filling:
		return errNotFilling
	case !t.seating.has(isWanted):
		return errors.New("that seat is not open")
	case level == "":
		return errors.New("no level was named")
	}
	return t.giveSeatsToBots(isWanted, level)
}

// removeSeats removes the seats that match from the table and its terms, unless no duel could be held without them.
func (t *table) removeSeats(matches func(*seat) bool) error {
	var places []duel.Place
	for i, s := range t.seating.seats {
		if !matches(s) {
			places = append(places, t.terms.Seats[i])
		}
	}
	if err := t.setPlaces(places); err != nil {
		return err
	}
	t.seating.removeSeats(matches)
	return nil
}

// giveSeatsToBots gives each seat that matches to a bot, whose level a client has named.
func (t *table) giveSeatsToBots(matches func(*seat) bool, level string) error {
	bots := t.server.config.Bots
	if err := bots.checkPublic(duel.Terms{Seats: []duel.Place{{Bot: level}}}); err != nil {
		return err
	}
	places := slices.Clone(t.terms.Seats)
	for i, s := range t.seating.seats {
		if matches(s) {
			places[i].Bot = level
		}
	}
	if err := t.setPlaces(places); err != nil {
		return err
	}
	for _, s := range t.seating.seats {
		if matches(s) {
			t.seating.giveToBot(s, bots.findValidated(level))
		}
	}
	return nil
}

// openBotSeat takes a bot out of its seat, which is then open to people.
func (t *table) openBotSeat(s *seat) error {
	if t.stage() != duel.Filling {
		return errors.New("a bot can be removed only while the table fills")
	}
	places := slices.Clone(t.terms.Seats)
	places[s.id-1].Bot = ""
	if err := t.setPlaces(places); err != nil {
		return err
	}
	s.Bot = ""
	t.seating.free(s)
	return nil
}

// setPlaces changes the seats in the table's terms, or returns the reason why the server holds no such table.
// The caller must change the seating to match.
func (t *table) setPlaces(places []duel.Place) error {
	terms := t.terms
	terms.Seats = places
	if err := t.server.config.ValidateTerms(terms); err != nil {
		return err
	}
	t.terms.Seats = places
	t.file.change().Terms = terms
	return nil
}
