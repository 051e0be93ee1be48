package local

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/storage"
	"spellcast/netclient"
)

// catchUpTimeout is how long closing a resumed seat waits for the client to catch up with its table.
const catchUpTimeout = 3 * time.Second

// A recorder saves a player's own copy of each duel whose server is in another process. It stands between the client
// and the window, and forwards every update.
//
// After each turn it saves a draft, which is a witnessed record: one that holds only what the player has seen. When
// the duel ends, the server's full record replaces the draft. If the server sends none, the final copy is a witnessed
// record too. Of a club's duel it saves the full record alone, since the club can always send that again.
type recorder struct {
	// backlog runs every write, and repeats those that fail.
	backlog *storage.Backlog
	// draftPath is named after the ticket, so that a window which takes the seat back finds the draft. It is empty if
	// nothing is to be saved.
	draftPath string
	// saveClubDuel is nil unless the table is a club's. The draft's path is then empty.
	saveClubDuel func(data []byte, owner duel.ID) (isNew bool, err error)
	// updates carries the client's updates, and a few of the recorder's own, to the window.
	updates chan netclient.Update
	// notices holds what the writes have to tell the player, until run forwards it.
	notices chan string
	// quit is closed when the window will read no more updates.
	quit chan struct{}
	// done is closed when run has returned.
	done chan struct{}
	// onTable is called whenever the server describes the table. It is also given the table's invitation key, if any.
	onTable func(table duel.Table, key string)
	// key is the invitation key that came with the latest Seated.
	key string
	// catchingUp says that the events now arriving are the duel's past, which the server sends again on connecting.
	catchingUp bool
	// caughtUp is closed when the client has first caught up with the table, or has lost its connection before that.
	caughtUp chan struct{}
	// isFilling says that the client is connected to a table whose duel has not begun.
	isFilling bool
	// warned says that the player has been told that saving has failed.
	warned bool
	// current is the latest duel. A rematch replaces it.
	current witnessedDuel
	// files saves the current duel.
	files *duelFiles
}

// A witnessedDuel is one duel as a recorder has seen it so far.
type witnessedDuel struct {
	header  record.Header
	entries []rules.Entry
	// owner is the player's wizard, or Nobody for a spectator.
	owner duel.ID
	// hasPlayedTurn says that at least one turn has ended.
	hasPlayedTurn bool
	// ended says that the duel is over.
	ended bool
	// finalised says that the final copy has been saved, or is in the backlog.
	finalised bool
}

// writer returns the duel as a witnessed record in memory.
func (d *witnessedDuel) writer() *record.Writer {
	w := record.Create("", d.header)
	if d.owner != duel.Nobody {
		w.SetOwner(d.owner)
	}
	w.AddEntries(d.entries)
	return w
}

// noteFigures gives the duel's seats the figures and the bots of the table at which it is being fought, which its
// events do not name.
func (d *witnessedDuel) noteFigures(table duel.Table) {
	if table.Stage == duel.Filling || len(table.Seats) != len(d.header.Seats) {
		return
	}
	seats := slices.Clone(d.header.Seats) // A write in the backlog may still be using the old seats.
	for i, sitter := range table.Seats {
		seats[i].Bot = sitter.Bot
		seats[i].Figure = sitter.Figure
	}
	d.header.Seats = seats
}

// continues reports whether a draft holds the beginning of this duel.
func (d *witnessedDuel) continues(draft *record.Record) bool {
	return len(draft.Entries) <= len(d.entries) && d.header.SameEvents(draft.Entries, d.entries)
}

// draftPath returns where a recorder keeps the draft for the ticket with that ID.
func (m *Machine) draftPath(ticketID string) string {
	return filepath.Join(record.Dir(m.Home), "unfinished-"+filepath.Base(ticketID)+".jsonl")
}

// DuplicateRecords returns the paths of the server's records of those unfinished hosted duels of which the player
// also has a draft. A list of past duels leaves them out, so as to show each duel once.
func (m *Machine) DuplicateRecords() []string {
	var paths []string
	for _, id := range m.tickets().Names() {
		ticket, _ := m.tickets().Read(id) // An unreadable ticket names no table.
		if _, err := os.Stat(m.draftPath(id)); err == nil && ticket.TableName != "" {
			paths = append(paths, server.RecordPath(m.Home, ticket.TableName))
		}
	}
	return paths
}

// startRecorder puts a recorder between the seat's client and its window. If several windows on this machine share
// the table, their recorders save nothing, since the server's record is in the same directory.
func (s *TableConn) startRecorder() {
	r := &recorder{
		updates:  make(chan netclient.Update, updateBuffer),
		backlog:  &s.machine.backlog,
		onTable:  s.saveTable,
		notices:  make(chan string, updateBuffer),
		quit:     make(chan struct{}),
		done:     make(chan struct{}),
		caughtUp: make(chan struct{}),
	}
	if s.isAtClub {
		r.saveClubDuel = s.machine.SaveClubDuel
	} else if s.machine.Home != "" && s.Ticket.WindowCount <= 1 {
		id := s.Ticket.ID
		if id == "" { // The seat has no ticket.
			id = filestore.UniqueName()
		}
		r.draftPath = s.machine.draftPath(id)
	}
	s.recorder = r
	go r.run(s.Client.Updates())
}

// awaitCatchUp waits until the client has caught up, for at most catchUpTimeout. It discards the window's updates.
func (r *recorder) awaitCatchUp() {
	timeout := time.After(catchUpTimeout)
	for {
		select {
		case <-r.caughtUp:
			return
		case <-timeout:
			return
		case _, isOpen := <-r.updates:
			if !isOpen {
				return
			}
		}
	}
}

