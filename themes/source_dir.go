package themes

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"spellcast/internal/sys/fsutil"
)

// listDir adds the files in a directory and its subdirectories. It opens them through an os.Root, so that no symbolic
// link can lead out of the theme.
func (s *source) listDir(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return fsutil.UnwrapPath(err)
	}
	s.closer = root
	walker := dirWalker{source: s, root: root}
	return walker.walk(".")
}

// A dirWalker adds a tree of directories to a source, and stops once the tree proves to have too many entries.
type dirWalker struct {
	source     *source
	root       *os.Root
	entryCount int
}

// walk adds one directory, whose path is relative to the root, and all that is beneath it except for junk files.
func (w *dirWalker) walk(dir string) error {
	file, err := w.root.Open(dir)
	if err != nil {
		return fmt.Errorf("its folder %.60q cannot be read: %w", dir, fsutil.UnwrapPath(err))
	}
	entries, _ := file.ReadDir(maxThemeFiles + 1) // an empty directory gives io.EOF
	_ = file.Close()
	w.source.dirs = append(w.source.dirs, filepath.Join(w.root.Name(), dir))
	for _, entry := range entries {
		w.entryCount++
		if w.entryCount > maxThemeFiles {
			return errTooManyFiles
		}
		if isJunkFile(entry.Name()) {
			continue
		}
		name := path.Join(dir, entry.Name())
		if !entry.IsDir() {
			w.source.files[name] = func() (io.ReadCloser, error) { return openRegularFile(w.root, name) }
			continue
		}
		if err := w.walk(name); err != nil {
			return err
		}
	}
	return nil
}

// openRegularFile opens a file inside root. It refuses anything but a regular file, or a link to one inside root.
func openRegularFile(root *os.Root, name string) (io.ReadCloser, error) {
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fsutil.UnwrapPath(err)
	case err != nil:
		return nil, errors.New("it is a link that leads out of the theme, or nowhere")
	case !info.Mode().IsRegular(): // opening a named pipe would block for ever
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, fsutil.UnwrapPath(err)
	}
	return file, nil
}
