// Package profilefile reads and writes profile.json, which several windows may share.
//
// A window never writes its own copy of the profile. It takes a lock, reads the file, applies its changes to what it
// has read, and replaces the file. So no window undoes the progress that another has saved.
package profilefile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"spellcast/internal/solo/profile"
	"spellcast/internal/sys/filelock"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/storage"
)

const (
	fileName = "profile.json"
	// format is the version of the file that this program writes, and the newest that it changes.
	format  = 1
	maxSize = 8 << 20

	// lockTimeout is how long a save waits for another window's save. After that it fails, and is tried again later.
	lockTimeout       = 3 * time.Second
	lockRetryInterval = 5 * time.Millisecond
)

// errDamaged is wrapped in the error for a file that is not a valid profile.
var errDamaged = errors.New("it is damaged")

// contents is what the file holds.
type contents struct {
	Format int `json:"format"`
	profile.Profile
}

// decode returns all the valid values in a file's text, even with an error.
func decode(data []byte) (profile.Profile, error) {
	var read contents
	text := fsutil.DecodeText(data)
	err := json.Unmarshal([]byte(text), &read)
	if _, isMalformed := errors.AsType[*json.SyntaxError](err); isMalformed {
		_ = json.Unmarshal(leadingFields(text), &read) // Any further error would add nothing to the first.
	}
	switch {
	case read.Format > format:
		return read.Profile, storage.ErrNewerFormat
	case err != nil:
		return read.Profile, fmt.Errorf("%w (%w)", errDamaged, err)
	default:
		return read.Profile, nil
	}
}

// leadingFields returns a JSON object with the fields that come before the place where the text of one is malformed.
func leadingFields(text string) []byte {
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token() // This is the opening brace.
	end := decoder.InputOffset()
	for {
		var value json.RawMessage
		if _, err := decoder.Token(); err != nil || decoder.Decode(&value) != nil {
			return []byte(text[:end] + "}")
		}
		end = decoder.InputOffset()
	}
}

// A File is the profile of one home directory. Its methods are safe for concurrent use.
type File struct {
	backlog storage.Backlog

	// mu guards the fields below.
	mu     sync.Mutex
	stored storage.File[profile.Profile]
	// unsaved holds the changes that the file does not have yet, in order.
	unsaved []profile.Change
	// latest is the profile as it was last read, with the unsaved changes applied.
	latest profile.Profile
}

// Load reads the profile in a home directory. The profile that it returns is always usable. If something was wrong
// with the file, notice explains that to the player. A damaged file is renamed, and so is never lost.
func Load(home string) (f *File, p profile.Profile, notice string) {
	path := filepath.Join(home, fileName)
	f = &File{stored: storage.File[profile.Profile]{Path: path, MaxSize: maxSize, Decode: decode, Durable: true}}
	err := f.read()
	switch {
	case errors.Is(err, errDamaged):
		notice = f.repair(err)
	case errors.Is(err, storage.ErrNewerFormat):
		notice = path + " is from a newer Spellcast. It is left alone, so progress made here will not be kept."
	case err != nil:
		notice = fmt.Sprintf("%v. It is left alone, and progress cannot be saved until it can be read.", err)
	}
	return f, f.latest.Clone(), safetext.Line(notice)
}

// read sets f.latest from the file and the unsaved changes. A file that does not exist counts as a new profile.
func (f *File) read() error {
	stored, err := f.stored.Read()
	for _, change := range f.unsaved {
		change(&stored)
	}
	f.latest = stored
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// repair sets a damaged file aside, saves whatever could be read from it, and returns the notice for the player.
func (f *File) repair(readErr error) (notice string) {
	var backup string
	err := f.whileLocked(func() (err error) {
		if !errors.Is(f.read(), errDamaged) {
			return nil // Another window has just repaired the file.
		}
		if backup, err = f.stored.SetAside("damaged"); err != nil {
			return err
		}
		return f.write()
	})
	switch {
	case backup != "":
		return fmt.Sprintf("%v. It is set aside as %s, and only the progress that could be read is in use.",
			readErr, backup)
	case err != nil:
		return fmt.Sprintf("%v. It is left alone, and progress cannot be saved until it is repaired.", readErr)
	default:
		return ""
	}
}

// Update applies changes to the stored profile, and returns the result. With no changes, it only reads the file again.
// Changes that cannot be saved are still part of the result, and are tried again until the File is closed.
func (f *File) Update(changes ...profile.Change) (profile.Profile, error) {
	f.mu.Lock()
	f.unsaved = append(f.unsaved, changes...)
	for _, change := range changes {
		change(&f.latest)
	}
	f.mu.Unlock()

	err := f.backlog.Write(f.stored.Path, f.sync)
	if err != nil {
		err = fmt.Errorf("your progress cannot be saved: %w", err)
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest.Clone(), err
}

// sync reads the file, and writes it back with the unsaved changes if there are any. If the file cannot be read,
// f.latest stays as it was.
func (f *File) sync() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.unsaved) == 0 {
		_ = f.readOrKeep() // There is nothing to lose, and the next change reports the error.
		return nil
	}
	return f.whileLocked(func() error {
		if err := f.readOrKeep(); err != nil {
			return err
		}
		return f.write()
	})
}

// readOrKeep is like read, but leaves f.latest as it was if the file cannot be read.
func (f *File) readOrKeep() error {
	previous := f.latest
	err := f.read()
	if err != nil {
		f.latest = previous
	}
	return err
}

// write replaces the file with f.latest.
func (f *File) write() error {
	data, err := json.MarshalIndent(contents{Format: format, Profile: f.latest}, "", "\t")
	if err != nil {
		return err
	}
	if err := f.stored.Write(append(data, '\n')); err != nil {
		return err
	}
	f.unsaved = nil
	return nil
}

// whileLocked calls work while no other process can change the file. If the file system cannot keep a lock at all,
// work is called without one.
func (f *File) whileLocked(work func() error) error {
	_ = os.MkdirAll(filepath.Dir(f.stored.Path), 0o750) // If this fails, so does the write, with a better error.
	lock := filelock.New(f.stored.Path + ".lock")
	defer func() { _ = lock.Close() }()
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, lockRetryInterval); errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another Spellcast is using the file")
	}
	return work()
}

// Close makes a last attempt to save the changes that could not be saved.
func (f *File) Close() error { return f.backlog.Close() }
