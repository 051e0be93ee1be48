package local

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/fsutil"
	"spellcast/netclient"
)

// A recorder saves a player's own copy of each duel whose server is in another process. It stands between the client
// and the window, and forwards every update.
//
// After each turn it saves a draft, which is a witnessed record: one that holds only what the player has seen. When
// the duel ends, the server's full record replaces the draft. If the server sends none, the final copy is a witnessed
// record too.
type recorder struct {
	// dir is the directory of records. It is empty if nothing is to be saved.
	dir string
	// draftPath is named after the ticket, so that a window which takes the seat back finds the draft. It is empty if
	// nothing is to be saved.
	draftPath string
	// updates carries the client's updates, and a few of the recorder's own, to the window.
	updates chan netclient.Update
	// quit is closed when the window will read no more updates.
	quit chan struct{}
	// done is closed when run has returned.
	done chan struct{}
	// catchingUp says that the events now arriving are the duel's past, which the server sends again on connecting.
	catchingUp bool
	// warned says that the player has been told that saving has failed.
	warned bool
	// current is the latest duel. A rematch replaces it.
	current witnessedDuel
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
	// ownsDraft says that adoptDraft has run, so any file at the draft's path belongs to this duel.
	ownsDraft bool
	// finalised says that the final copy has been saved, or that saving it has been tried.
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
		updates: make(chan netclient.Update, updateBuffer),
		quit:    make(chan struct{}),
		done:    make(chan struct{}),
	}
	if s.machine.Home != "" && s.Ticket.WindowCount <= 1 {
		id := s.Ticket.ID
		if id == "" { // The seat has no ticket.
			id = filestore.UniqueName()
		}
		r.dir = record.Dir(s.machine.Home)
		r.draftPath = s.machine.draftPath(id)
	}
	s.recorder = r
	go r.run(s.Client.Updates())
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
	for update := range fromClient {
		r.handle(update)
		r.forward(update)
	}
	if r.needsFinalCopy() {
		r.saveWitnessed()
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
		r.catchingUp = true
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
		r.saveWitnessed()
	}
	r.current = witnessedDuel{
		owner: started.You,
		header: record.Header{
			Began:       time.Now().Truncate(time.Second),
			Limit:       max(0, started.Limit),
			TurnSeconds: started.TurnSeconds,
			Seats:       record.SeatsOf(started.Seats),
			Witnessed:   true,
		},
	}
}

// saveDraft saves the current duel as far as it has come. It does nothing before the first turn has ended, while the
// client is catching up, or after the final copy.
func (r *recorder) saveDraft() {
	if r.draftPath == "" || r.catchingUp || !r.current.hasPlayedTurn || r.current.finalised {
		return
	}
	r.adoptDraft()
	r.write(r.draftPath, r.current.writer().Bytes())
}

// adoptDraft deals, once for each duel, with a draft that is already on the disk. A draft of the current duel supplies
// the time at which the duel began. But a ticket leads to a different duel if the server did not keep its seat, and
// then the old draft is renamed so that it is not written over.
func (r *recorder) adoptDraft() {
	current := &r.current
	if current.ownsDraft {
		return
	}
	current.ownsDraft = true
	old, err := record.Read(r.draftPath)
	if err != nil {
		return
	}
	if len(old.Entries) <= len(current.entries) && current.header.SameEvents(old.Entries, current.entries) {
		current.header.Began = old.Header.Began
		return
	}
	// If the draft cannot be renamed, it cannot be written over either.
	_ = os.Rename(r.draftPath, filepath.Join(r.dir, old.Header.FileName()))
}

// needsFinalCopy reports whether the current duel has ended, and its final copy has yet to be saved.
func (r *recorder) needsFinalCopy() bool {
	return r.current.ended && !r.current.finalised
}

// saveWitnessed saves what the player saw as the final copy of a duel for which the server has sent no record.
func (r *recorder) saveWitnessed() {
	r.adoptDraft()
	r.saveFinalCopy(r.current.writer())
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
	w := full.OpenWriter("")
	w.SetOwner(r.current.owner)
	r.adoptDraft()
	r.saveFinalCopy(w)
}

// saveFinalCopy writes a finished record, unless the directory has it already, and then removes the draft. The draft
// stays if the record cannot be written.
func (r *recorder) saveFinalCopy(w *record.Writer) {
	r.current.finalised = true
	header := w.Header()
	saved := r.hasFullRecord(header)
	if !saved {
		saved = r.write(filepath.Join(r.dir, header.FileName()), w.Bytes())
	}
	if saved {
		_ = os.Remove(r.draftPath) // At worst, the duel is listed twice.
	}
}

// hasFullRecord reports whether the directory already holds the finished duel that has this header, as it does when
// the server runs on this machine. A witnessed header has no seed by which to recognise its duel, so it never matches.
func (r *recorder) hasFullRecord(header record.Header) bool {
	if header.Witnessed {
		return false
	}
	files, _ := os.ReadDir(r.dir)
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), header.FileNamePrefix()) {
			continue
		}
		saved, err := record.Read(filepath.Join(r.dir, file.Name()))
		if err == nil && saved.Over() && saved.Header.Seed == header.Seed && saved.Header.Began.Equal(header.Began) {
			return true
		}
	}
	return false
}

// write replaces a file, and reports whether it has done so. It writes nothing for a spectator. The player is told of
// the first failure only.
func (r *recorder) write(path string, data []byte) bool {
	if r.dir == "" || r.current.owner == duel.Nobody {
		return false
	}
	err := fsutil.WriteAtomic(path, data, false)
	if err != nil && !r.warned {
		r.warned = true
		text := fmt.Sprintf("Your own copy of this duel cannot be saved: %v.", fsutil.UnwrapPath(err))
		r.forward(netclient.Notice{Text: text})
	}
	return err == nil
}
