package themes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"spellcast/assets"
	"spellcast/internal/sys/safetext"
)

// templateDir is the directory of a starter theme that holds copies of the default theme's art folders. The game
// ignores it. In their real places, the copies would hide a parent's art and the theme's own single pictures.
const templateDir = "templates"

// New writes a starter theme for an artist to edit, and returns its directory. The directory is created on the shelf,
// unless the name is a path. It must not exist already.
func (s Shelf) New(name string) (dir string, err error) {
	dir = name
	if !isPath(name) {
		if !isValidDirName(name) {
			return "", fmt.Errorf("%.60q cannot be the name of a folder", name)
		}
		if s.hasID(name) {
			return "", fmt.Errorf("there is a theme named %.60q already", name)
		}
		dir = filepath.Join(string(s), name)
	}
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(dir)), 0o750); err != nil {
		return "", err
	}
	if err := os.Mkdir(dir, 0o750); err != nil {
		return "", err
	}
	return dir, writeStarterFiles(dir)
}

// isValidDirName reports whether a name can be that of a theme's directory. It refuses the characters that Windows
// forbids on every system, so that a theme can be shared.
func isValidDirName(name string) bool {
	return name != "" && name == safetext.Line(name) && !isJunkFile(name) &&
		filepath.IsLocal(name) && !strings.ContainsAny(name, `<>:"|?*`)
}

// writeStarterFiles fills a directory with a manifest, an empty sounds directory, the default gesture pictures and
// the templates. It carries on after an error, and returns all the errors joined.
func writeStarterFiles(dir string) error {
	var errs []error
	errs = append(errs, os.Mkdir(filepath.Join(dir, soundDir), 0o750))
	errs = append(errs, os.WriteFile(filepath.Join(dir, manifestName), starterManifest(idOfPath(dir)), 0o600))
	for _, gesture := range gestureNames {
		file := gesture + ".svg"
		errs = append(errs, os.WriteFile(filepath.Join(dir, file), readDefaultFile(file), 0o600))
	}
	for _, artDir := range artDirs {
		files, _ := fs.Sub(assets.Themes, path.Join("themes", defaultID, artDir)) // the path is valid
		errs = append(errs, os.CopyFS(filepath.Join(dir, templateDir, artDir), files))
	}
	return errors.Join(errs...)
}

// starterHeader begins the manifest of a starter theme. Its verbs are for the format and the theme's name.
const starterHeader = "" +
	`# Whatever this theme lacks, it inherits. To change a setting, take the # from the start of its line.
format = %d
name = %q
author = ""
inherits = "default"  # or "parchment", "contrast", or a theme of your own

# font = "MyFont.ttf"  # a file in this folder; bold-font and heading-font are set alike
# figures = ["witch", "jester"]  # the figures of the first seats

# To change a figure, a monster, an effect, a stage or a screen, copy its file out of the templates folder and edit
# it: templates/figures/witch/hat.svg goes to figures/witch/hat.svg. Delete templates before you share the theme.
`

// starterManifest returns the manifest of a starter theme. After its own header it has the default theme's settings,
// each commented out so that it is inherited.
func starterManifest(name string) []byte {
	// The default manifest's first paragraph holds its format, name and author.
	_, settings, _ := strings.Cut(string(readDefaultFile(manifestName)), "\n\n")
	commentedOut := regexp.MustCompile(`(?m)^[a-z]`).ReplaceAllString(settings, "# $0")
	return []byte(fmt.Sprintf(starterHeader, manifestFormat, safetext.Line(name)) + commentedOut)
}
