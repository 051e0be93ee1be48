package external

import (
	"io"
	"os"
	"path/filepath"
	"sync"
)

// A StderrLog is a file for what a program says on stderr. It is made only if there is something to put in it.
type StderrLog struct {
	Path string
	file *os.File
}

func (l *StderrLog) Write(data []byte) (n int, err error) {
	if l.file == nil {
		if err := os.MkdirAll(filepath.Dir(l.Path), 0o750); err != nil {
			return 0, err
		}
		if l.file, err = os.OpenFile(l.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return 0, err
		}
	}
	return l.file.Write(data)
}

// Close closes the file, and reports whether there is one.
func (l *StderrLog) Close() (written bool) {
	if l.file != nil {
		_ = l.file.Close() // nothing is buffered
	}
	return l.file != nil
}

// A sharedWriter lets our remarks and a program's own go to one place. With none, it drops them.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.to != nil {
		_, _ = w.to.Write(data) // a log that fails must not stop the program
	}
	return len(data), nil
}
