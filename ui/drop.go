package ui

import (
	"errors"
	"io/fs"
	"path"

	"github.com/hajimehoshi/ebiten/v2"
)

// droppedPaths returns the real paths of the files and directories that were dropped on the window, looking in
// dir of Ebitengine's file system of the drop. When items come from several places, Ebitengine puts them inside
// virtual parent directories, which are searched and not returned.
func droppedPaths(drop fs.FS, dir string) []string {
	var paths []string
	entries, err := fs.ReadDir(drop, dir)
	for _, entry := range entries {
		if entry == nil { // After an error, Ebitengine leaves the rest of the list nil.
			break
		}
		name := path.Join(dir, entry.Name())
		if entry.IsDir() && isVirtualDir(drop, name) {
			paths = append(paths, droppedPaths(drop, name)...)
		} else if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	// An item that is not a file, such as a link from a browser, is returned too, so that the player gets an error.
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		paths = append(paths, missing.Path)
	}
	return paths
}

// isVirtualDir reports whether Ebitengine made a directory up. Such a directory has no real path once it is open.
func isVirtualDir(drop fs.FS, name string) bool {
	dir, err := drop.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = dir.Close() }()
	_, hasPath := dir.(ebiten.AbsPather)
	return !hasPath
}
