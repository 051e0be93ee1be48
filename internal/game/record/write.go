package record

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/fsutil"
)

// A Writer adds to a record. It keeps the whole text, so that a disk which fails
// costs nothing: each write tries again all that is not yet there.
type Writer struct {
	header Header
	// path is empty for a record that is kept only in memory.
	path    string
	file    *os.File
	text    []byte
	written int
}

// Create begins a record in a folder, or only in memory if that is empty.
func Create(folder string, h Header) *Writer {
	h.Format, h.Rules = Format, rules.Version
	w := &Writer{header: h}
	if folder != "" {
		w.path = filepath.Join(folder, h.FileName())
	}
	w.add(line(headerLine{header, h}))
	return w
}

// Dir returns where the records are kept in a home.
func Dir(home string) string { return filepath.Join(home, "duels") }

// FileName returns a name that no other record has.
func (h Header) FileName() string {
	return h.FileNamePrefix() + "-" + strings.ToLower(rand.Text()[:8]) + ".jsonl"
}

// FileNamePrefix is how that begins. It keeps only the letters and digits of names, and is well within any system's length.
func (h Header) FileNamePrefix() string {
	words := []string{h.Began.Format("2006-01-02-1504")}
	for _, seat := range h.Seats[:min(len(h.Seats), 4)] {
		var word []rune
		for _, r := range seat.Name {
			if len(word) < 10 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				word = append(word, r)
			}
		}
		if word != nil {
			words = append(words, string(word))
		}
	}
	return strings.Join(words, "-")
}

// OpenWriter goes on with a record that was read from that path. A torn last line goes with the first write.
func (r *Record) OpenWriter(path string) *Writer {
	return &Writer{header: r.Header, path: path, text: r.text, written: r.intact}
}

// AddMove adds a move.
func (w *Writer) AddMove(m Move) { w.add(line(m)) }

// SetOwner says whose own copy this is.
func (w *Writer) SetOwner(wizard duel.ID) { w.AddMove(Move{Kind: owner, Wizard: wizard}) }

// AddEntries adds events.
func (w *Writer) AddEntries(entries []rules.Entry) {
	var text []byte
	for _, e := range entries {
		text = append(text, w.header.entryLine(e)...)
	}
	if text != nil {
		w.add(text)
	}
}

func (w *Writer) add(text []byte) {
	w.text = append(w.text, text...)
	_ = w.Flush() // whoever wants to know asks again
}

// Flush writes whatever is not yet on the disk, or says why the file is behind the duel.
func (w *Writer) Flush() error {
	if w.path == "" || w.written == len(w.text) {
		return nil
	}
	return fsutil.UnwrapPath(w.write())
}

func (w *Writer) write() error {
	if w.file == nil {
		if err := os.MkdirAll(filepath.Dir(w.path), 0o750); err != nil {
			return err
		}
		file, err := os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		if err := file.Truncate(int64(w.written)); err != nil {
			return errors.Join(err, file.Close())
		}
		w.file = file
	}
	n, err := w.file.WriteAt(w.text[w.written:], int64(w.written))
	w.written += n
	return err
}

// Header returns the record's first line.
func (w *Writer) Header() Header { return w.header }

// Path returns where the file is.
func (w *Writer) Path() string { return w.path }

// Bytes returns the whole record. Those bytes never change.
func (w *Writer) Bytes() []byte { return w.text }

// Close has a last try at whatever is not written, and closes the file.
func (w *Writer) Close() {
	if _ = w.Flush(); w.file != nil {
		_ = w.file.Close() // every write has been checked
		w.file = nil
	}
}
