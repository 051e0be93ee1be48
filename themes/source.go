package themes

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/assets"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// The most that a theme may hold, unpacked.
const (
	maxBytes = 64 << 20
	maxFiles = 2000
)

var (
	errTooBig  = fmt.Errorf("it holds over %d MB", maxBytes>>20)
	errTooMany = fmt.Errorf("it holds over %d files", maxFiles)
	errNoTheme = errors.New("it is neither a folder nor a .zip")
	errLeaves  = errors.New("it is a link that leads out of the theme, or nowhere")
)

// A source is the files of a theme, whether in a folder, a zip or the program.
type source struct {
	// open is keyed by each file's path, with slashes, from inside any folder that wraps them all.
	open map[string]func() (io.ReadCloser, error)
	// watched lists the folders in which a change matters, and left is how much more may be read.
	watched []string
	left    int64
	close   func()
}

func newSource() *source {
	return &source{open: map[string]func() (io.ReadCloser, error){}, left: maxBytes, close: func() {}}
}

func builtInSource(id string) *source {
	s := newSource()
	entries, _ := fs.ReadDir(assets.Themes, "themes/"+id)
	for _, entry := range entries {
		s.open[entry.Name()] = func() (io.ReadCloser, error) { return assets.Themes.Open(path.Join("themes", id, entry.Name())) }
	}
	return s
}

func openSource(where string) (s *source, err error) {
	s = newSource()
	switch info, statErr := os.Stat(where); {
	case statErr != nil:
		err = fsutil.UnwrapPath(statErr)
	case info.IsDir():
		err = s.listFolder(where)
	case info.Mode().IsRegular():
		err = s.listZip(where)
	default:
		err = errNoTheme
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.unwrap()
	return s, nil
}

// litter reports whether a file is one that systems and editors leave about.
func litter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

func (s *source) listFolder(where string) error {
	root, err := os.OpenRoot(where)
	if err != nil {
		return fsutil.UnwrapPath(err)
	}
	s.close = func() { _ = root.Close() }
	seen := 0
	var walk func(dir string) error
	walk = func(dir string) error {
		folder, err := root.Open(dir)
		if err != nil {
			return fmt.Errorf("its folder %.60q cannot be read: %w", dir, fsutil.UnwrapPath(err))
		}
		entries, _ := folder.ReadDir(maxFiles + 1)
		_ = folder.Close()
		s.watched = append(s.watched, filepath.Join(where, dir))
		for _, entry := range entries {
			if seen++; seen > maxFiles {
				return errTooMany
			}
			switch name := path.Join(dir, entry.Name()); {
			case litter(entry.Name()):
			case entry.IsDir():
				if err := walk(name); err != nil {
					return err
				}
			default:
				s.open[name] = func() (io.ReadCloser, error) { return openWithin(root, name) }
			}
		}
		return nil
	}
	return walk(".")
}

func openWithin(root *os.Root, name string) (io.ReadCloser, error) {
	switch info, err := root.Stat(name); {
	case errors.Is(err, fs.ErrPermission):
		return nil, fsutil.UnwrapPath(err)
	case err != nil:
		return nil, errLeaves
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := root.Open(name)
	return file, fsutil.UnwrapPath(err)
}

// listZip goes by the sizes that the zip declares, which package zip holds each file to.
func (s *source) listZip(where string) error {
	if info, err := os.Stat(where); err == nil && info.Size() > maxBytes+1<<20 {
		return errTooBig
	}
	archive, err := zip.OpenReader(where)
	if errors.Is(err, zip.ErrFormat) {
		return errNoTheme
	} else if archive == nil {
		return fsutil.UnwrapPath(err)
	}
	s.close = func() { _ = archive.Close() }
	var count, size uint64
	for _, file := range archive.File {
		name := strings.ReplaceAll(safetext.Decode([]byte(file.Name)), `\`, "/") // as some programs on Windows write them
		isFolder := strings.HasSuffix(name, "/")
		if !isFolder {
			count, size = count+1, size+min(file.UncompressedSize64, maxBytes+1)
		}
		switch name = path.Clean(name); {
		case count > maxFiles:
			return errTooMany
		case size > maxBytes:
			return fmt.Errorf("%w when unpacked", errTooBig)
		case !fs.ValidPath(name) || len(name) > 1 && name[1] == ':':
			return fmt.Errorf("the path %.60q leaves the theme", name)
		case file.Mode()&fs.ModeSymlink != 0:
			return fmt.Errorf("%.60q is a link, which could leave the theme", name)
		case file.Flags&1 != 0:
			return errors.New("it is locked with a password")
		case !isFolder && !slices.ContainsFunc(strings.Split(name, "/"), litter):
			s.open[name] = file.Open
		}
	}
	return nil
}

// unwrap looks inside a folder that holds the whole theme, as zipping and unzipping often make. Notes beside it do not count.
func (s *source) unwrap() {
	for {
		wrapper, inner := "", map[string]func() (io.ReadCloser, error){}
		for name, open := range s.open {
			top, rest, nested := strings.Cut(name, "/")
			switch {
			case !nested && (classify(name).kind == other || isPreview(classify(name))):
			case !nested, plainName(top) == soundFolder, wrapper != "" && top != wrapper:
				return
			default:
				wrapper, inner[rest] = top, open
			}
		}
		if wrapper == "" {
			return
		}
		s.open = inner
	}
}

func (s *source) names() []string { return slices.Sorted(maps.Keys(s.open)) }

func (s *source) read(name string) ([]byte, error) {
	file, err := s.open[name]()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	n, err := data.ReadFrom(io.LimitReader(file, s.left+1))
	if n > s.left {
		return nil, fmt.Errorf("it takes the theme over %d MB", maxBytes>>20)
	}
	s.left -= n
	return data.Bytes(), fsutil.UnwrapPath(err)
}
