package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
)

const (
	// maxListed is the most tables in one reply to a List.
	maxListed = 200
	// minTokenLength is the length of 128 random bits in base 64.
	minTokenLength = 22
	// evictionGrace is how long a paused duel that is past its first turn is safe from being closed
	// to make room for another machine's table.
	evictionGrace = 24 * time.Hour
)

// errTableClosed means that a table has closed between being chosen and being joined,
// or that its number has passed to another table.
var errTableClosed = errors.New("the table has closed")

// refusal returns an error that the client's reader sends to the client as a Refused.
func refusal(code wire.Refusal, reason string) error { return wire.Refused{Code: code, Reason: reason} }

// listTables returns the reply to a List: the tables that are filling, and then the others, each group newest first.
// A client with an invitation key gets only the key's table if it lacks the password, or if the tables do not all fit.
func (s *Server) listTables(request wire.List) (wire.Tables, error) {
	invited, err := s.invitedTable(request.Key)
	if err != nil {
		return wire.Tables{}, err
	}
	tables := s.tables.all()
	err = s.config.checkPassword(request.Password)
	if invited != nil && (err != nil || len(tables) > maxListed) {
		tables = []*table{invited}
	} else if err != nil {
		return wire.Tables{}, err
	}
	var filling, others []duel.Table
	for _, t := range slices.Backward(tables) {
		switch status := t.status.Load(); {
		case status.Stage == duel.Filling:
			filling = append(filling, status.Table)
		case status.Stage == duel.Finished && status.Paused: // The table only keeps a result for its own players.
		default:
			others = append(others, status.Table)
		}
	}
	all := slices.Concat(filling, others)
	if all == nil {
		all = []duel.Table{} // a nil slice would be sent as null
	}
	return wire.Tables{
		Tables:     all[:min(len(all), maxListed)],
		Total:      len(all),
		KnownRules: rulesets.Words,
		Bots:       s.config.Bots.Public,
	}, nil
}

// handleHello gives a client its old seat, a new seat or a place as a spectator, or returns the reason why not.
func (s *Server) handleHello(c *client, hello wire.Hello) error {
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	if s.closed {
		return errors.New("the server is stopping")
	}
	hello.Figure = safetext.ID(hello.Figure)
	resumed, err := s.resumeSeat(c, hello)
	if resumed || err != nil {
		return err
	}
	if err := s.checkAdmission(hello); err != nil {
		return err
	}
	if s.isFull() {
		return refusal(wire.Busy, "the server has too many connections")
	}
	hello.Name, err = safetext.Name(hello.Name)
	if err != nil {
		return refusal(wire.BadName, err.Error())
	}
	if hello.NewToken == "" {
		hello.NewToken = rand.Text()
	}
	return s.joinTable(c, hello)
}

// resumeSeat gives a client the seat that its token belongs to, and reports whether there is such a seat.
// It returns false and no error if the client may go on to ask for a new seat.
func (s *Server) resumeSeat(c *client, hello wire.Hello) (resumed bool, err error) {
	token := hello.Token
	if token == "" {
		token = hello.NewToken
	}
	if token == "" {
		return false, nil
	}
	// A client that presents an old token, but does not claim to have been at a table, is free to join another.
	if why, isRevoked := s.tables.lookUpRevoked(token); isRevoked && (hello.Token != "" || hello.Stream != "") {
		return false, why
	}
	t, known := s.tables.lookUpToken(token)
	if t != nil {
		if err := checkKnowsRules(c, hello, t.rules()); err != nil {
			return false, err
		}
		err = t.open(func() { resumed = t.resume(c, hello, token) })
	}
	switch {
	case resumed:
		return true, nil
	case known && t == nil:
		return false, refusal(wire.NoTable, errCannotLoad.Error())
	case err != nil && !errors.Is(err, errTableClosed):
		return false, refusal(wire.NoTable, err.Error())
	case hello.Token != "":
		return false, refusal(wire.BadToken, "that seat is no longer kept")
	case len(token) < minTokenLength:
		return false, refusal(wire.BadToken, fmt.Sprintf("a token needs at least %d random characters", minTokenLength))
	default:
		return false, nil
	}
}

// joinTable chooses a table for a client and joins it. If that table turns out to have closed,
// it chooses again, unless the client wants no other table.
func (s *Server) joinTable(c *client, hello wire.Hello) error {
	for {
		t, err := s.chooseTable(c, hello)
		if err != nil {
			return err
		}
		if err := checkKnowsRules(c, hello, t.rules()); err != nil {
			return err
		}
		err = openAndJoin(t, c, hello)
		if !errors.Is(err, errTableClosed) {
			return err
		}
		if hello.Key != "" {
			return errBadKey
		}
		if hello.Table != 0 && hello.Make == nil {
			return refusal(wire.NoTable, err.Error())
		}
		hello.Table = 0
		hello.Stream = ""
	}
}

// openAndJoin loads the table if need be, and joins it. It returns a refusal, errTableClosed or nil.
func openAndJoin(t *table, c *client, hello wire.Hello) error {
	var joinErr error
	err := t.open(func() { joinErr = t.join(c, hello) })
	if err != nil && !errors.Is(err, errTableClosed) {
		return refusal(wire.NoTable, err.Error())
	}
	return cmp.Or(err, joinErr)
}

