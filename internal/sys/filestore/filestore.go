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

	"spellcast/internal/sys/filelock"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/storage"
)

// The versions that a file's "format" field can give. A program reads no format that is newer than those it knows.
const (
	FirstFormat = 1
	// RuleSetFormat is for a file about a duel that is not played by the classic rules.
	RuleSetFormat = 2

	newestFormat = RuleSetFormat
)

// A Formatter is a value that says which format its file needs. Any other value is saved in [FirstFormat].
type Formatter interface{ Format() int }

const (
	maxFileSize = 64 << 10
	extension   = ".json"

	// nameTimeLayout is the layout of the time with which a UniqueName begins.
	nameTimeLayout   = "20060102-150405.000-"
	nameRandomLength = 8

	// lockTimeout is how long Lock waits. It outlasts the moment for which IsLocked holds a lock in order to test it.
	lockTimeout       = 200 * time.Millisecond
	lockRetryInterval = 10 * time.Millisecond
)

// ErrLocked is the error for a file whose lock is already held.
var ErrLocked = errors.New("it is open in another Spellcast")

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

// Path returns the path of the file with that name. It ignores any directories in the name.
func (s Store[T]) Path(name string) string {
	return filepath.Join(string(s), filepath.Base(name)+extension)
}

func (s Store[T]) lockPath(name string) string { return s.Path(name) + ".lock" }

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

func (s Store[T]) file(name string) *storage.File[T] {
	return &storage.File[T]{Path: s.Path(name), MaxSize: maxFileSize, Decode: Decode[T]}
}

// Read returns the value in a file, whether or not the file is locked.
func (s Store[T]) Read(name string) (T, error) { return s.file(name).Read() }

// Encode returns the JSON fields of a struct, preceded by a "format" field.
func Encode[T any](value T) ([]byte, error) {
	object, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	format := FirstFormat
	if formatter, ok := any(value).(Formatter); ok {
		format = formatter.Format()
	}
	afterBrace := object[1:]
	return fmt.Appendf(nil, "{\"format\":%d,%s\n", format, afterBrace), nil
}

// Decode returns the value that [Encode] has encoded, unless the data is of a newer format.
func Decode[T any](data []byte) (T, error) {
	data = []byte(fsutil.DecodeText(data))
	var value T
	var envelope struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(data, &envelope); err != nil {
		return value, fmt.Errorf("it is damaged (%w)", err)
	}
	if envelope.Format > newestFormat {
		return value, storage.ErrNewerFormat
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("it is damaged (%w)", err)
	}
	return value, nil
}

// IsLocked reports whether any process, including this one, holds the lock on a file.
func (s Store[T]) IsLocked(name string) bool { return filelock.IsHeld(s.lockPath(name)) }

// Lock locks a file, which need not exist yet. It fails only if the lock is already held. If the file system cannot
// keep a lock at all, Lock succeeds without one, because that must not stop a duel.
func (s Store[T]) Lock(name string) (*LockedFile[T], error) {
	_ = os.MkdirAll(string(s), 0o750)
	lock := filelock.New(s.lockPath(name))
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	_, err := lock.TryLockContext(ctx, lockRetryInterval)
	if errors.Is(err, context.DeadlineExceeded) && s.IsLocked(name) {
		return nil, ErrLocked
	}
	return &LockedFile[T]{file: s.file(name), lock: lock}, nil
}

// A LockedFile is a file in a [Store] whose lock this process holds. The methods of a nil LockedFile do nothing.
type LockedFile[T any] struct {
	file *storage.File[T]
	lock *filelock.Lock
}

// Write replaces the file with the value, as [storage.File.Write] does.
func (f *LockedFile[T]) Write(value T) error {
	if f == nil {
		return nil
	}
	data, err := Encode(value)
	if err != nil {
		return err
	}
	// A disk that was full may have had no room for the lock's file. This does nothing if the lock is held.
	_ = os.MkdirAll(filepath.Dir(f.file.Path), 0o750)
	if acquired, err := f.lock.TryLock(); err == nil && !acquired {
		return ErrLocked
	}
	return f.file.Write(data)
}

// Unlock releases the lock, and leaves the file in the store.
func (f *LockedFile[T]) Unlock() {
	if f != nil {
		_ = f.lock.Close()
	}
}

// Remove deletes the file, unless it cannot be read, and releases the lock.
func (f *LockedFile[T]) Remove() {
	if f == nil {
		return
	}
	f.file.Remove()
	f.Unlock()
	_ = os.Remove(f.lock.Path()) // This comes after Unlock because Windows cannot remove an open file.
}
