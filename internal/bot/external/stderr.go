package external

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// MaxStderr is the most bytes of a program's standard error that are kept from one duel.
const MaxStderr = 1 << 20

// A StderrLog is a file for a program's standard error. The file is created only if something is written to it.
type StderrLog struct {
	Path string
	file *os.File
}

// Write appends to the file. The first call creates the file and its directory.
func (l *StderrLog) Write(data []byte) (int, error) {
	if l.file == nil {
		if err := os.MkdirAll(filepath.Dir(l.Path), 0o750); err != nil {
			return 0, err
		}
		file, err := os.OpenFile(l.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return 0, err
		}
		l.file = file
	}
	return l.file.Write(data)
}

// Close closes the file, and reports whether it was ever created.
func (l *StderrLog) Close() (written bool) {
	if l.file == nil {
		return false
	}
	_ = l.file.Close() // Nothing is buffered, so nothing can be lost.
	return true
}

// A lockedWriter lets a program's standard error and Spellcast's remarks on the program share one writer.
// It never fails, because a broken log must not stop the program. It discards everything while dst is nil.
type lockedWriter struct {
	mu  sync.Mutex
	dst io.Writer
}

func (w *lockedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.dst != nil {
		_, _ = w.dst.Write(data)
	}
	return len(data), nil
}

// copyStderr copies the first MaxStderr bytes of src to dst. It reads and discards the rest, and notes how much it was.
func copyStderr(dst io.Writer, src io.Reader) {
	copied, _ := io.CopyN(dst, src, MaxStderr)
	dropped, _ := io.Copy(io.Discard, src)
	if copied == MaxStderr && dropped > 0 {
		_, _ = fmt.Fprintf(dst, "\n[%d more bytes were dropped]\n", dropped)
	}
}
