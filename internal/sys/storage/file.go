// Package storage holds the one policy for the files that the game keeps: records, drafts, tables, chat, tickets,
// settings and the profile.
//
//   - What cannot be read is never written over or removed, and the error names the file. [File] sees to that.
//   - What could not be written is tried again, every few seconds and at shutdown. [Backlog] sees to that.
package storage

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"

	"spellcast/internal/sys/fsutil"
)

// ErrNewerFormat is what a decoder returns for a file that a later version of the game has written.
var ErrNewerFormat = errors.New("it is from a newer Spellcast")

// An UnreadableError says which file cannot be read, and why. It wraps [fs.ErrNotExist] if there is no such file.
type UnreadableError struct {
	Path string
	Err  error
}

func (e *UnreadableError) Error() string { return fmt.Sprintf("%s cannot be read: %v", e.Path, e.Err) }

func (e *UnreadableError) Unwrap() error { return e.Err }

// IsUnreadable reports whether an error is about a file that exists but cannot be read.
func IsUnreadable(err error) bool {
	unreadable, ok := errors.AsType[*UnreadableError](err)
	return ok && !errors.Is(err, fs.ErrNotExist) && fsutil.Exists(unreadable.Path)
}

// A File is a stored file that holds a value of type T, and is replaced whole. It is not safe for concurrent use.
type File[T any] struct {
	Path string
	// MaxSize is the size, in bytes, above which the file counts as unreadable.
	MaxSize int64
	// Decode returns the value in the file's contents, or says why it cannot. Its error does not name the file.
	Decode func(data []byte) (T, error)
	// Durable makes each write sync the data, which guards against a loss of power but is slow.
	Durable bool

	// written is the hash of the contents that Write last saved. Those need no decoding to be known as readable.
	written [sha256.Size]byte
}

// Read returns the value in the file. Any error is an [*UnreadableError], and comes with whatever Decode returned.
func (f *File[T]) Read() (T, error) {
	var value T
	data, err := fsutil.ReadLimited(f.Path, f.MaxSize)
	if err == nil {
		value, err = f.Decode(data)
	}
	if err != nil {
		return value, &UnreadableError{Path: f.Path, Err: err}
	}
	return value, nil
}

// Write creates or replaces the file atomically. If the file that is there cannot be read, Write leaves it alone and
// returns an [*UnreadableError]. No other error names the file.
func (f *File[T]) Write(data []byte) error {
	if err := f.checkReadable(); err != nil {
		return err
	}
	if err := fsutil.WriteAtomic(f.Path, data, f.Durable); err != nil {
		return fsutil.UnwrapPath(err)
	}
	f.written = sha256.Sum256(data)
	return nil
}

// Remove deletes the file, unless it cannot be read. A file that cannot be deleted stays too.
func (f *File[T]) Remove() {
	if f.checkReadable() == nil {
		_ = fsutil.Remove(f.Path)
	}
}

// checkReadable returns an error if the file exists but cannot be read. It looks at the disk each time, because a
// person or a newer Spellcast may have changed the file.
func (f *File[T]) checkReadable() error {
	data, err := fsutil.ReadLimited(f.Path, f.MaxSize)
	if err == nil && sha256.Sum256(data) == f.written {
		return nil
	}
	if _, err := f.Read(); IsUnreadable(err) {
		return err
	}
	return nil
}

// SetAside renames the file, so that its path is free for a new one, and returns where it has gone. That is the first
// of PATH.LABEL, PATH.LABEL-2 and so on that does not exist.
func (f *File[T]) SetAside(label string) (string, error) {
	aside := f.Path + "." + label
	for n := 2; fsutil.Exists(aside); n++ {
		aside = fmt.Sprintf("%s.%s-%d", f.Path, label, n)
	}
	if err := fsutil.Rename(f.Path, aside); err != nil {
		return "", err
	}
	return aside, nil
}
