package themes

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"spellcast/internal/sys/safetext"
)

// maxLayers limits the length of a chain of inheritance, not counting a default theme that is inherited implicitly.
const maxLayers = 8

// A notFoundError reports that no theme has the name that was asked for.
type notFoundError struct {
	suggestion string // the ID of a theme with a similar name, or ""
}

func (e notFoundError) Error() string {
	if e.suggestion == "" {
		return "there is no such theme, folder or .zip"
	}
	return "there is no such theme; did you mean " + safetext.Line(e.suggestion) + "?"
}

// Load loads a theme, given its ID or the path of its directory or zip file. Any part of the theme that is broken is
// inherited from its parent instead, and is listed in [Theme.Problems]. An error means that no part can be used.
func (s Shelf) Load(name string) (*Theme, error) {
	t, err := s.load(name)
	if err != nil {
		return nil, fmt.Errorf("the theme %.80q cannot be used: %w", name, err)
	}
	return t, nil
}

// load is Load without the theme's name in the error. It opens the whole chain of inheritance before it decodes any
// picture or sound, so that a theme is refused quickly.
func (s Shelf) load(name string) (*Theme, error) {
	own, err := s.open(name, "")
	if err != nil {
		return nil, err
	}
	layers := []*layer{own}
	defer func() {
		for _, l := range layers {
			l.close()
		}
	}()
	for !layers[len(layers)-1].isDefault() {
		parent, err := s.openParent(layers)
		if err != nil {
			return nil, err
		}
		layers = append(layers, parent)
	}
	loadArt(layers)
	for _, l := range layers {
		l.loadMedia()
	}
	return compose(name, layers), nil
}

// open finds the named theme and opens its layer. A built-in theme takes precedence over any other. The childPath is
// the path of the theme that inherits from this one, or is empty.
func (s Shelf) open(name, childPath string) (*layer, error) {
	if id, ok := builtInID(name); ok {
		return openLayer(id, "", builtInSource(id))
	}
	path := s.find(name, childPath)
	if path == "" {
		return nil, notFoundError{suggestion: suggestName(normaliseName(name), s.IDs())}
	}
	path, _ = filepath.Abs(path) // this fails only without a working directory, and then so does openSource
	src, err := openSource(path)
	if err != nil {
		return nil, err
	}
	return openLayer(idOfPath(path), path, src)
}

// find returns the path of the named theme, or "". It looks beside the child theme, if there is one, and then on the
// shelf. Finally, and only if there is no child, it tries the name as a path.
func (s Shelf) find(name, childPath string) string {
	if childPath != "" {
		if path := Shelf(filepath.Dir(childPath)).pathOf(name); path != "" {
			return path
		}
	}
	if !isPath(name) {
		if path := s.pathOf(name); path != "" {
			return path
		}
	}
	if childPath == "" {
		if _, err := os.Stat(name); err == nil {
			return name
		}
	}
	return ""
}

// openParent opens the parent of the last layer. If that layer names no parent, the parent is the default theme. If it
// names a parent that cannot be used, openParent records a problem and also returns the default theme. It returns an
// error if the chain of inheritance is a loop or is too long.
func (s Shelf) openParent(layers []*layer) (*layer, error) {
	child := layers[len(layers)-1]
	if child.parent == "" {
		return s.open(defaultID, "")
	}
	if isPath(child.parent) {
		what := fmt.Sprintf("inherits = %.60q is a path, which leaves the theme", child.parent)
		child.addFault(manifestName, what, "Give the name of a theme.")
		return s.open(defaultID, "")
	}
	if err := checkInheritance(layers, child.parent); err != nil {
		return nil, err
	}
	parent, err := s.open(child.parent, child.path)
	if err != nil {
		child.reportUnusableParent(err)
		return s.open(defaultID, "")
	}
	return parent, nil
}

// checkInheritance returns an error if adding the named parent to the layers would make a loop or too long a chain.
func checkInheritance(layers []*layer, parent string) error {
	var ids []string
	for _, l := range layers {
		ids = append(ids, l.id)
	}
	if !isBuiltInName(parent) && containsID(ids, idOfPath(parent)) {
		return errors.New("it inherits in a loop: " + safetext.Line(strings.Join(append(ids, parent), " → ")))
	}
	if len(layers) == maxLayers {
		return fmt.Errorf("it inherits through more than %d themes", maxLayers)
	}
	return nil
}

// reportUnusableParent records the error from opening the layer's parent as a problem in the layer's manifest.
func (l *layer) reportUnusableParent(err error) {
	what := err.Error()
	remedy := "Mend that theme, or inherit from another."
	if notFound, ok := errors.AsType[notFoundError](err); ok {
		what = "there is no such theme"
		remedy = "Install it, or inherit from another."
		if notFound.suggestion != "" {
			remedy = didYouMean(notFound.suggestion)
		}
	}
	l.addFault(manifestName, fmt.Sprintf("inherits = %.60q: %s", l.parent, what), remedy)
}
