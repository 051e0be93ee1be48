package ui

import (
	"io/fs"
	"path"
	"slices"
	"testing"
	"testing/fstest"
)

// A fakeDrop behaves as Ebitengine's file system of dropped items does. Every directory entry has a real path,
// but an open directory has one only if it was itself dropped.
type fakeDrop struct {
	fstest.MapFS
	dropped []string
}

type entryWithPath struct {
	fs.DirEntry
	path string
}

func (e entryWithPath) AbsPath() string { return e.path }

type fileWithPath struct{ fs.File }

func (fileWithPath) AbsPath() string { return "" }

func (d fakeDrop) Open(name string) (fs.File, error) {
	file, err := d.MapFS.Open(name)
	if slices.Contains(d.dropped, name) {
		file = fileWithPath{file}
	}
	return file, err
}

func (d fakeDrop) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := d.MapFS.ReadDir(name)
	for i, entry := range entries {
		entries[i] = entryWithPath{entry, path.Join("/", name, entry.Name())}
	}
	if name == "." {
		entries = append(entries, nil)
		err = &fs.PathError{Path: "/gone", Err: fs.ErrNotExist}
	}
	return entries, err
}

func TestADropFromSeveralFoldersIsWhatWasDropped(t *testing.T) {
	drop := fakeDrop{
		MapFS:   fstest.MapFS{"art/moss/snap.png": {}, "downloads/new/red.zip": {}},
		dropped: []string{"art/moss", "downloads/new/red.zip"},
	}
	if got := droppedPaths(drop, "."); !slices.Equal(got, []string{"/art/moss", "/downloads/new/red.zip", "/gone"}) {
		t.Error(got)
	}
}
