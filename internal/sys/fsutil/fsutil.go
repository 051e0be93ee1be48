// Package fsutil reads files with a size limit, decodes text and TOML in the encodings that editors save, and
// writes files atomically.
package fsutil

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const (
	kibibyte = 1 << 10
	mebibyte = 1 << 20
)

// A TooBigError reports that a file is larger than its reader allows.
type TooBigError struct {
	// Limit is the maximum size, in bytes.
	Limit int64
}

// Error gives the limit in whole MiB, or in whole KiB if it is less than 1 MiB.
func (e *TooBigError) Error() string {
	if e.Limit >= mebibyte {
		return fmt.Sprintf("it is over %d MiB", e.Limit/mebibyte)
	}
	return fmt.Sprintf("it is over %d KiB", e.Limit/kibibyte)
}

// ReadLimited returns the contents of a file, or a [*TooBigError] if it has more than limit bytes.
// No error names the file: see [UnwrapPath].
func ReadLimited(path string, limit int64) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, UnwrapPath(err)
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(max(0, min(info.Size(), limit))) + bytes.MinRead) // One read is then usually enough.
	}
	size, err := data.ReadFrom(io.LimitReader(file, limit+1))
	if size > limit {
		return nil, &TooBigError{Limit: limit}
	}
	return data.Bytes(), UnwrapPath(err)
}

// Exists reports whether anything is known to be at path, even a broken symbolic link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// UnwrapPath returns the cause inside an [os.PathError], without the operation and the path, for a caller whose own
// message names the file. It returns any other error unchanged.
func UnwrapPath(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// WriteAtomic replaces or creates a file by renaming a temporary file, so that a crash leaves either the old contents
// or the new. It creates any missing directories. If durable is true, it also syncs the data before the rename, which
// extends that guarantee to a loss of power but is slow.
func WriteAtomic(path string, data []byte, durable bool) error {
	// Replace the target of a symbolic link, such as one into a directory of dotfiles, rather than the link itself.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	if err := writeAndClose(temp, data, durable); err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	if err := Rename(temp.Name(), path); err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	return nil
}

// writeAndClose writes data to a file, and syncs the file if durable is true. It closes the file even if that fails.
func writeAndClose(file *os.File, data []byte, durable bool) error {
	_, err := file.Write(data)
	if err == nil && durable {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// Open is like [os.Open], but on Windows it retries for two seconds while another process has the file in use.
func Open(path string) (*os.File, error) {
	var file *os.File
	err := retryWhileInUse(func() error {
		var err error
		file, err = os.Open(path)
		return err
	})
	return file, err
}

// Rename is like [os.Rename], but retries as [Open] does.
func Rename(oldPath, newPath string) error {
	return retryWhileInUse(func() error { return os.Rename(oldPath, newPath) })
}

// Remove is like [os.Remove], but retries as [Open] does.
func Remove(path string) error {
	return retryWhileInUse(func() error { return os.Remove(path) })
}
