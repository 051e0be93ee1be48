package server

import (
	"cmp"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// A table holds one duel and its rematches. Unless a method says otherwise, it must be called from within update.
type table struct {
	// These fields do not change once the table is in the registry.
	server      *Server
	id          int
	openToAll   bool
	hasPassword bool
	// key is the invitation key.
	key string
	// origin is the machine that has made the table.
	origin origin
	log    *slog.Logger

	// status is the latest description of the table. The lobby reads it without the mutex.
	status atomic.Pointer[status]

	// mu guards the fields below.
	mu     sync.Mutex
	closed bool
	// terms change only in their seats, and only while the table is filling. See begin.go.
	terms duel.Terms
	// unloaded is true while a paused table has let go of its duel, its chat and its files. See unload.go.
	unloaded bool
	// match is the current or the latest duel. It is nil while the table is filling or unloaded.
	match   *match.Match
	stream  stream
	seating seating
	chat    chatRoom
	clocks  clocks
	file    stateFile
	// club is nil unless the table is a club's. The pointer never changes.
	club *clubState
	// saveWarning is the notice that clients have been sent about a failing disk, or empty if saving works.
	saveWarning string
}

// newTable returns a table in the given state, which it saves under a name. It does not register the table.
func newTable(s *Server, name string, state TableState) *table {
	t := &table{
		server:      s,
		id:          state.Table,
		terms:       state.Terms,
		openToAll:   state.OpenToAll,
		hasPassword: state.Password != "",
		key:         state.Key,
		stream:      newStream(0),
		file:        stateFile{home: s.config.Home, name: name, state: state},
	}
	t.file.chat = newChatFile(s.config.Home, name)
	t.clocks = clocks{turnSeconds: state.Terms.TurnSeconds, update: t.update, onExpiry: t.expireQuestion}
	t.seating = seating{
		spectators:    map[*client]struct{}{},
		awayTime:      s.config.AwayTime,
		sleepTime:     max(s.config.SleepTime, s.config.AwayTime),
		update:        t.update,
		onAwayTimeout: t.giveUpOn,
		onTokenChange: func(removed, added digest) { s.tables.replaceToken(t, removed, added) },
	}
	for _, removed := range state.Removed {
		s.tables.revokeToken(removed.TokenDigest, removedByHost)
	}
	for i, place := range state.Terms.Seats {
		t.seating.seats = append(t.seating.seats, &seat{id: duel.ID(i + 1), Place: place, occupant: state.Seats[i]})
	}
	for _, seat := range t.seating.seats {
		if !seat.isBot() {
			continue
		}
		// The terms may hold a command line, which clients and records must not see.
		bot := s.config.Bots.findValidated(seat.Bot)
		seat.Bot = bot.Level
		if seat.Name == "" {
			seat.Name = safetext.UniqueName(bot.Name, t.seating.names())
		}
	}
	return t
}

// setID gives the table its number, and the log and the status that carry it.
// The registry calls it, outside update, before any other goroutine can see the table.
func (t *table) setID(id int) {
	t.id = id
	t.log = t.server.config.Log.With("table", id)
	t.status.Store(&status{Table: describe(t), changedAt: time.Now()})
}

// update is the way to change a table. It calls edit with the table's mutex held, and then settles the table.
// If the table is closed or unloaded, update does nothing. It must not be called from within update.
func (t *table) update(edit func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed || t.unloaded {
		return
	}
	edit()
	t.settle()
}

// settle deals with whatever follows from an edit: it starts or ends duels, saves, resets timers, informs the clients,
// and unloads a table that has nobody at it.
func (t *table) settle() {
	if t.closed {
		return
	}
	if t.club != nil {
		t.settleAtClub()
		return
	}
	if t.stage() == duel.Finished && t.seating.isRematchAgreed() {
		t.clearForRematch()
	}
	if t.stage() == duel.Filling && t.seating.isEveryoneConnected() {
		t.startDuel()
	}
	t.playAutomaticInputs()
	if hasJustEnded := t.stage() == duel.Finished && t.stream.sent < len(t.match.Entries()); hasJustEnded {
		t.seating.noteWhoMissedEnd(t.match)
	}
	if t.stage() == duel.Finished {
		t.scoreDuel()
	}
	if t.isVacant() {
		t.close()
		return
	}
	t.appointHost()
	t.updateBots()
	t.saveAndWarn()
	t.broadcastEvents()
	t.seating.updateAwayClocks(t.match, t.isPaused())
	t.sendQuestions()
	publishStatus(t)
	if canUnload(t) {
		unloadTable(t)
	}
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

// isPaused reports whether all the table's people are away, and at least one of them may come back, either to play on
// or to learn how the duel ended. A slow duel is never paused.
func (t *table) isPaused() bool {
	if t.stage() == duel.Filling || t.isSlow() || t.seating.has((*seat).isPresent) {
		return false
	}
	if t.stage() == duel.Finished {
		return t.seating.has((*seat).awaitsResult)
	}
	return t.seating.has(func(s *seat) bool { return s.isAwaited() && !t.match.Forfeited(s.id) })
}

// isVacant reports whether nobody has any more use for the table.
// Spectators keep a table open only while it is filling, and only if the lobby sends players to it.
func (t *table) isVacant() bool {
	if t.seating.has((*seat).isActive) {
		return false
	}
	if t.stage() == duel.Filling {
		return len(t.seating.spectators) == 0 || !t.openToAll
	}
	return t.stage() == duel.Finished
}

// needsServer reports whether stopping the server would interrupt the table's duel or strand one of its players.
// It locks the mutex itself, so it must be called outside update.
func (t *table) needsServer() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stage() == duel.Duelling && !t.isPaused() {
		return true
	}
	// A sleeping device keeps the server running for longer only if its duel would otherwise be lost.
	canBeRestarted := t.seating.has(func(s *seat) bool { return s.Local && s.isActive() })
	return t.seating.has(func(s *seat) bool {
		until := s.keepServerUntil
		if s.MaySleep && t.stage() == duel.Duelling && !canBeRestarted {
			until = until.Add(t.seating.sleepTime - t.seating.awayTime)
		}
		return s.isPresent() || s.isAwaited() && time.Now().Before(until)
	})
}

// clearForRematch takes a finished table back to filling. The players who have asked for a rematch keep their seats.
func (t *table) clearForRematch() {
	closeRecord(t.match, t.server.backlog)
	t.match = nil
	state := t.file.change()
	state.IsRematch = true
	state.IsScored = false
	t.seating.resetForRematch()
}

// startDuel begins a duel among the seated players, and starts every client on the duel's stream of events.
func (t *table) startDuel() {
	header := record.Header{
		Ruleset:     t.terms.Rules,
		Began:       time.Now().Truncate(time.Second),
		Seed:        t.server.config.NextSeed(),
		Limit:       cmp.Or(t.terms.Limit, rules.DefaultLimit),
		TurnSeconds: t.terms.TurnSeconds,
	}
	for _, s := range t.seating.seats {
		header.Seats = append(header.Seats, record.Seat{Name: s.Name, Place: s.Place, Figure: s.Figure})
	}
	t.match, _ = match.New(t.server.config.recordDir(), header) // the terms have been validated
	t.log.Info("duel begins", "wizards", t.seating.names(), "record", t.match.Record().Path())
	// Saving comes first, so that any client that hears of the duel can come back to it after a crash.
	t.file.save(t.id, t.seating.occupants(), t.match)
	t.stream = newStream(len(t.match.Entries()))
	t.clocks.stopAll()
	for c := range t.seating.clients {
		t.catchUp(c, wire.Hello{LastChatTime: t.chat.lastTime})
	}
}

// close ends the table for good. The record of its duel is kept.
func (t *table) close() {
	t.broadcastEvents()
	t.dismissClients()
	closeRecord(t.match, t.server.backlog)
	t.file.remove()
	t.stop()
}

// evict ends a table that is unattended in that turn for good, to make room for another. It does nothing if a player
// has come back or played on meanwhile. The record is kept if any turn was finished.
func (t *table) evict(turn int) {
	if t.stage() == duel.Filling && !t.seating.has((*seat).isPresent) {
		t.close()
		return
	}
	if !t.isPaused() || t.match.Turn() != turn {
		return
	}
	t.log.Info("duel abandoned to make room", "turn", t.match.Turn())
	if t.match.FinishedSets() == 0 {
		t.match.Record().Discard()
	}
	t.close()
}

// dismissClients hangs up on every client. Unless the duel has finished, it first tells them that the table has closed.
func (t *table) dismissClients() {
	for c := range t.seating.clients {
		if t.stage() != duel.Finished {
			c.send(wire.Refused{Code: wire.NoTable, Reason: errTableClosed.Error()})
		}
		c.hangUp()
	}
}

// stop stops the table and takes it off the server. Unless they have been removed, it leaves the table's files for
// another server to restore.
func (t *table) stop() {
	t.closed = true
	t.clocks.stopAll()
	t.seating.release()
	if t.saveAndUnlock() != nil {
		t.server.backlog.Add(t.file.path(), t.retrySave)
	}
	t.server.tables.remove(t)
}
