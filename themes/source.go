package themes

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"spellcast/internal/sys/fsutil"
)

// These limit what a theme may hold, once it is unpacked.
const (
	maxThemeBytes = 64 << 20
	maxThemeFiles = 2000
)

var (
	errTooManyBytes = fmt.Errorf("it holds over %d MB", maxThemeBytes>>20)
	errTooManyFiles = fmt.Errorf("it holds over %d files", maxThemeFiles)
	errNotDirOrZip  = errors.New("it is neither a folder nor a .zip")
)

// An openFunc opens one file of a theme.
type openFunc func() (io.ReadCloser, error)

// A source gives access to the files of a theme, whether they are in a directory, in a zip file or embedded.
type source struct {
	// files is keyed by each file's path, with forward slashes, relative to the top of the theme.
	files map[string]openFunc
	// dirs lists the directories in which a change affects the theme. It is empty unless the theme is a directory.
	dirs []string
	// bytesLeft is how much more may be read before the theme exceeds maxThemeBytes.
	bytesLeft int64
	// hasLegacyNames is true for a zip file in which some names are not in Unicode, and so may have been misread.
	hasLegacyNames bool
	// closer is the open directory or zip file, if there is one.
	closer io.Closer
}

func newSource() *source { return &source{files: map[string]openFunc{}, bytesLeft: maxThemeBytes} }

// openSource lists the files in the directory or zip file at a path. The caller must close the source.
func openSource(path string) (*source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fsutil.UnwrapPath(err)
	}
	s := newSource()
	switch {
	case info.IsDir():
		err = s.listDir(path)
	case info.Mode().IsRegular():
		err = s.listZip(path, info.Size())
	default:
		err = errNotDirOrZip
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.stripWrapperDirs(idOfPath(path))
	return s, nil
}

func (s *source) close() {
	if s.closer != nil {
		_ = s.closer.Close() // nothing was written
	}
}

// paths returns the paths of all the files, sorted.
func (s *source) paths() []string { return slices.Sorted(maps.Keys(s.files)) }

// read returns the content of a file, which must be one that paths lists. It fails if the file would take the total
// that has been read over maxThemeBytes.
func (s *source) read(path string) ([]byte, error) {
	file, err := s.files[path]()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, s.bytesLeft+1))
	if int64(len(data)) > s.bytesLeft {
		return nil, fmt.Errorf("it takes the theme over %d MB", maxThemeBytes>>20)
	}
	s.bytesLeft -= int64(len(data))
	return data, fsutil.UnwrapPath(err)
}

// stripWrapperDirs moves the top of the theme into any directories that wrap the whole theme, which zipping and
// unzipping often add. The id is the theme's.
func (s *source) stripWrapperDirs(id string) {
	for {
		wrapper, inner, ok := filesInWrapperDir(s.files)
		if !ok || isArtDir(normaliseName(wrapper), id, inner) {
			return
		}
		s.files = inner
	}
}

// isArtDir reports whether the only directory of a theme is an art folder. A directory that merely has the name of one
// is a wrapper if it holds what belongs at the top of a theme. A picture such as goblin.png can belong in either
// place, and then the directory is a wrapper if it is named after the theme.
func isArtDir(dir, themeID string, files map[string]openFunc) bool {
	if !slices.Contains(artDirs, dir) {
		return false
	}
	for path := range files {
		f := classify(path)
		topDir, _, _ := strings.Cut(f.dir, "/")
		isTopPicture := f.kind == pictureFile && f.dir == "" && slices.Contains(allPictureNames, f.name)
		isSprite := slices.Contains(spriteNamesIn(dir), f.name) && !isSameID(dir, themeID)
		if f.isManifest() || f.isMusic() || topDir == soundDir || topDir == dir || (isTopPicture && !isSprite) {
			return false
		}
	}
	return true
}

// filesInWrapperDir returns the one directory that holds all the files, and the files relative to it, or false if there
// is no such directory. Files beside it are left out if they cannot be part of a theme, like a README or a preview.
// The sounds directory is never a wrapper, and neither is the directory of the music files.
func filesInWrapperDir(files map[string]openFunc) (wrapper string, inner map[string]openFunc, ok bool) {
	inner = map[string]openFunc{}
	for path, open := range files {
		topDir, rest, isNested := strings.Cut(path, "/")
		if !isNested {
			if f := classify(path); f.kind != otherFile && !f.isPreview() {
				return "", nil, false
			}
			continue
		}
		if normaliseName(topDir) == soundDir || classify(path).isMusic() || (wrapper != "" && topDir != wrapper) {
			return "", nil, false
		}
		wrapper = topDir
		inner[rest] = open
	}
	return wrapper, inner, wrapper != ""
}
