package ui

import (
	"errors"
	"io/fs"
	"path"

	"github.com/hajimehoshi/ebiten/v2"
)

// droppedPaths returns those of the files and folders that were dropped on the window, from one folder of the drop down.
// Things from several places come inside made-up folders that lead to them, which must not be taken for what was dropped.
func droppedPaths(drop fs.FS, folder string) (paths []string) {
	entries, err := fs.ReadDir(drop, folder)
	for _, entry := range entries {
		if entry == nil { // after an error, Ebitengine leaves the rest of the list so
			break
		}
		if name := path.Join(folder, entry.Name()); entry.IsDir() && madeUp(drop, name) {
			paths = append(paths, droppedPaths(drop, name)...)
		} else if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	// What is no file here, such as a link from a browser, must still get an answer.
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		paths = append(paths, missing.Path)
	}
	return paths
}

// madeUp tells such a folder by its having no path once it is open.
func madeUp(drop fs.FS, name string) bool {
	folder, err := drop.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = folder.Close() }()
	_, hasPath := folder.(ebiten.AbsPather)
	return !hasPath
}
