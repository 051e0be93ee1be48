package server

// This file holds what sets a club's table apart. It has one duel between two fixed players, so it never fills, and has
// no host, no bots, no tokens and no files. It exists only while it has a client.

import (
	"errors"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
)

// AbandonedReason is what a client is told of a live duel at a club that both players have left.
const AbandonedReason = "both players left the duel, so it has no result"

// A ClubDuel is one of a club's duels, running or played, as it was stored.
type ClubDuel struct {
	// Match has played all of the stored inputs, which Inputs counts.
	Match  *match.Match
	Inputs int
	// Players holds the Visitor.ID of each wizard's player.
	Players [2]int64
	Terms   clubwire.Terms
	// MoveTime is how far the deadline is put off for each new move. The Deadline is by [ClubDuels.Now].
	MoveTime time.Duration
	Deadline time.Time
	Chat     []duel.Chat
}

// newClubTable returns the table for one of a club's duels. It does not register the table.
func newClubTable(s *Server, id int, stored ClubDuel) *table {
	header := stored.Match.Record().Header()
	state := TableState{
		Table: id,
		Terms: duel.Terms{
			Seats:       make([]duel.Place, len(header.Seats)),
			TurnSeconds: header.TurnSeconds,
			Limit:       header.Limit,
			Rules:       header.Ruleset,
			Hints:       !stored.Terms.Rated,
		},
	}
	for _, seat := range header.Seats {
		state.Seats = append(state.Seats, occupant{Name: seat.Name, Figure: seat.Figure})
	}
	t := newTable(s, "", state)
	t.seating.sleepTime = t.seating.awayTime // A stranger is not kept waiting for a sleeping phone.
	t.club = &clubState{duels: s.config.Club.Duels}
	t.adoptClubDuel(stored)
	t.stream = newStream(len(t.match.Entries()))
	for _, line := range stored.Chat {
		t.chat.public = appendToHistory(t.chat.public, line)
		t.chat.lastTime = line.Time
	}
	t.club.savedChatTime = t.chat.lastTime
	t.club.loadedChatTime = t.chat.lastTime
	return t
}

// isSlow reports whether the table holds a club's slow duel.
func (t *table) isSlow() bool { return t.club != nil && t.club.terms.IsSlow() }

// joinAtClub gives a client its seat, or a place as a spectator, or returns a refusal.
func (t *table) joinAtClub(c *client, hello wire.Hello) error {
	if err := checkKnowsRules(c, hello, t.terms.Rules); err != nil {
		return err
	}
	visitor, err := t.identify(c, hello.Session)
	if err != nil {
		return err
	}
	if hello.Watch {
		if len(t.seating.spectators) >= maxSpectators {
			return errTooManySpectators
		}
		c.name = visitor.Name
		t.seating.spectators[c] = struct{}{}
		// What the players said on earlier visits is kept for them alone.
		hello.LastChatTime = max(hello.LastChatTime, t.club.loadedChatTime)
		t.catchUp(c, hello)
		return nil
	}
	s := t.seating.find(func(s *seat) bool { return t.club.players[s.id-1] == visitor.ID })
	if s == nil {
		return refusal(wire.TableFull, "that duel is between two other people, but you may watch it")
	}
	s.replaceClient(c, "", hello)
	t.catchUp(c, hello)
	return nil
}

// identify returns who a client is, and notes that in the client. The session may be empty.
func (t *table) identify(c *client, session string) (Visitor, error) {
	if session == "" {
		c.visitor.Store(&anonymousVisitor)
		return anonymousVisitor, nil
	}
	hall := t.server.config.Club.Hall
	visitor, err := hall.Identify(session)
	if err != nil {
		return Visitor{}, err
	}
	c.visitor.Store(&visitor)
	// The session may have been revoked just before DismissVisitors could find this client.
	return hall.Identify(session)
}

// settleAtClub is settle for a club's table. Saving comes before anything is sent, so that nobody learns of a move in a
// slow duel, or of any result, that a crash could undo.
func (t *table) settleAtClub() {
	t.playAutomaticInputs()
	t.saveToClub()
	if t.closed {
		return
	}
	t.broadcastEvents()
	if !t.isSlow() {
		t.seating.updateAwayClocks(t.match, t.isPaused())
	}
	t.sendQuestions()
	publishStatus(t)
	isEmpty := !t.seating.has((*seat).isPresent) && len(t.seating.spectators) == 0
	if isEmpty && t.waitForClubSave() {
		t.stop()
	}
}

// expireAtClub is the table's part of [Server.ExpireClubDuel].
func (t *table) expireAtClub() {
	if t.match.Over() || t.club.duels.Now().Before(t.club.deadline) {
		return
	}
	t.club.mustRenewDeadline = true
	switch {
	case t.isSlow():
		t.expireSlowMove()
	case t.isPaused():
		if err := t.club.duels.Abandon(t.id); err == nil {
			t.closeAtClub(AbandonedReason)
		}
	}
}

// expireSlowMove forfeits for each wizard who has not chosen his gestures. Any other question gets its usual answer.
func (t *table) expireSlowMove() {
	var inputs []record.Input
	for _, q := range t.match.OpenQuestions() {
		if _, ok := q.Ask.(duel.AskGestures); ok {
			inputs = append(inputs, record.Input{Kind: record.Forfeit, Wizard: q.Wizard, Late: true})
		} else {
			inputs = append(inputs, record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Late: true})
		}
	}
	for _, input := range inputs {
		switch err := t.match.Play(input); {
		case err != nil: // An earlier forfeit has closed the question.
		case input.Kind == record.Forfeit:
			t.announce(t.seating.seats[input.Wizard-1].Name + " ran out of time.")
		default:
			t.club.expired = append(t.club.expired, questionKey{wizard: input.Wizard, id: input.Question})
		}
	}
}

// closeAtClub sends everybody away from a duel that has no result.
func (t *table) closeAtClub(reason string) {
	t.seating.broadcast(wire.Refused{Code: wire.Closed, Reason: reason})
	t.stopAndHangUp()
}

// stopAndHangUp takes the table off the server. Clients that have not been refused then reconnect.
func (t *table) stopAndHangUp() {
	t.stop()
	for c := range t.seating.clients {
		c.hangUp()
	}
}

// errCannotSave is what a player is told of a failure to save. Only the log gives the cause.
var errCannotSave = errors.New("the club cannot write to its disk just now")
