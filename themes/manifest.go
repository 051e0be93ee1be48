package themes

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"golang.org/x/text/unicode/norm"

	"spellcast/internal/sys/safetext"
)

// The manifest is the optional file that holds a theme's settings.
const (
	manifestStem = "theme"
	manifestName = manifestStem + ".toml"
	// manifestFormat is the only value of the "format" key that this version of the game reads.
	manifestFormat = 1
	// maxDisplayTextLength is how many characters of a theme's name or author are kept.
	maxDisplayTextLength = 60
)

// These are keys of the manifest.
const (
	formatKey       = "format"
	nameKey         = "name"
	authorKey       = "author"
	inheritsKey     = "inherits"
	pixelArtKey     = "pixel-art"
	letterBadgeKey  = "letter-badge"
	colouredTileKey = "coloured-tile"
	figuresKey      = "figures"
	coloursTable    = "colours"
)

// syntaxRemedy is the advice for a TOML file that cannot be parsed.
const syntaxRemedy = `Write each line as key = "value", in straight quotes, and each key only once.`

var (
	// fontKeys is in the same order as Theme.Fonts.
	fontKeys     = []string{"font", "bold-font", "heading-font"}
	flagKeys     = []string{pixelArtKey, letterBadgeKey, colouredTileKey}
	topLevelKeys = slices.Concat(
		[]string{formatKey, nameKey, authorKey, inheritsKey, figuresKey, coloursTable}, fontKeys, flagKeys)
)

// A manifestReader applies the settings of a manifest to a layer, and records a problem for each setting that is wrong.
type manifestReader struct {
	layer *layer
	file  string // the path of the manifest within the theme
}

// readManifest reads the manifest at the given path into a layer. It returns an error only if the theme is of a newer
// format. Anything else that is wrong is recorded in the layer's problems.
func readManifest(l *layer, file string) error {
	l.usedFiles[file] = true
	r := manifestReader{layer: l, file: file}
	settings, err := r.readSettings()
	if err != nil {
		l.addFault(file, err.Error(), syntaxRemedy)
	}
	if err := checkNotNewer(settings); err != nil {
		return err
	}
	for _, s := range settings {
		r.apply(s)
	}
	return nil
}

func (r manifestReader) readSettings() ([]setting, error) {
	data, err := r.layer.source.read(r.file)
	if err != nil {
		return nil, err
	}
	return parseSettings(data)
}

// checkNotNewer returns an error if the settings declare a format from a later version of the game.
func checkNotNewer(settings []setting) error {
	for _, s := range settings {
		if format, _ := strconv.Atoi(s.value); s.key == formatKey && format > manifestFormat {
			return fmt.Errorf("it is of format %d, from a newer Spellcast; this one reads format %d",
				format, manifestFormat)
		}
	}
	return nil
}

func (r manifestReader) reject(s setting, what, remedy string) {
	r.layer.addFault(r.file, fmt.Sprintf("line %d: %s", s.line, what), remedy)
}

// apply stores one setting in the layer. All keys are distinct, so it accepts any key both at the top level and in the
// colours table.
func (r manifestReader) apply(s setting) {
	switch {
	case s.table != "" && s.table != coloursTable:
		r.reject(s, fmt.Sprintf("there is no table [%s]", s.table), didYouMean("["+coloursTable+"]"))
	case slices.Contains(colourKeys(), s.key):
		r.applyColour(s)
	case slices.Contains(flagKeys, s.key):
		r.applyFlag(s)
	case s.key == figuresKey:
		r.applyFigures(s)
	case s.key == formatKey:
		if s.value != strconv.Itoa(manifestFormat) {
			r.reject(s, fmt.Sprintf("there is no format %.30q", s.value), "Write format = 1.")
		}
	case s.key == nameKey, s.key == authorKey, s.key == inheritsKey, slices.Contains(fontKeys, s.key):
		r.applyText(s)
	default:
		r.rejectUnknownKey(s)
	}
}

func (r manifestReader) rejectUnknownKey(s setting) {
	remedy := "docs/themes.md lists every key."
	suggestion := suggestName(s.key, slices.Concat(topLevelKeys, colourKeys()))
	if suggestion != "" && suggestion != s.key {
		remedy = didYouMean(suggestion)
	}
	r.reject(s, fmt.Sprintf("there is no key %.40q", s.key), remedy)
}