// stop waits until the recorder has saved all that the client received. The client must have been closed.
func (r *recorder) stop() {
	close(r.quit)
	<-r.done
}

// run records and forwards the client's updates until the client ends.
func (r *recorder) run(fromClient <-chan netclient.Update) {
	defer close(r.done)
	defer close(r.updates)
	closeCaughtUp := sync.OnceFunc(func() { close(r.caughtUp) })
	for update := range fromClient {
		r.handle(update)
		switch update.(type) {
		case netclient.CaughtUp, netclient.Interrupted:
			closeCaughtUp()
		}
		r.forward(update)
	}
	if r.needsFinalCopy() && r.saveClubDuel == nil {
		r.saveFinalCopy(nil)
		r.forward(netclient.Recorded{Record: r.current.writer().Bytes()})
	}
}

// forward sends an update to the window, unless the window has stopped reading.
func (r *recorder) forward(update netclient.Update) {
	select {
	case r.updates <- update:
	case <-r.quit:
	}
}

// handle notes one of the client's updates, and saves whatever that update makes due.
func (r *recorder) handle(update netclient.Update) {
	switch u := update.(type) {
	case netclient.Seated:
		link, _ := netaddr.ParseLink(u.Link) // A table with no link has no key.
		r.key = link.Key
		r.catchingUp = true
	case netclient.Standing:
		r.onTable(u.Table, r.key)
		r.current.noteFigures(u.Table)
		r.isFilling = u.Table.Stage == duel.Filling
	case netclient.Interrupted:
		r.isFilling = false
	case netclient.CaughtUp:
		r.catchingUp = false
		r.saveDraft()
	case netclient.Happened:
		r.addEvent(u.Event)
	case netclient.Recorded:
		r.saveServerRecord(u.Record)
	}
}

// addEvent adds an event to the current duel, and saves the draft if a turn has begun or the duel has ended.
func (r *recorder) addEvent(event duel.Event) {
	switch e := event.(type) {
	case duel.Started:
		r.beginDuel(e)
		e.You = duel.Nobody // A record names its owner in a line of its own.
		event = e
	case duel.TurnEnded:
		r.current.hasPlayedTurn = true
	case duel.Ended:
		r.current.ended = true
	}
	entry := rules.Public(event)
	r.current.entries = append(r.current.entries, entry)
	if r.current.ended || record.IsEvent[duel.TurnBegan](entry) {
		r.saveDraft()
	}
}

// beginDuel replaces the current duel with a new one, after saving the old one if it still needs its final copy.
func (r *recorder) beginDuel(started duel.Started) {
	if r.needsFinalCopy() {
		r.saveFinalCopy(nil)
	}
	r.files = &duelFiles{draft: recordFile(r.draftPath), notify: r.notify}
	r.current = witnessedDuel{
		owner: started.You,
		header: record.Header{
			Ruleset:     started.Rules,
			Began:       time.Now().Truncate(time.Second),
			Limit:       max(0, started.Limit),
			TurnSeconds: started.TurnSeconds,
			Seats:       record.SeatsOf(started.Seats),
			Witnessed:   true,
		},
	}
}

// isSaving reports whether the current duel is to be saved. A spectator's is not.
func (r *recorder) isSaving() bool { return r.draftPath != "" && r.current.owner != duel.Nobody }

// saveDraft saves the current duel as far as it has come. It does nothing before the first turn has ended, while the
// client is catching up, or after the final copy.
func (r *recorder) saveDraft() {
	if !r.isSaving() || r.catchingUp || !r.current.hasPlayedTurn || r.current.finalised {
		return
	}
	files := r.files
	seen := r.current
	r.write(r.draftPath, func() error { return files.saveDraft(seen) })
}

// needsFinalCopy reports whether the current duel has ended, and its final copy has yet to be saved.
func (r *recorder) needsFinalCopy() bool {
	return r.current.ended && !r.current.finalised
}

// saveServerRecord saves the record that the server has sent as the final copy, marked with its owner. It ignores data
// that cannot be the finished record of the current duel.
func (r *recorder) saveServerRecord(data []byte) {
	if !r.needsFinalCopy() {
		return
	}
	full, err := record.Parse(data)
	if err != nil || !full.Over() || len(full.Header.Seats) != len(r.current.header.Seats) {
		return
	}
	if owner := r.current.owner; r.saveClubDuel != nil && owner != duel.Nobody {
		r.write(full.Header.FileName(), func() error {
			_, err := r.saveClubDuel(data, owner)
			return err
		})
	}
	w := full.OpenWriter("")
	w.SetOwner(r.current.owner)
	r.saveFinalCopy(w)
}

// saveFinalCopy replaces the draft with the server's full record, or with what the player saw if full is nil.
func (r *recorder) saveFinalCopy(full *record.Writer) {
	r.current.finalised = true
	if !r.isSaving() {
		return
	}
	r.backlog.Drop(r.draftPath)
	files := r.files
	seen := r.current
	// The name differs from the draft's, so that the draft of a rematch cannot take this write's place in the backlog.
	r.write(files.pathFor(seen.header), func() error { return files.saveFinalCopy(seen, full) })
}

// write runs a write through the backlog, and forwards any notices. The player is told of the first failure only.
func (r *recorder) write(name string, write func() error) {
	if err := r.backlog.Write(name, write); err != nil && !r.warned {
		r.warned = true
		r.notify(fmt.Sprintf("Your own copy of this duel cannot be saved: %v.", err))
	}
	for len(r.notices) > 0 {
		r.forward(netclient.Notice{Text: <-r.notices})
	}
}

// notify queues a notice for the player, or drops it if the queue is full. Any goroutine may call it.
func (r *recorder) notify(text string) {
	select {
	case r.notices <- text:
	default:
	}
}
