// Package fsutil reads text as people save it, and writes it so that a crash cannot tear it.
package fsutil

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"spellcast/internal/sys/safetext"
)

// ErrTooBig is wrapped by the error for a file that is over its limit.
var ErrTooBig = errors.New("it is over")

// ReadLimited returns a file's bytes, unless there are more than limit.
func ReadLimited(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, UnwrapPath(err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	switch {
	case int64(len(data)) <= limit:
		return data, UnwrapPath(err)
	case limit >= 1<<20:
		return nil, fmt.Errorf("%w %d MiB", ErrTooBig, limit>>20)
	default:
		return nil, fmt.Errorf("%w %d KiB", ErrTooBig, limit>>10)
	}
}

// UnwrapPath drops the operation and the path from an error, for a caller that names the file itself.
func UnwrapPath(err error) error {
	if path, ok := errors.AsType[*os.PathError](err); ok {
		return path.Err
	}
	return err
}

// DecodeText reads UTF-8, UTF-16 with a byte-order mark, or Latin-1, and ends every line with "\n" alone.
func DecodeText(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(safetext.Decode(data))
}

// DecodeTOML fills in a struct. An error quotes the line at fault. Strict makes an unknown key one.
func DecodeTOML[T any](data []byte, into *T, strict bool) error {
	text := DecodeText(data)
	decoder := toml.NewDecoder(strings.NewReader(text))
	if strict {
		decoder.DisallowUnknownFields()
	}
	const unreadable = "cannot be read"
	err, fault := decoder.Decode(into), unreadable
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		err, fault = &unknown.Errors[0], "sets nothing that is known"
	}
	if where, ok := errors.AsType[*toml.DecodeError](err); ok {
		number, column := where.Position()
		line := strings.Split(text+"\n", "\n")[max(number, 1)-1]
		if cause := strings.TrimPrefix(where.Error(), "toml: "); strings.HasPrefix(cause, "cannot decode") {
			fault += ": its value is of the wrong kind"
		} else if fault == unreadable {
			fault += ": " + safetext.Truncate(nameCharacter(cause, line[min(max(column, 1)-1, len(line)):]), 100)
		}
		return fmt.Errorf(`line %d, "%s", %s`, number, safetext.Truncate(line, 40), fault)
	}
	return err
}

// nameCharacter mends a complaint about the character that rest starts with. The parser names
// only its first byte, so that a curly quote or a no-break space from a web page comes out as â or Â.
func nameCharacter(cause, rest string) string {
	char, size := utf8.DecodeRuneInString(rest)
	if size < 2 {
		return cause
	}
	name := fmt.Sprintf("%#U", char)
	if strings.TrimSpace(rest[:size]) == "" {
		name = fmt.Sprintf("%U (a special kind of space)", char)
	}
	return strings.Replace(cause, fmt.Sprintf("%#U", rest[0]), name, 1)
}

// WriteAtomic writes a file in one step, so that a crash leaves either the old text
// or the new. Durable makes that hold for a loss of power too, and is slow.
func WriteAtomic(path string, data []byte, durable bool) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link, as into a folder of dotfiles, stays a link
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	if _, err = temp.Write(data); err == nil && durable {
		err = temp.Sync()
	}
	if err = errors.Join(err, temp.Close()); err == nil {
		err = insist(func() error { return os.Rename(temp.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// Remove deletes a file.
func Remove(path string) error {
	return insist(func() error { return os.Remove(path) })
}

// insist tries again for a moment on Windows, which will not replace or remove a file that somebody is reading.
func insist(do func() error) error {
	err := do()
	for n := 0; n < 10 && runtime.GOOS == "windows" && err != nil && !errors.Is(err, os.ErrNotExist); n++ {
		time.Sleep(10 * time.Millisecond)
		err = do()
	}
	return err
}
