package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
)

const (
	// maxListed is the most tables in one reply to a List.
	maxListed = 200
	// leastToken is the length of 128 random bits in base 64.
	leastToken = 22
	// forgottenTime is how long a paused duel is safe from being closed to make room.
	forgottenTime = 24 * time.Hour
)

// errGone says that a table closed between being chosen and being joined, or that its number is now another's.
var errGone = errors.New("the table has closed")

func refuse(code wire.Refusal, reason string) error { return wire.Refused{Code: code, Reason: reason} }

// list puts the tables that can be joined first, and of each sort the newest.
func (s *Server) list(m wire.List) (wire.Tables, error) {
	if err := s.checkPassword(m.Password); err != nil {
		return wire.Tables{}, err
	}
	var filling, others []duel.Table
	for _, t := range slices.Backward(s.allTables()) {
		if status := t.status.Load(); status.Stage == duel.Filling {
			filling = append(filling, status.Table)
		} else {
			others = append(others, status.Table)
		}
	}
	all := append(append([]duel.Table{}, filling...), others...)
	return wire.Tables{Tables: all[:min(len(all), maxListed)], Total: len(all)}, nil
}

// greet takes a client to a table, or says why not.
func (s *Server) greet(c *client, hello wire.Hello) (err error) {
	s.door.Lock()
	defer s.door.Unlock()
	if s.closed {
		return errors.New("the server is stopping")
	}
	if back, err := s.welcomeBack(c, hello); back || err != nil {
		return err
	}
	if err := s.checkPassword(hello.Password); err != nil {
		return err
	}
	if s.full() {
		return refuse(wire.Busy, "the server has too many connections")
	}
	if hello.Name, err = safetext.Name(hello.Name); err != nil {
		return refuse(wire.BadName, err.Error())
	}
	if hello.NewToken == "" {
		hello.NewToken = rand.Text()
	}
	for {
		t, err := s.choose(c, hello)
		if err != nil {
			return err
		}
		err = errGone
		if t.change(func() { err = t.join(c, hello) }); !errors.Is(err, errGone) {
			return err
		} else if hello.Table != 0 && hello.Make == nil {
			return refuse(wire.NoTable, err.Error())
		}
		hello.Table, hello.Stream = 0, ""
	}
}

// welcomeBack gives a client the seat that his token is for, and reports whether there is one.
func (s *Server) welcomeBack(c *client, hello wire.Hello) (back bool, err error) {
	token := cmp.Or(hello.Token, hello.NewToken)
	if token == "" {
		return false, nil
	}
	s.mu.Lock()
	t, known := s.keys[digestOf(token)]
	s.mu.Unlock()
	if t != nil {
		t.change(func() { back = t.resume(c, hello, token) })
	}
	switch {
	case back:
	case known && t == nil:
		err = refuse(wire.NoTable, "the server could not reopen that duel; its log says why")
	case hello.Token != "":
		err = refuse(wire.BadToken, "that seat is no longer kept")
	case len(token) < leastToken:
		err = refuse(wire.BadToken, fmt.Sprintf("a token needs at least %d random characters", leastToken))
	}
	return back, err
}

// choose returns the table that a client names, makes or is sent to.
func (s *Server) choose(c *client, hello wire.Hello) (*table, error) {
	s.mu.Lock()
	named := s.tables[hello.Table]
	s.mu.Unlock()
	makes := s.config.DefaultTerms.Seats != nil
	switch {
	case named != nil:
		return named, nil
	case hello.Make != nil && !makes:
		return nil, refuse(wire.BadTerms, "this server has one table, and makes no others")
	case hello.Make != nil:
		err := s.config.Bots.checkPublic(*hello.Make)
		if err == nil {
			err = s.config.ValidateTerms(*hello.Make)
		}
		if err != nil {
			return nil, refuse(wire.BadTerms, safetext.Line(err.Error()))
		} else if seconds := hello.Make.TurnSeconds; seconds > 0 && seconds < 1 { // the duel would play itself, as fast as the server could go
			return nil, refuse(wire.BadTerms, "the turn time is under a second")
		}
		return s.makeTable(c.origin, NewTableState(*hello.Make, hello.Password))
	case hello.Table != 0:
		return nil, refuse(wire.NoTable, fmt.Sprint("there is no table ", hello.Table))
	}

	if t := s.next(hello.Watch); t != nil {
		return t, nil
	} else if !makes {
		return nil, refuse(wire.NoTable, "the table has closed")
	}
	booking := NewTableState(s.config.DefaultTerms, "")
	booking.OpenToAll = true
	return s.makeTable(c.origin, booking)
}

// next returns the table for a client who names none, or nil: for a spectator the
// newest duel that is open to him, and otherwise the oldest of the house's that is filling.
func (s *Server) next(watch bool) *table {
	s.mu.Lock()
	defer s.mu.Unlock()
	var open, playing *table
	for _, t := range s.tables {
		switch status := t.status.Load(); {
		case s.config.DefaultTerms.Seats == nil:
			return t
		case status.Stage == duel.Filling && t.house && (open == nil || t.id < open.id):
			open = t
		case watch && status.Stage == duel.Duelling && !status.Paused && t.password == "" && (playing == nil || t.id > playing.id):
			playing = t
		}
	}
	return cmp.Or(playing, open)
}

func (s *Server) makeTable(from origin, booking TableState) (*table, error) {
	if err := s.makeRoom(from); err != nil {
		return nil, err
	}
	t := newTable(s, filestore.UniqueName(), booking)
	t.origin = from
	s.add(t)
	return t, nil
}

// makeRoom lets one more table be made. At a limit it closes the paused duel that has come
// least far: any of a machine's own, but another's only if it never got going or is long forgotten.
func (s *Server) makeRoom(from origin) error {
	s.mu.Lock()
	full := len(s.tables) >= s.config.MaxTables
	s.mu.Unlock()
	if !full && from == (origin{}) {
		return nil
	}
	rivals, refusal := s.allTables(), "the server has too many tables"
	own := slices.DeleteFunc(slices.Clone(rivals), func(t *table) bool { return t.origin != from })
	switch {
	case from != (origin{}) && len(own) >= s.config.MaxPerAddress:
		rivals, refusal = own, "there are too many tables from your address"
	case !full:
		return nil
	default:
		rivals = slices.DeleteFunc(rivals, func(t *table) bool {
			status := t.status.Load()
			return status.Turn > 1 && time.Since(status.since) < forgottenTime
		})
	}
	var least *table
	for _, t := range rivals {
		if status := t.status.Load(); status.Paused && (least == nil || status.Turn <= least.status.Load().Turn) {
			least = t
		}
	}
	if least == nil {
		return refuse(wire.Busy, refusal)
	}
	least.change(least.abandon)
	return nil
}

// add puts a table in the lobby, under a number that no other has.
func (s *Server) add(t *table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.id == 0 || s.tables[t.id] != nil {
		t.id = s.lastID + 1
	}
	s.tables[t.id], s.lastID = t, max(s.lastID, t.id)
	t.log = s.config.Log.With("table", t.id)
	t.status.Store(&status{t.standing(), time.Now()})
}

func (s *Server) remove(t *table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.tables, t.id)
}

// rekey lets one token, and no longer another, lead to a table. Either may be empty.
func (s *Server) rekey(t *table, old, key digest) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(s.keys, old); key != "" {
		s.keys[key] = t
	}
}
