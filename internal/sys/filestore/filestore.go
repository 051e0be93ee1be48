// Package filestore keeps small JSON files in a directory, each locked by one process at a time.
package filestore

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"spellcast/internal/sys/fsutil"
)

const (
	// format is the version that is written in the "format" field of every file, and the newest that can be read.
	format      = 1
	maxFileSize = 64 << 10
	extension   = ".json"

	// nameTimeLayout is the layout of the time with which a UniqueName begins.
	nameTimeLayout   = "20060102-150405.000-"
	nameRandomLength = 8

	// lockTimeout is how long Lock waits. It outlasts the moment for which IsLocked holds a lock in order to test it.
	lockTimeout       = 200 * time.Millisecond
	lockRetryInterval = 10 * time.Millisecond
)

var (
	errLocked      = errors.New("it is open in another Spellcast")
	errNewerFormat = errors.New("it is from a newer Spellcast")
)

// UniqueName returns a new name for a file in a store. The name begins with the time, to the millisecond, so names
// sort from oldest to newest.
func UniqueName() string {
	return time.Now().UTC().Format(nameTimeLayout) + strings.ToLower(rand.Text()[:nameRandomLength])
}

// TimeOfName returns the local time at which [UniqueName] made a name, or the zero time for any other name.
func TimeOfName(name string) time.Time {
	prefix := name[:min(len(name), len(nameTimeLayout))]
	created, _ := time.Parse(nameTimeLayout, prefix) // An error comes with the zero time.
	return created.Local()
}

// A Store is the path of a directory that stores each value of the struct type T as a JSON file. Any process may read
// a file, but a process must lock the file to write it. The operating system releases the lock if the process dies.
type Store[T any] string

// path returns the path of the file with that name. It ignores any directories in the name.
func (s Store[T]) path(name string) string {
	return filepath.Join(string(s), filepath.Base(name)+extension)
}

func (s Store[T]) lockPath(name string) string { return s.path(name) + ".lock" }

// Names returns the names of the store's files in sorted order, which for a [UniqueName] is oldest first.
// A directory that cannot be read counts as empty.
func (s Store[T]) Names() []string {
	dirEntries, _ := os.ReadDir(string(s))
	var names []string
	for _, dirEntry := range dirEntries {
		if name, ok := strings.CutSuffix(dirEntry.Name(), extension); ok && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names
}

// Read returns the value in a file, whether or not the file is locked.
func (s Store[T]) Read(name string) (T, error) {
	path := s.path(name)
	var value T
	if err := readJSON(path, &value); err != nil {
		return value, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return value, nil
}

// readJSON decodes the file at path into value, unless the file is of a newer format.
func readJSON[T any](path string, value *T) error {
	data, err := fsutil.ReadLimited(path, maxFileSize)
	if err != nil {
		return err
	}
	data = []byte(fsutil.DecodeText(data))
	var envelope struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(data, &envelope); err != nil {
		return err
	}
	if envelope.Format > format {
		return errNewerFormat
	}
	return json.Unmarshal(data, value)
}

// IsLocked reports whether any process, including this one, holds the lock on a file.
func (s Store[T]) IsLocked(name string) bool {
	probe := flock.New(s.lockPath(name), flock.SetFlag(os.O_RDONLY))
	acquired, err := probe.TryRLock()
	_ = probe.Close()
	return err == nil && !acquired
}

// Lock locks a file, which need not exist yet. It fails only if the lock is already held. If the file system cannot
// keep a lock at all, Lock succeeds without one, because that must not stop a duel.
func (s Store[T]) Lock(name string) (*LockedFile[T], error) {
	_ = os.MkdirAll(string(s), 0o750)
	lock := flock.New(s.lockPath(name))
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	_, err := lock.TryLockContext(ctx, lockRetryInterval)
	if errors.Is(err, context.DeadlineExceeded) && s.IsLocked(name) {
		return nil, errLocked
	}
	return &LockedFile[T]{path: s.path(name), lock: lock}, nil
}

// A LockedFile is a file in a [Store] whose lock this process holds. The methods of a nil LockedFile do nothing.
type LockedFile[T any] struct {
	path string
	lock *flock.Flock
}

// Write atomically replaces the file with the value's JSON fields, preceded by a "format" field.
func (f *LockedFile[T]) Write(value T) error {
	if f == nil {
		return nil
	}
	object, err := json.Marshal(value)
	if err != nil {
		return err
	}
	afterBrace := object[1:]
	return fsutil.WriteAtomic(f.path, fmt.Appendf(nil, "{\"format\":%d,%s\n", format, afterBrace), false)
}

// Unlock releases the lock, and leaves the file in the store.
func (f *LockedFile[T]) Unlock() {
	if f != nil {
		_ = f.lock.Close()
	}
}

// Remove deletes the file and releases the lock.
func (f *LockedFile[T]) Remove() {
	if f == nil {
		return
	}
	_ = fsutil.Remove(f.path)
	f.Unlock()
	_ = os.Remove(f.lock.Path()) // This comes after Unlock because Windows cannot remove an open file.
}
