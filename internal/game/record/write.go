package record

import (
	"errors"
	"os"
	"path/filepath"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/fsutil"
)

// A Writer appends to a record. It keeps the whole text in memory, so a failed write loses nothing: every later
// write retries whatever has not reached the file. [Writer.Flush] reports whether the file is up to date.
type Writer struct {
	header Header
	// path is empty for a record that is kept only in memory.
	path string
	// file is nil until a write opens it.
	file *os.File
	text []byte
	// onDisk is how many leading bytes of text the file holds.
	onDisk int
}

// Create begins a record in dir, or only in memory if dir is empty. It sets the header's Format and Rules.
func Create(dir string, header Header) *Writer {
	header = header.WithVersions()
	w := &Writer{header: header}
	if dir != "" {
		w.path = filepath.Join(dir, header.FileName())
	}
	w.add(encodeLine(headerLine{Kind: kindHeader, Header: header}))
	return w
}

// OpenWriter returns a Writer that continues a record which was read from path.
// The first write removes any truncated last line from the file.
func (r *Record) OpenWriter(path string) *Writer {
	return &Writer{header: r.Header, path: path, text: r.text, onDisk: r.onDisk}
}

// AddInput appends an input.
func (w *Writer) AddInput(input Input) { w.add(encodeLine(input)) }

// SetOwner appends the line that marks the record as a wizard's personal copy.
func (w *Writer) SetOwner(wizard duel.ID) { w.AddInput(Input{Kind: kindOwner, Wizard: wizard}) }

// AddEntries appends events, in a single write.
func (w *Writer) AddEntries(entries []rules.Entry) {
	if len(entries) == 0 {
		return
	}
	var lines []byte
	for _, entry := range entries {
		lines = append(lines, encodeEntry(entry, len(w.header.Seats))...)
	}
	w.add(lines)
}

// add appends whole lines to the text, and tries to bring the file up to date.
func (w *Writer) add(lines []byte) {
	w.text = append(w.text, lines...)
	_ = w.Flush() // A caller that wants the error calls Flush, which tries again.
}

// Flush writes whatever the file lacks. An error means that the file is behind the duel; it does not name the file.
func (w *Writer) Flush() error {
	if w.path == "" || w.onDisk == len(w.text) {
		return nil
	}
	if w.file == nil {
		if err := w.openFile(); err != nil {
			return fsutil.UnwrapPath(err)
		}
	}
	n, err := w.file.WriteAt(w.text[w.onDisk:], int64(w.onDisk))
	w.onDisk += n
	return fsutil.UnwrapPath(err)
}

// openFile opens or creates the file, and truncates it to the part that is known to match the text.
func (w *Writer) openFile() error {
	if err := os.MkdirAll(filepath.Dir(w.path), 0o750); err != nil {
		return err
	}
	file, err := os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// The file may have been deleted or cut short while it was closed, perhaps to make room on the disk.
	if info, err := file.Stat(); err == nil && info.Size() < int64(w.onDisk) {
		w.onDisk = 0
	}
	if err := file.Truncate(int64(w.onDisk)); err != nil {
		return errors.Join(err, file.Close())
	}
	w.file = file
	return nil
}

// Header returns the record's header.
func (w *Writer) Header() Header { return w.header }

// Path returns the path of the record's file, or "" for a record that is kept only in memory.
func (w *Writer) Path() string { return w.path }

// Bytes returns the whole record so far. Later additions never modify the returned bytes.
func (w *Writer) Bytes() []byte { return w.text }

// Discard deletes the file, and keeps the record only in memory from then on.
func (w *Writer) Discard() {
	w.Close()
	_ = fsutil.Remove(w.path) // There may be no file.
	w.path = ""
}

// Close tries to write whatever the file lacks, and closes the file. A later Flush opens it again if it is behind.
func (w *Writer) Close() {
	_ = w.Flush()
	if w.file != nil {
		_ = w.file.Close() // Flush has checked every write.
		w.file = nil
	}
}
