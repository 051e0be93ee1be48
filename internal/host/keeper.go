package host

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/files"
	"spellcast/internal/record"
	"spellcast/internal/rules"
	"spellcast/netclient"
)

// A keeper saves a player's own copy of a duel whose server is in another process: as he
// has seen it after every turn, and whole once the server has sent that.
type keeper struct {
	// folder is empty if nothing is to be saved.
	folder string
	// draft is the path of the unfinished copy. It goes by the ticket, so that a window which takes the seat back writes over it.
	draft      string
	began      time.Time
	out        chan netclient.Update
	quit, done chan struct{}

	// seen is nil until a duel has begun.
	seen *record.Writer
	you  duel.ID
	// behind says that what comes is the past, played that a turn has ended, and filed that the duel has had its last copy.
	behind, played, ended, filed, warned bool
}

// keep puts a keeper between a window and the seat's client. Windows that share a desktop make do with their server's record.
func (s *Seat) keep() *Seat {
	id := cmp.Or(s.Ticket.ID, files.NewName())
	k := &keeper{began: files.TimeOf(id), out: make(chan netclient.Update, 64), quit: make(chan struct{}), done: make(chan struct{})}
	if s.desktop.Home != "" && s.Ticket.Tiles <= 1 {
		k.folder = record.Folder(s.desktop.Home)
		k.draft = filepath.Join(k.folder, "unfinished-"+filepath.Base(id)+".jsonl")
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
		k.pass(netclient.Recorded{Record: k.seen.Text()})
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
	if started, ok := event.(duel.Started); ok {
		k.begin(started)
		started.You = duel.Nobody
		event = started
	}
	if k.seen == nil {
		return
	}
	switch k.seen.Entries([]rules.Entry{rules.Public(event)}); event.(type) {
	case duel.TurnEnded:
		k.played = true
	case duel.Ended:
		k.ended = true
		k.saveDraft()
	case duel.TurnBegan:
		k.saveDraft()
	}
}

func (k *keeper) begin(e duel.Started) {
	if k.makeDo(); k.ended {
		k.began = time.Now()
	}
	header := record.Header{Began: k.began.Truncate(time.Second), Limit: max(0, e.Limit), TurnSeconds: e.TurnSeconds, Witnessed: true}
	for _, seat := range e.Seats {
		header.Seats = append(header.Seats, record.Seat{Name: seat.Name, Place: duel.Place{Team: seat.Team}})
	}
	k.seen, k.you, k.played, k.ended, k.filed = record.Create("", header), e.You, false, false, false
	if k.you != duel.Nobody {
		k.seen.Owner(k.you)
	}
}

func (k *keeper) saveDraft() {
	if k.played && !k.behind && !k.filed {
		k.save(k.draft, k.seen.Text())
	}
}

// makeDo files what was seen of a duel that has ended with no record from its server, and reports whether there is one.
func (k *keeper) makeDo() bool {
	if !k.ended || k.filed {
		return false
	}
	k.file(k.seen)
	return true
}

// takeWhole files the server's record, unless that is no record of this duel.
func (k *keeper) takeWhole(text []byte) {
	r, err := record.Parse(text)
	if err != nil || !k.ended || k.filed || !r.Over() || len(r.Header.Seats) != len(k.seen.Header().Seats) {
		return
	}
	whole := r.Continue("")
	whole.Owner(k.you)
	k.file(whole)
}

func (k *keeper) file(w *record.Writer) {
	if k.filed = true; k.has(w.Header()) || k.save(filepath.Join(k.folder, w.Header().FileName()), w.Text()) {
		_ = os.Remove(k.draft) // at worst the duel is listed twice
	}
}

// has reports whether the whole of a duel is in the folder already, as it is if its server runs here.
func (k *keeper) has(h record.Header) bool {
	entries, _ := os.ReadDir(k.folder)
	return !h.Witnessed && slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if !strings.HasPrefix(entry.Name(), h.Stem()) {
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
	err := files.Replace(path, text, false)
	if err != nil && !k.warned {
		k.warned = true
		k.pass(netclient.Notice{Text: fmt.Sprintf("Your own copy of this duel cannot be saved: %v.", files.Cause(err))})
	}
	return err == nil
}
