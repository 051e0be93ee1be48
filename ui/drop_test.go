package ui

import (
	"io/fs"
	"path"
	"slices"
	"testing"
	"testing/fstest"
)

// A fakeDrop behaves as Ebitengine's does: every entry has a path, but of open folders only those that were dropped.
type fakeDrop struct {
	fstest.MapFS
	dropped []string
}

type placedEntry struct {
	fs.DirEntry
	path string
}

func (e placedEntry) AbsPath() string { return e.path }

type placedFile struct{ fs.File }

func (placedFile) AbsPath() string { return "" }

func (d fakeDrop) Open(name string) (fs.File, error) {
	file, err := d.MapFS.Open(name)
	if slices.Contains(d.dropped, name) {
		file = placedFile{file}
	}
	return file, err
}

func (d fakeDrop) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := d.MapFS.ReadDir(name)
	for i, entry := range entries {
		entries[i] = placedEntry{entry, path.Join("/", name, entry.Name())}
	}
	if name == "." {
		entries, err = append(entries, nil), &fs.PathError{Path: "/gone", Err: fs.ErrNotExist}
	}
	return entries, err
}

func TestADropFromSeveralFoldersIsWhatWasDropped(t *testing.T) {
	drop := fakeDrop{fstest.MapFS{"art/moss/snap.png": {}, "downloads/new/red.zip": {}}, []string{"art/moss", "downloads/new/red.zip"}}
	if got := droppedPaths(drop, "."); !slices.Equal(got, []string{"/art/moss", "/downloads/new/red.zip", "/gone"}) {
		t.Error(got)
	}
}
