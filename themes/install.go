package themes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/internal/sys/safetext"
)

// Install copies a folder or a zip on to the shelf, and returns its ID there. It replaces nothing: a name that is taken gets a number.
func (s Shelf) Install(from string) (id string, err error) {
	from, _ = filepath.Abs(from)
	// The name alone is given, since the end of a long path would be cut off.
	cannot := func(err error) error { return fmt.Errorf("%.80q cannot be installed: %w", filepath.Base(from), err) }
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
		return "", cannot(errors.New("there is no such folder or .zip on this computer"))
	}
	t, err := s.load(from)
	if err != nil {
		return "", cannot(err)
	}
	if len(t.layers[0].used) == 0 {
		return "", fmt.Errorf("%.80q is not a theme: it has no theme.toml, and no picture with a name such as snap.png", filepath.Base(from))
	}
	if shelf, _ := filepath.Abs(string(s)); filepath.Dir(from) == shelf {
		return idOf(from), nil
	}
	base := strings.TrimLeft(safetext.Line(idOf(from)), ".#")
	id = base
	for n := 2; id == "" || s.taken(id); n++ {
		id = fmt.Sprint(base, "-", n)
	}
	src, err := openSource(from)
	if err == nil {
		defer src.close()
		err = write(filepath.Join(string(s), id), src, t.layers[0].used)
	}
	if err != nil {
		return "", cannot(err)
	}
	return id, nil
}

func (s Shelf) taken(id string) bool {
	_, isBuiltIn := builtInID(id)
	return isBuiltIn || s.locate(id) != ""
}

// write unpacks a theme beside its place and then moves it there, so that a failure leaves nothing behind.
func write(where string, src *source, used map[string]bool) error {
	if err := os.MkdirAll(filepath.Dir(where), 0o750); err != nil {
		return err
	}
	temp, err := os.MkdirTemp(filepath.Dir(where), ".installing-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	// What the theme needs goes first, so that only spare files can be left out for their size.
	needed := func(name string) bool { return used[name] || plainName(name) == soundFolder }
	spare := func(name string) bool { return !needed(name) }
	for _, name := range slices.Concat(slices.DeleteFunc(src.names(), spare), slices.DeleteFunc(src.names(), needed)) {
		data, err := src.read(name)
		if err != nil && needed(name) { // the copy would show no sign of the loss
			return fmt.Errorf("%.60q: %w", name, err)
		} else if err != nil || !filepath.IsLocal(name) {
			continue
		}
		file := filepath.Join(temp, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(file, data, 0o600)); err != nil {
			return err
		}
	}
	return os.Rename(temp, where)
}
