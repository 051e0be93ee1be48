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

	"github.com/go-text/typesetting/font"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/unicode/norm"

	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

const (
	manifest = "theme.toml"
	format   = 1
	// maxWords is the most characters of a name or an author that are kept.
	maxWords    = 60
	maxManifest = 64 << 10

	pixelArt, letterBadge, colouredTile = "pixel-art", "letter-badge", "coloured-tile"
	colourTable                         = "colours"
)

var (
	fontKeys   = [...]string{"font", "bold-font", "heading-font"}
	switchKeys = []string{pixelArt, letterBadge, colouredTile}
	topKeys    = slices.Concat([]string{"format", "name", "author", "inherits", colourTable}, fontKeys[:], switchKeys)
)

// A setting is one key of the manifest, in any table, with its value as text.
type setting struct {
	table, key, value string
	kind              unstable.Kind
	line              int
}

// settingsOf reads each key apart, so that one bad value costs no other.
func settingsOf(data []byte) (settings []setting, err error) {
	if len(data) > maxManifest {
		return nil, fmt.Errorf("it is over %d KiB", maxManifest>>10)
	}
	if err := fsutil.DecodeTOML(data, &struct{}{}, false); err != nil {
		return nil, err
	}
	var parser unstable.Parser
	keysOf := func(node *unstable.Node) (keys []string, line int) {
		for parts := node.Key(); parts.Next(); {
			keys, line = append(keys, plainName(string(parts.Node().Data))), parser.Shape(parts.Node().Raw).Start.Line
		}
		return keys, line
	}
	var add func(table []string, pair *unstable.Node)
	add = func(table []string, pair *unstable.Node) {
		keys, line := keysOf(pair)
		if keys = slices.Concat(table, keys); pair.Value().Kind != unstable.InlineTable {
			last := len(keys) - 1
			settings = append(settings, setting{strings.Join(keys[:last], "."), keys[last], string(pair.Value().Data), pair.Value().Kind, line})
			return
		}
		for inner := pair.Value().Children(); inner.Next(); {
			add(keys, inner.Node())
		}
	}
	var table []string
	for parser.Reset([]byte(fsutil.DecodeText(data))); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			add(table, node)
		} else {
			table, _ = keysOf(node)
		}
	}
	return settings, parser.Error()
}

// readManifest returns an error only for a theme from a later version.
func (l *layer) readManifest(s *source, file string) error {
	l.used[file] = true
	data, err := s.read(file)
	var settings []setting
	if err == nil {
		settings, err = settingsOf(data)
	}
	if err != nil {
		l.fault(file, err.Error(), `Write each line as key = "value", in straight quotes, and each key only once.`)
	}
	for _, set := range settings {
		if version, _ := strconv.Atoi(set.value); set.key == "format" && version > format {
			return fmt.Errorf("it is of format %d, from a newer Spellcast; this one reads format %d", version, format)
		}
	}
	for _, set := range settings {
		if what, remedy := l.apply(s, set); what != "" {
			l.fault(file, fmt.Sprintf("line %d: %s", set.line, what), remedy)
		}
	}
	return nil
}

// apply takes a setting, or says what is wrong with it. One under the wrong heading is taken too, since no two keys are alike.
func (l *layer) apply(s *source, set setting) (what, remedy string) {
	var colourKeys []string
	for _, swatch := range new(Palette).swatches() {
		colourKeys = append(colourKeys, swatch.key)
	}
	switch isText := set.kind == unstable.String; {
	case set.table != "" && set.table != colourTable:
		return fmt.Sprintf("there is no table [%s]", set.table), didYouMean("[" + colourTable + "]")
	case slices.Contains(colourKeys, set.key):
		c, err := parseColour(set.value)
		if err != nil {
			return fmt.Sprintf("%s = %.30q %v", set.key, set.value, err), `Write it as "#f2c14e" or "#fc4".`
		}
		l.colours[set.key] = c
	case slices.Contains(switchKeys, set.key):
		on, err := strconv.ParseBool(strings.ToLower(set.value))
		if err != nil {
			return fmt.Sprintf("%s is %.30q", set.key, set.value), "Write true or false."
		}
		l.switches[set.key] = on
	case !slices.Contains(topKeys, set.key) || set.key == colourTable:
		if meant := suggest(set.key, slices.Concat(topKeys, colourKeys)); meant != "" && meant != set.key {
			return fmt.Sprintf("there is no key %.40q", set.key), didYouMean(meant)
		}
		return fmt.Sprintf("there is no key %.40q", set.key), "docs/themes.md lists every key."
	case set.key == "format":
		if set.value != strconv.Itoa(format) {
			return fmt.Sprintf("there is no format %.30q", set.value), "Write format = 1."
		}
	case !isText:
		return set.key + " is not text", "Put it in quotes."
	case strings.TrimSpace(set.value) == "":
	case set.key == "name":
		l.name = label(set.value)
	case set.key == "author":
		l.author = label(set.value)
	case set.key == "inherits":
		l.parent = strings.TrimSpace(set.value)
	default:
		if err := l.readFont(s, set); err != nil {
			return fmt.Sprintf("the font %.60q %v", set.value, err), "Put a .ttf or .otf file in the theme, and give its name."
		}
	}
	return "", ""
}

// label tidies a name or an author. Accents are joined to their letters, since few fonts have them apart, as macOS writes them.
func label(text string) string { return safetext.Truncate(norm.NFC.String(text), maxWords) }

func (l *layer) readFont(s *source, set setting) (err error) {
	name := path.Clean(strings.ReplaceAll(set.value, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return errors.New("leaves the theme")
	}
	names := s.names()
	i := slices.IndexFunc(names, func(file string) bool { return safetext.SameName(file, name) })
	if i < 0 {
		return errors.New("is not in the theme")
	}
	l.used[names[i]] = true
	data, err := s.read(names[i])
	if err == nil {
		_, err = font.ParseTTF(bytes.NewReader(data))
	}
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	l.fonts[set.key] = data
	return nil
}
