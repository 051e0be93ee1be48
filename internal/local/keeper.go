package local

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// A keeper saves a player's own copy of a duel whose server is in another process: as he
// has seen it after every turn, and whole once the server has sent that.
type keeper struct {
	// folder is empty if nothing is to be saved.
	folder string
	// draft is the path of the unfinished copy. It goes by the ticket, so that a window which takes the seat back finds it.
	draft      string
	out        chan netclient.Update
	quit, done chan struct{}
	warned     bool
	account
}

// An account is one duel, as it has been seen.
type account struct {
	header  record.Header
	entries []rules.Entry
	you     duel.ID
	// behind says that what comes is the past, and played that a turn has ended.
	behind, played, ended bool
	// drafted says that any draft is of this duel, and filed that it has had its last copy.
	drafted, filed bool
}

func (a *account) writer() *record.Writer {
	w := record.Create("", a.header)
	if a.you != duel.Nobody {
		w.SetOwner(a.you)
	}
	w.AddEntries(a.entries)
	return w
}

func (d *Machine) draftOf(ticket string) string {
	return filepath.Join(record.Dir(d.Home), "unfinished-"+filepath.Base(ticket)+".jsonl")
}

// DuplicateRecords returns the records of unfinished duels that are hosted here, and of which the player has his own copy.
func (d *Machine) DuplicateRecords() (paths []string) {
	for _, id := range d.tickets().Names() {
		ticket, _ := d.tickets().Read(id)
		if _, err := os.Stat(d.draftOf(id)); err == nil && ticket.TableName != "" {
			paths = append(paths, server.RecordPath(d.Home, ticket.TableName))
		}
	}
	return paths
}

// keep puts a keeper between a window and the seat's client. Windows that share a desktop make do with their server's record.
func (s *Seat) keep() *Seat {
	k := &keeper{out: make(chan netclient.Update, 64), quit: make(chan struct{}), done: make(chan struct{})}
	if s.desktop.Home != "" && s.Ticket.Tiles <= 1 {
		k.folder, k.draft = record.Dir(s.desktop.Home), s.desktop.draftOf(cmp.Or(s.Ticket.ID, filestore.UniqueName()))
	}
	s.keeper = k
	go k.run(s.Client.Updates())
	return s
}

// Updates returns the client's. A window gets a [netclient.Recorded] after any duel that has ended, if only of what it saw.
func (s *Seat) Updates() <-chan netclient.Update {
	if s.keeper != nil {
		return s.keeper.out
	}
	return s.Client.Updates()
}

// stop waits until all that an ended client has brought is saved. It does nothing to the nil keeper.
func (k *keeper) stop() {
	if k != nil {
		close(k.quit)
		<-k.done
	}
}

func (k *keeper) run(updates <-chan netclient.Update) {
	defer close(k.done)
	defer close(k.out)
	for update := range updates {
		k.take(update)
		k.pass(update)
	}
	if k.makeDo() {
		k.pass(netclient.Recorded{Record: k.writer().Bytes()})
	}
}

func (k *keeper) pass(update netclient.Update) {
	select {
	case k.out <- update:
	case <-k.quit:
	}
}

func (k *keeper) take(update netclient.Update) {
	switch u := update.(type) {
	case netclient.Seated:
		k.behind = true
	case netclient.CaughtUp:
		k.behind = false
		k.saveDraft()
	case netclient.Happened:
		k.see(u.Event)
	case netclient.Recorded:
		k.takeWhole(u.Record)
	}
}

func (k *keeper) see(event duel.Event) {
	switch e := event.(type) {
	case duel.Started:
		k.makeDo()
		k.account = account{you: e.You, behind: k.behind, header: record.Header{
			Began: time.Now().Truncate(time.Second), Limit: max(0, e.Limit), TurnSeconds: e.TurnSeconds, Seats: record.SeatsOf(e.Seats), Witnessed: true,
		}}
		e.You = duel.Nobody
		event = e
	case duel.TurnEnded:
		k.played = true
	case duel.Ended:
		k.ended = true
	}
	entry := rules.Public(event)
	if k.entries = append(k.entries, entry); k.ended || record.Is[duel.TurnBegan](entry) {
		k.saveDraft()
	}
}

func (k *keeper) saveDraft() {
	if k.played && !k.behind && !k.filed && k.draft != "" {
		k.takeOverDraft()
		k.save(k.draft, k.writer().Bytes())
	}
}

// takeOverDraft goes on with a draft of this duel. A ticket can lead to another, if its seat
// was not kept, and then the old draft is given a name of its own.
func (k *keeper) takeOverDraft() {
	if k.drafted {
		return
	}
	k.drafted = true
	switch old, err := record.Read(k.draft); {
	case err != nil:
	case len(old.Entries) <= len(k.entries) && k.header.SameEvents(old.Entries, k.entries):
		k.header.Began = old.Header.Began
	default:
		_ = os.Rename(k.draft, filepath.Join(k.folder, old.Header.FileName())) // if that fails, so does writing over it
	}
}

// makeDo files what was seen of a duel that has ended with no record from its server, and reports whether there is one.
func (k *keeper) makeDo() bool {
	if !k.ended || k.filed {
		return false
	}
	k.takeOverDraft()
	k.file(k.writer())
	return true
}

// takeWhole files the server's record, unless that is no record of this duel.
func (k *keeper) takeWhole(text []byte) {
	r, err := record.Parse(text)
	if err != nil || !k.ended || k.filed || !r.Over() || len(r.Header.Seats) != len(k.header.Seats) {
		return
	}
	whole := r.OpenWriter("")
	whole.SetOwner(k.you)
	k.takeOverDraft()
	k.file(whole)
}

func (k *keeper) file(w *record.Writer) {
	if k.filed = true; k.has(w.Header()) || k.save(filepath.Join(k.folder, w.Header().FileName()), w.Bytes()) {
		_ = os.Remove(k.draft) // at worst the duel is listed twice
	}
}

// has reports whether the whole of a duel is in the folder already, as it is if its server runs here.
func (k *keeper) has(h record.Header) bool {
	entries, _ := os.ReadDir(k.folder)
	return !h.Witnessed && slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if !strings.HasPrefix(entry.Name(), h.FileNamePrefix()) {
			return false
		}
		r, err := record.Read(filepath.Join(k.folder, entry.Name()))
		return err == nil && r.Over() && r.Header.Seed == h.Seed && r.Header.Began.Equal(h.Began)
	})
}

// save reports whether it has written the file, which it does not for a spectator. The player is told of the first failure.
func (k *keeper) save(path string, text []byte) bool {
	if k.folder == "" || k.you == duel.Nobody {
		return false
	}
	err := fsutil.WriteAtomic(path, text, false)
	if err != nil && !k.warned {
		k.warned = true
		k.pass(netclient.Notice{Text: fmt.Sprintf("Your own copy of this duel cannot be saved: %v.", fsutil.UnwrapPath(err))})
	}
	return err == nil
}