// chooseTable returns the table that a Hello names or asks to have made, or else a table of the server's choice.
func (s *Server) chooseTable(c *client, hello wire.Hello) (*table, error) {
	if hello.Key != "" {
		return s.invitedTable(hello.Key)
	}
	if t := s.tables.get(hello.Table); t != nil {
		return t, nil
	}
	if hello.Make != nil {
		return s.makeRequestedTable(c, hello)
	}
	if hello.Table != 0 {
		return nil, refusal(wire.NoTable, fmt.Sprint("there is no table ", hello.Table))
	}
	return s.defaultTable(c, hello)
}

// makeRequestedTable makes a table on the terms in a client's Hello, or returns a refusal.
func (s *Server) makeRequestedTable(c *client, hello wire.Hello) (*table, error) {
	if !s.config.makesTables() {
		return nil, refusal(wire.BadTerms, "this server has one table, and makes no others")
	}
	terms, err := s.config.acceptRequestedTerms(*hello.Make)
	if err != nil {
		return nil, refusal(wire.BadTerms, safetext.Line(err.Error()))
	}
	if err := checkKnowsRules(c, hello, terms.Rules); err != nil {
		return nil, err
	}
	return s.makeTable(c.origin, NewTableState(terms, hello.Password))
}

// defaultTable returns the table for a client that names none. A spectator gets the newest duel that is being played,
// has no password and has rules that he knows. Failing that, a client gets the oldest table that is filling, is open to
// all and has the default rules, or a new one. A server that makes no tables sends everybody to the table that it has.
func (s *Server) defaultTable(c *client, hello wire.Hello) (*table, error) {
	if !s.config.makesTables() {
		if only, _ := s.tables.find(func(*table) bool { return true }); only != nil {
			return only, nil
		}
		return nil, refusal(wire.NoTable, errTableClosed.Error())
	}
	if hello.Watch {
		canWatch := func(t *table) bool { return isWatchable(t) && knowsRules(hello, t.rules()) }
		if _, newest := s.tables.find(canWatch); newest != nil {
			return newest, nil
		}
	}
	defaultRules := s.config.DefaultTerms.Rules
	if err := checkKnowsRules(c, hello, defaultRules); err != nil {
		return nil, err
	}
	// A table that an earlier server has left may have other rules.
	isSuitable := func(t *table) bool { return isOpenAndFilling(t) && t.rules() == defaultRules }
	if oldest, _ := s.tables.find(isSuitable); oldest != nil {
		return oldest, nil
	}
	state := NewTableState(s.config.DefaultTerms, "")
	state.OpenToAll = true
	return s.makeTable(c.origin, state)
}

func isWatchable(t *table) bool {
	status := t.status.Load()
	return status.Stage == duel.Duelling && !status.Paused && !t.hasPassword
}

// isOpenAndFilling reports whether the lobby may send a client that names no table to this one. It sends nobody to
// wait for a player who is overdue.
func isOpenAndFilling(t *table) bool {
	status := t.status.Load()
	if !t.openToAll || status.Stage != duel.Filling {
		return false
	}
	isOpen := func(sitter duel.Sitter) bool { return sitter.Name == "" }
	isOverdue := func(sitter duel.Sitter) bool { return sitter.Overdue }
	return slices.ContainsFunc(status.Seats, isOpen) && !slices.ContainsFunc(status.Seats, isOverdue)
}

// makeTable adds an empty table to the lobby, on behalf of a client from an origin.
func (s *Server) makeTable(from origin, state TableState) (*table, error) {
	if err := s.makeRoomForTable(from); err != nil {
		return nil, err
	}
	t := newTable(s, filestore.UniqueName(), state)
	t.origin = from
	s.tables.add(t)
	return t, nil
}

// makeRoomForTable ensures that a client from an origin may make one more table, or returns a refusal.
// If the origin has as many tables as one address may, one of its own unattended tables is closed. If the server has
// as many tables as it may, any unattended table is closed that is not past its first turn or is older than
// evictionGrace.
func (s *Server) makeRoomForTable(from origin) error {
	if !from.isLocal() {
		own := slices.DeleteFunc(s.tables.all(), func(t *table) bool { return t.origin != from })
		if len(own) >= s.config.MaxPerAddress {
			return evictOne(own, "there are too many tables from your address")
		}
	}
	if s.tables.count() < s.config.MaxTables {
		return nil
	}
	expendable := slices.DeleteFunc(s.tables.all(), func(t *table) bool {
		status := t.status.Load()
		return status.Turn > 1 && time.Since(status.changedAt) < evictionGrace
	})
	return evictOne(expendable, "the server has too many tables")
}

// evictOne closes, for good, the unattended table with the fewest turns among the candidates.
// If none is unattended, it returns a refusal with the reason.
func evictOne(candidates []*table, reason string) error {
	var shortest *table
	for _, t := range candidates {
		status := t.status.Load()
		if status.isUnattended() && (shortest == nil || status.Turn <= shortest.status.Load().Turn) {
			shortest = t
		}
	}
	if shortest == nil {
		return refusal(wire.Busy, reason)
	}
	turn := shortest.status.Load().Turn
	if err := shortest.open(func() { shortest.evict(turn) }); err != nil {
		dropUnloadable(shortest)
	}
	return nil
}
