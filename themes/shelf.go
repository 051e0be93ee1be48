package themes

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/internal/sys/safetext"
)

// A Shelf is the folder of a player's own themes. It need not exist.
type Shelf string

// ShelfIn returns the shelf in the folder that holds the game's files.
func ShelfIn(home string) Shelf { return Shelf(filepath.Join(home, "themes")) }

// IDs lists the built-in themes, and then those on the shelf.
func (s Shelf) IDs() []string {
	ids := slices.Clone(builtIn)
	for _, name := range s.entries() {
		if !slices.ContainsFunc(ids, sameID(idOf(name))) {
			ids = append(ids, idOf(name))
		}
	}
	return ids
}

func (s Shelf) entries() (names []string) {
	entries, _ := os.ReadDir(string(s)) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		if !litter(entry.Name()) && (!entry.Type().IsRegular() || idOf(entry.Name()) != entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// idOf returns the name of a folder, or of a zip less its ending.
func idOf(where string) string {
	name := filepath.Base(where)
	if strings.EqualFold(filepath.Ext(name), ".zip") {
		return name[:len(name)-len(".zip")]
	}
	return name
}

func sameID(id string) func(string) bool {
	return func(other string) bool { return safetext.SameName(plainName(id), plainName(other)) }
}

// locate returns where the theme with that ID is, or "".
func (s Shelf) locate(id string) string {
	for _, name := range s.entries() {
		if sameID(idOf(id))(idOf(name)) {
			return filepath.Join(string(s), name)
		}
	}
	return ""
}

// shownAs gives the IDs of the built-in themes whose names differ from them.
var shownAs = map[string]string{"midnight": defaultID, "high-contrast": "contrast"}

func builtInID(name string) (id string, ok bool) {
	id = cmp.Or(shownAs[plainName(name)], plainName(name))
	return id, slices.Contains(builtIn, id)
}

func isPath(name string) bool { return strings.ContainsAny(name, `/\`) || name == "." || name == ".." }

// Load loads a theme by its ID, or from the path of a folder or a zip. Whatever in it is broken
// is taken from its parent, and listed in its Problems. An error means that none of it can be used.
func (s Shelf) Load(name string) (*Theme, error) {
	t, err := s.load(name)
	if err != nil {
		return nil, fmt.Errorf("the theme %.80q cannot be used: %w", name, err)
	}
	return t, nil
}

// load follows the whole line of parents before it decodes anything, so that a refusal is quick.
func (s Shelf) load(name string) (*Theme, error) {
	var layers []*layer
	l, err := s.find(name, "")
	for ; err == nil; l, err = s.parentOf(layers) {
		defer l.close()
		if layers = append(layers, l); l.where == "" && l.id == defaultID {
			for _, l := range layers {
				l.decode()
			}
			return compose(name, layers), nil
		}
	}
	return nil, err
}

type missingError struct{ meant string }

func (e missingError) Error() string {
	if e.meant == "" {
		return "there is no such theme, folder or .zip"
	}
	return "there is no such theme; did you mean " + safetext.Line(e.meant) + "?"
}

// find looks among the built-in themes, then beside a child, then on the shelf. Only a theme with no child may be a path.
func (s Shelf) find(name, child string) (*layer, error) {
	if id, ok := builtInID(name); ok {
		return openLayer(id, "", builtInSource(id))
	}
	var where string
	if child != "" {
		where = Shelf(filepath.Dir(child)).locate(name)
	}
	if where == "" && !isPath(name) {
		where = s.locate(name)
	}
	if _, err := os.Stat(name); where == "" && child == "" && err == nil {
		where = name
	}
	if where == "" {
		return nil, missingError{suggest(plainName(name), s.IDs())}
	}
	where, _ = filepath.Abs(where) // which fails only with no working folder, and then so does opening
	src, err := openSource(where)
	if err != nil {
		return nil, err
	}
	return openLayer(idOf(where), where, src)
}

// maxLayers is how long a line of parents may be.
const maxLayers = 8

// parentOf returns the parent of the last layer. In place of one that cannot be used, that is the default.
func (s Shelf) parentOf(layers []*layer) (*layer, error) {
	child := layers[len(layers)-1]
	var chain []string
	for _, l := range layers {
		chain = append(chain, l.id)
	}
	_, isBuiltIn := builtInID(child.parent)
	switch {
	case child.parent == "":
	case isPath(child.parent):
		child.fault(manifest, fmt.Sprintf("inherits = %.60q is a path, which leaves the theme", child.parent), "Give the name of a theme.")
	case !isBuiltIn && slices.ContainsFunc(chain, sameID(idOf(child.parent))):
		return nil, errors.New("it inherits in a loop: " + safetext.Line(strings.Join(append(chain, child.parent), " → ")))
	case len(layers) == maxLayers:
		return nil, fmt.Errorf("it inherits through more than %d themes", maxLayers)
	default:
		parent, err := s.find(child.parent, child.where)
		if err == nil {
			return parent, nil
		}
		what, remedy := err.Error(), "Mend that theme, or inherit from another."
		if missing, ok := errors.AsType[missingError](err); ok {
			if what, remedy = "there is no such theme", "Install it, or inherit from another."; missing.meant != "" {
				remedy = didYouMean(missing.meant)
			}
		}
		child.fault(manifest, fmt.Sprintf("inherits = %.60q: %s", child.parent, what), remedy)
	}
	return s.find(defaultID, "")
}
