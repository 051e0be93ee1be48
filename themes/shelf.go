package themes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/internal/sys/safetext"
)

// A Shelf is the path of the directory that holds a player's own themes, each as a directory or a zip file. The
// directory need not exist.
type Shelf string

// ShelfIn returns the shelf inside home, the directory that holds all of the game's files.
func ShelfIn(home string) Shelf { return Shelf(filepath.Join(home, "themes")) }

// IDs lists the IDs of the built-in themes, and then those of the themes on the shelf, without duplicates.
func (s Shelf) IDs() []string {
	ids := slices.Clone(builtInIDs)
	for _, name := range s.fileNames() {
		if id := idOfPath(name); !containsID(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// fileNames returns the names of the entries in the shelf's directory that could be themes, which excludes the regular
// files that are not zip files.
func (s Shelf) fileNames() []string {
	entries, _ := os.ReadDir(string(s)) // a directory that cannot be read has no themes
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if !isJunkFile(name) && (!entry.Type().IsRegular() || isZipName(name)) {
			names = append(names, name)
		}
	}
	return names
}

// pathOf returns the path of the theme on the shelf that has the given ID, which may end in ".zip". It returns "" if
// there is no such theme.
func (s Shelf) pathOf(id string) string {
	for _, name := range s.fileNames() {
		if isSameID(idOfPath(id), idOfPath(name)) {
			return filepath.Join(string(s), name)
		}
	}
	return ""
}

// hasID reports whether an ID belongs to a built-in theme or to a theme on the shelf.
func (s Shelf) hasID(id string) bool { return isBuiltInName(id) || s.pathOf(id) != "" }

func isZipName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// idOfPath returns the ID of the theme at a path: the name of its directory, or of its zip file without the extension.
func idOfPath(path string) string {
	name := filepath.Base(path)
	if isZipName(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// isSameID reports whether two IDs are equal apart from the differences that normaliseName and SameName ignore.
func isSameID(a, b string) bool { return safetext.SameName(normaliseName(a), normaliseName(b)) }

func containsID(ids []string, id string) bool {
	return slices.ContainsFunc(ids, func(other string) bool { return isSameID(id, other) })
}

// isPath reports whether a name can only be a path, and not the ID of a theme.
func isPath(name string) bool { return strings.ContainsAny(name, `/\`) || name == "." || name == ".." }