// applyColour stores one colour of the palette.
func (r manifestReader) applyColour(s setting) {
	const remedy = `Write it as "#f2c14e" or "#fc4".`
	c, ok := parseColour(s.value)
	switch {
	case !ok:
		r.reject(s, fmt.Sprintf("%s = %.30q is not a colour", s.key, s.value), remedy)
	case c.A != 0xff: // the window is repainted in parts, which works only with opaque colours
		r.reject(s, fmt.Sprintf("%s = %.30q is see-through, which no colour may be", s.key, s.value), remedy)
	default:
		r.layer.colours[s.key] = c
	}
}

func (r manifestReader) applyFlag(s setting) {
	isOn, err := strconv.ParseBool(strings.ToLower(s.value))
	if err != nil {
		r.reject(s, fmt.Sprintf("%s is %.30q", s.key, s.value), "Write true or false.")
		return
	}
	r.layer.flags[s.key] = isOn
}

// applyFigures stores the list of figures. Whether they exist is checked once the pictures are loaded.
func (r manifestReader) applyFigures(s setting) {
	names, err := s.names()
	if err != nil {
		r.reject(s, "figures is not a list", `Write it as in figures = ["witch", "jester"].`)
		return
	}
	if seats := len(wizardNames); len(names) > seats {
		r.reject(s, fmt.Sprintf("figures has %d names, but there are %d seats", len(names), seats), "Remove some.")
		return
	}
	r.layer.figures = names
}

// applyText stores a setting whose value is a string: the name, the author, the parent or a font. It ignores a blank.
func (r manifestReader) applyText(s setting) {
	if !s.isString {
		r.reject(s, s.key+" is not text", "Put it in quotes.")
		return
	}
	if strings.TrimSpace(s.value) == "" {
		return
	}
	switch s.key {
	case nameKey:
		r.layer.name = displayText(s.value)
	case authorKey:
		r.layer.author = displayText(s.value)
	case inheritsKey:
		r.layer.parent = strings.TrimSpace(s.value)
	default:
		data, err := r.readFont(s.value)
		if err != nil {
			r.reject(s, err.Error(), fontRemedy(err))
			return
		}
		r.layer.fonts[s.key] = data
	}
}

// errLegacyNames is the reason why a font that may be in a zip file cannot be found there.
var errLegacyNames = errors.New("the zip does not store its file names in Unicode")

// fontRemedy returns the advice for an error from readFont.
func fontRemedy(err error) string {
	if errors.Is(err, errLegacyNames) {
		return "Unzip the theme and use its folder, or name the font with the letters A to Z."
	}
	return "Put a .ttf or .otf file in the theme, and give its name."
}

// readFont returns the content of the font file that a setting names, and checks that the font can be parsed. The name
// may differ from the file's path in case, and may use backslashes.
func (r manifestReader) readFont(name string) ([]byte, error) {
	wanted := fontPath(name)
	if !fs.ValidPath(wanted) || strings.Contains(wanted, ":") {
		return nil, fmt.Errorf("the font %.60q leaves the theme", name)
	}
	paths := r.layer.source.paths()
	i := slices.IndexFunc(paths, func(filePath string) bool { return safetext.SameName(filePath, wanted) })
	if i < 0 && r.layer.source.hasLegacyNames && strings.ContainsFunc(wanted, isBeyondASCII) {
		return nil, fmt.Errorf("the font %.60q cannot be found, since %w", name, errLegacyNames)
	}
	if i < 0 {
		return nil, fmt.Errorf("the font %.60q is not in the theme", name)
	}
	r.layer.usedFiles[paths[i]] = true
	unreadable := func(err error) error { return fmt.Errorf("the font %.60q cannot be read: %w", name, err) }
	data, err := r.layer.source.read(paths[i])
	if err != nil {
		return nil, unreadable(err)
	}
	if _, err := font.ParseTTF(bytes.NewReader(data)); err != nil {
		return nil, unreadable(err)
	}
	return data, nil
}

// fontPath returns the path within the theme that the value of a font's setting stands for.
func fontPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isBeyondASCII(r rune) bool { return r > unicode.MaxASCII }

// displayText makes a theme's name or author fit to be shown. It composes accents with their letters, because macOS
// stores them separately in file names and few fonts can draw them in that form.
func displayText(text string) string {
	return safetext.Truncate(norm.NFC.String(text), maxDisplayTextLength)
}
