package themes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// Install copies the theme in a directory or a zip file to the shelf, and returns its ID there. It never replaces a
// theme: if the name is taken, a number is added to it. A theme that is already on the shelf is not copied.
func (s Shelf) Install(from string) (id string, err error) {
	from, _ = filepath.Abs(from)
	// Errors give only the base name, because truncating a long path would cut that name off.
	name := filepath.Base(from)
	cannotInstall := func(err error) error { return fmt.Errorf("%.80q cannot be installed: %w", name, err) }
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
		return "", cannotInstall(errors.New("there is no such folder or .zip on this computer"))
	}
	t, err := s.load(from)
	if err != nil {
		return "", cannotInstall(err)
	}
	usedFiles := t.layers[0].usedFiles
	if len(usedFiles) == 0 {
		return "", fmt.Errorf(
			"%.80q is not a theme: it has no theme.toml, and no picture with a name such as snap.png", name)
	}
	if shelfDir, _ := filepath.Abs(string(s)); filepath.Dir(from) == shelfDir {
		return idOfPath(from), nil
	}
	id = s.unusedID(idOfPath(from))
	if err := copyTheme(filepath.Join(string(s), id), from, usedFiles); err != nil {
		return "", cannotInstall(err)
	}
	return id, nil
}

// unusedID returns an ID that no theme has yet. It is the wanted ID, cleaned, with a number added if necessary.
func (s Shelf) unusedID(wanted string) string {
	base := strings.TrimLeft(safetext.Line(wanted), ".#") // those prefixes would make it a junk file
	id := base
	for n := 2; id == "" || s.hasID(id); n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	return id
}

// copyTheme copies the theme at the path from into a new directory. It fills a temporary directory and then renames
// that, so that a failure leaves nothing behind.
func copyTheme(dir, from string, usedFiles map[string]bool) error {
	src, err := openSource(from)
	if err != nil {
		return err
	}
	defer src.close()
	if err := os.MkdirAll(filepath.Dir(dir), 0o750); err != nil {
		return err
	}
	tempDir, err := os.MkdirTemp(filepath.Dir(dir), ".installing-")
	if err != nil {
		return err
	}
	defer removeTree(tempDir)
	if err := copyFiles(tempDir, src, usedFiles); err != nil {
		return err
	}
	return fsutil.Rename(tempDir, dir)
}

// removeTree removes what it can of a directory and its contents. Unlike [os.RemoveAll], on Windows it waits for a
// file that a virus scanner or an indexer has opened.
func removeTree(dir string) {
	var paths []string
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		paths = append(paths, path)
		return nil
	})
	for _, path := range slices.Backward(paths) { // Each directory comes after its contents.
		_ = fsutil.Remove(path)
	}
}

// copyFiles writes the files of a source into a directory. It skips a spare file that cannot be read, but fails for a
// file that the theme needs, because the copy would show no sign of the loss.
func copyFiles(dir string, src *source, usedFiles map[string]bool) error {
	// The sounds directory is listed as a file if it is a symbolic link.
	isNeeded := func(path string) bool { return usedFiles[path] || normaliseName(path) == soundDir }
	var needed, spare []string
	for _, path := range src.paths() {
		if isNeeded(path) {
			needed = append(needed, path)
		} else {
			spare = append(spare, path)
		}
	}
	// The needed files go first, so that the limit on a theme's size can exclude only spare files.
	for _, path := range slices.Concat(needed, spare) {
		data, err := src.read(path)
		if err != nil && isNeeded(path) {
			return fmt.Errorf("%.60q: %w", path, err)
		}
		if err != nil || !filepath.IsLocal(path) {
			continue
		}
		file := filepath.Join(dir, path)
		mkdirErr := os.MkdirAll(filepath.Dir(file), 0o750)
		writeErr := os.WriteFile(file, data, 0o600)
		if err := errors.Join(mkdirErr, writeErr); err != nil {
			return err
		}
	}
	return nil
}
