package server

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
)

// A table is one duel and its rematches. Its methods must be called inside change, unless they say otherwise.
type table struct {
	// These are fixed once it is in the lobby.
	server   *Server
	id       int
	name     string
	house    bool
	password digest
	origin   origin
	log      *slog.Logger
	// status is how things last stood, for the lobby to read without the lock.
	status atomic.Pointer[status]

	mu       sync.Mutex
	closed   bool
	seats    []*seat
	watchers map[*client]struct{}
	chat     chat

	// booking is as it was last written, or tried.
	booking TableState
	claim   *filestore.LockedFile[TableState]
	booked  bool
	bookErr error
	// warning is what everyone has been told about the disk, if it is failing.
	warning string

	// match is nil while the table fills.
	match *match.Match
	// stream names this run of events, and told counts the entries that have gone out in it.
	stream string
	told   int
	clocks clocks
}

func newTable(s *Server, name string, b TableState) *table {
	t := &table{server: s, id: b.Table, name: name, house: b.OpenToAll, password: b.Password, booking: b, watchers: map[*client]struct{}{}, stream: newStream()}
	for i, place := range b.Terms.Seats {
		t.seats = append(t.seats, &seat{id: duel.ID(i + 1), Place: place, guest: b.Seats[i]})
	}
	for _, seat := range t.seats {
		if seat.Bot != "" {
			bot := t.botOf(seat)
			seat.Bot, seat.Name = bot.Level, cmp.Or(seat.Name, safetext.UniqueName(bot.Name, t.names()))
		}
	}
	return t
}

func newStream() string { return rand.Text()[:10] }

func (t *table) names() (names []string) {
	for _, s := range t.seats {
		names = append(names, s.Name)
	}
	return names
}

// change edits the table under its lock, and then brings all else into line. It does nothing to a closed one.
func (t *table) change(edit func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return
	}
	if edit(); t.closed {
		return
	}
	t.restage()
	t.forfeitGone()
	if t.vacant() {
		t.close()
		return
	}
	t.tendBots()
	t.book()
	t.warn()
	t.broadcast()
	t.timeAbsences()
	t.ask()
	t.tellStanding()
}

func (t *table) stage() duel.Stage {
	switch {
	case t.match == nil:
		return duel.Filling
	case t.match.Over():
		return duel.Finished
	default:
		return duel.Duelling
	}
}

// restage clears the table once all who stayed want a rematch, and begins a duel once every seat is ready.
func (t *table) restage() {
	undecided := func(s *seat) bool { return s.Stay && !s.Gone && !s.left && !s.rematch }
	if t.stage() == duel.Finished && slices.ContainsFunc(t.seats, func(s *seat) bool { return s.rematch }) && !slices.ContainsFunc(t.seats, undecided) {
		t.match.Record().Close()
		t.match = nil
		for _, s := range t.seats {
			if !s.rematch {
				t.free(s)
			}
			s.rematch = false
		}
	}
	if t.match == nil && !slices.ContainsFunc(t.seats, func(s *seat) bool { return s.Bot == "" && s.client == nil }) {
		t.begin()
	}
}

func (t *table) begin() {
	terms := t.booking.Terms
	header := record.Header{
		Began: time.Now().Truncate(time.Second), Seed: t.server.config.NextSeed(),
		Limit: cmp.Or(terms.Limit, rules.DefaultLimit), TurnSeconds: terms.TurnSeconds,
	}
	for _, s := range t.seats {
		header.Seats = append(header.Seats, record.Seat{Name: s.Name, Place: s.Place})
	}
	t.match, _ = match.New(t.server.records(), header) // the terms have been checked
	t.log.Info("duel begins", "wizards", t.names(), "record", t.match.Record().Path())
	t.book() // before anyone hears of the duel, so that all who do can come back to it
	t.stream, t.told = newStream(), len(t.match.Entries())
	t.clocks.stop()
	for c := range t.viewers {
		t.catchUp(c, wire.Hello{Heard: t.chat.latest})
	}
}

// reopen makes ready a table that has been opened from its booking, and has no clients yet.
func (t *table) reopen() {
	for _, s := range t.seats {
		if s.hasPerson() {
			t.server.rekey(t, "", s.Key)
			t.lose(s)
			if s.hold = (time.Time{}); s.Here && !s.Gone {
				s.hold = time.Now().Add(arrivalTime)
			}
		}
	}
	if t.match != nil {
		t.told = len(t.match.Entries())
		t.log.Info("duel reopened", "wizards", t.names(), "turn", t.match.Turn())
	}
}

// viewers yields every client at the table.
func (t *table) viewers(yield func(*client) bool) {
	for _, s := range t.seats {
		if s.client != nil && !yield(s.client) {
			return
		}
	}
	for c := range t.watchers {
		if !yield(c) {
			return
		}
	}
}

func (t *table) tellAll(m wire.Message) {
	for c := range t.viewers {
		c.send(m)
	}
}

// warn tells everyone when the disk fails, and when it has caught up again.
func (t *table) warn() {
	err, warning := t.bookErr, ""
	if t.match != nil {
		err = cmp.Or(t.match.Record().Flush(), err)
	}
	if err != nil {
		warning = fmt.Sprintf("This duel cannot be saved: %v. It goes on, but a crash would lose it.", err)
	}
	if warning != "" && t.warning == "" {
		t.log.Warn("cannot save the duel", "error", err)
		t.tellAll(wire.Notice{Text: warning})
	} else if warning == "" && t.warning != "" {
		t.tellAll(wire.Notice{Text: "The duel is being saved again."})
	}
	t.warning = warning
}

// vacant reports whether nobody has any more use for the table.
func (t *table) vacant() bool {
	if slices.ContainsFunc(t.seats, func(s *seat) bool { return s.hasPerson() && !s.Gone }) {
		return false
	}
	return t.stage() == duel.Finished || t.stage() == duel.Filling && (len(t.watchers) == 0 || !t.house)
}

// close ends the table for good.
func (t *table) close() {
	t.broadcast()
	t.dismiss()
	t.claim.Remove()
	t.shelve()
}

func (t *table) dismiss() {
	for c := range t.viewers {
		if t.stage() != duel.Finished {
			c.send(wire.Refused{Code: wire.NoTable, Reason: "the table has closed"})
		}
		c.hangUp()
	}
}

// abandon closes a paused table, to make room.
func (t *table) abandon() {
	if t.paused() {
		t.log.Info("duel abandoned to make room", "turn", t.match.Turn())
		if t.shelve(); t.claim != nil {
			RemoveTable(t.server.config.Home, t.name)
		}
		t.dismiss()
	}
}

// shelve stops the table as it stands, for another server to reopen.
func (t *table) shelve() {
	t.closed = true
	t.clocks.stop()
	for _, s := range t.seats {
		s.stopTiming()
		t.server.rekey(t, s.Key, "")
	}
	if t.match != nil {
		t.match.Record().Close()
	}
	t.claim.Unlock()
	t.server.remove(t)
}
