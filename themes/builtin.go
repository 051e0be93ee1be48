package themes

import (
	"io"
	"io/fs"
	"path"
	"slices"

	"spellcast/assets"
)

// defaultID is the ID of the built-in theme from which every other theme ultimately inherits.
const defaultID = "default"

var builtInIDs = []string{defaultID, "parchment", "contrast"}

// builtInAliases maps the display names of built-in themes, normalised, to their IDs, where the two differ.
var builtInAliases = map[string]string{"midnight": defaultID, "high-contrast": "contrast"}

// builtInID returns the ID of the built-in theme that has the given ID or display name, if there is one.
func builtInID(name string) (id string, ok bool) {
	id = normaliseName(name)
	if aliased, isAlias := builtInAliases[id]; isAlias {
		id = aliased
	}
	return id, slices.Contains(builtInIDs, id)
}

func isBuiltInName(name string) bool {
	_, ok := builtInID(name)
	return ok
}

// builtInSource returns the embedded files of a built-in theme.
func builtInSource(id string) *source {
	s := newSource()
	dir := path.Join("themes", id)
	entries, _ := fs.ReadDir(assets.Themes, dir) // reading embedded files cannot fail
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		name := entry.Name()
		s.files[name] = func() (io.ReadCloser, error) { return assets.Themes.Open(path.Join(dir, name)) }
	}
	return s
}

// readDefaultFile returns the content of one of the default theme's files.
func readDefaultFile(name string) []byte {
	data, _ := builtInSource(defaultID).read(name) // reading embedded files cannot fail
	return data
}
