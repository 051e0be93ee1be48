package themes

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"spellcast/internal/sys/safetext"
)

// New writes a starter, and returns its folder. That is on the shelf, unless the name is a path.
func (s Shelf) New(name string) (where string, err error) {
	switch where = name; {
	case isPath(name):
	case name != safetext.Line(name) || name == "" || litter(name) || !filepath.IsLocal(name) || strings.ContainsAny(name, `<>:"|?*`):
		return "", fmt.Errorf("%.60q cannot be the name of a folder", name)
	case s.taken(name):
		return "", fmt.Errorf("there is a theme named %.60q already", name)
	default:
		where = filepath.Join(string(s), name)
	}
	if err = os.MkdirAll(filepath.Dir(filepath.Clean(where)), 0o750); err == nil {
		err = os.Mkdir(where, 0o750)
	}
	if err != nil {
		return "", err
	}
	errs := []error{os.Mkdir(filepath.Join(where, soundFolder), 0o750), os.WriteFile(filepath.Join(where, manifest), starter(idOf(where)), 0o600)}
	for _, gesture := range gestures {
		errs = append(errs, os.WriteFile(filepath.Join(where, gesture+".svg"), defaultFile(gesture+".svg"), 0o600))
	}
	return where, errors.Join(errs...)
}

// starter is the default's manifest, with all that can be inherited made a comment.
func starter(name string) []byte {
	_, settings, _ := strings.Cut(string(defaultFile(manifest)), "\n\n")
	return slices.Concat(fmt.Appendf(nil, `# Whatever this theme lacks, it inherits. To change a setting, take the # from the start of its line.
format = %d
name = %q
author = ""
inherits = "default"  # or "parchment", "contrast", or a theme of your own

# font = "MyFont.ttf"  # a file in this folder; bold-font and heading-font are set alike
`, format, safetext.Line(name)), regexp.MustCompile(`(?m)^[a-z]`).ReplaceAll([]byte(settings), []byte("# $0")))
}

func defaultFile(name string) []byte {
	data, _ := builtInSource(defaultID).read(name) // it is embedded
	return data
}
