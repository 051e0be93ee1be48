package local

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"spellcast/internal/game/record"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/storage"
)

// duelFiles writes the draft and the final copy of one duel. Its methods run as the writes of a [storage.Backlog],
// which may repeat them after the window has left the table.
type duelFiles struct {
	draft storage.File[*record.Record]
	// notify tells the player that a file has been set aside. It does not wait.
	notify func(text string)
	// claimed says that the draft's path is free, or holds a draft of this duel.
	claimed bool
	// began is when the duel began according to an earlier draft, or the zero time if there was none.
	began time.Time
	// encoded is the witnessed record that was last made, or nil, and encodedCount is how many entries it has.
	encoded      *record.Writer
	encodedCount int
}

// recordFile returns the stored file of a whole record.
func recordFile(path string) storage.File[*record.Record] {
	decode := func(data []byte) (*record.Record, error) { return record.ParseNamed("it", data) }
	return storage.File[*record.Record]{Path: path, MaxSize: record.MaxSize, Decode: decode}
}

// saveDraft replaces the draft with the duel as far as it has come.
func (f *duelFiles) saveDraft(seen witnessedDuel) error {
	if err := f.claimDraft(seen); err != nil {
		return err
	}
	data := f.witnessed(seen).Bytes()
	err := f.draft.Write(data)
	if !storage.IsUnreadable(err) {
		return err
	}
	if err := f.setDraftAside(err); err != nil {
		return err
	}
	return f.draft.Write(data)
}

// witnessed returns the duel as a witnessed record in memory, with the time at which it really began.
// It encodes only the entries that have come since it was last called.
func (f *duelFiles) witnessed(seen witnessedDuel) *record.Writer {
	if !f.began.IsZero() {
		seen.header.Began = f.began
	}
	if f.encoded == nil || !f.encoded.Header().Began.Equal(seen.header.Began) {
		f.encoded = seen.writer()
	} else {
		f.encoded.AddEntries(seen.entries[f.encodedCount:])
	}
	f.encodedCount = len(seen.entries)
	return f.encoded
}

// claimDraft deals, once, with a draft that is already on the disk. A draft of this duel supplies the time at which the
// duel began. But a ticket leads to a different duel if the server did not keep its seat, and then the old draft is
// given the name of a record. A draft that cannot be read is set aside.
func (f *duelFiles) claimDraft(seen witnessedDuel) error {
	if f.claimed {
		return nil
	}
	old, readErr := f.draft.Read()
	var err error
	switch {
	case storage.IsUnreadable(readErr):
		err = f.setDraftAside(readErr)
	case readErr != nil: // There is no draft.
	case seen.continues(old):
		f.began = old.Header.Began
	default:
		err = fsutil.Rename(f.draft.Path, f.pathFor(old.Header))
	}
	f.claimed = err == nil
	return err
}

// setDraftAside renames a draft that cannot be read, and tells the player why.
func (f *duelFiles) setDraftAside(readErr error) error {
	aside, err := f.draft.SetAside("unreadable")
	if err != nil {
		return readErr
	}
	f.notify(fmt.Sprintf("Your earlier copy of this duel is set aside as %s: %v.",
		filepath.Join(record.Dir(""), filepath.Base(aside)), errors.Unwrap(readErr)))
	return nil
}

// saveFinalCopy writes a finished record, unless the directory has it already, and then removes the draft. The full
// record is nil if the server has sent none, and then what the player saw is written.
func (f *duelFiles) saveFinalCopy(seen witnessedDuel, full *record.Writer) error {
	_ = f.claimDraft(seen) // A file that cannot be moved out of the way is not removed either.
	w := full
	if w == nil {
		w = f.witnessed(seen)
	}
	if !hasFullRecord(filepath.Dir(f.draft.Path), w.Header()) {
		final := recordFile(f.pathFor(w.Header()))
		if err := final.Write(w.Bytes()); err != nil {
			return err
		}
	}
	// By the time that a write is repeated, the draft may be that of a rematch.
	if old, err := f.draft.Read(); err == nil && seen.continues(old) {
		f.draft.Remove()
	}
	return nil
}

// pathFor returns a new path, beside the draft, for the record with that header.
func (f *duelFiles) pathFor(header record.Header) string {
	return filepath.Join(filepath.Dir(f.draft.Path), header.FileName())
}

// hasFullRecord reports whether a directory already holds the finished duel that has this header, as it does when the
// server runs on this machine. The wizards' names do not matter, since a club may have changed them meanwhile.
// A witnessed header has no seed by which to recognise its duel, so it never matches.
func hasFullRecord(dir string, header record.Header) bool {
	if header.Witnessed {
		return false
	}
	timePrefix := record.Header{Began: header.Began}.FileNamePrefix()
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), timePrefix) {
			continue
		}
		saved, err := record.Read(filepath.Join(dir, file.Name()))
		if err == nil && saved.Over() && saved.Header.Seed == header.Seed && saved.Header.Began.Equal(header.Began) {
			return true
		}
	}
	return false
}
