package themes

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"spellcast/internal/media/art"
)

// These limit the numbers in the TOML files of the art folders. Lengths are in canvas units.
const (
	minCanvasSide = 16
	maxCanvasSide = 2048
	maxCoordinate = 4096
)

// A settingError is a mistake in a TOML file, with its remedy.
type settingError struct {
	line         int // 0 if the mistake is not on any one line
	what, remedy string
}

func (e settingError) Error() string {
	if e.line == 0 {
		return e.what
	}
	return fmt.Sprintf("line %d: %s", e.line, e.what)
}

// unknownName returns the error for a name on the setting's line that is not one of validNames. The noun says what
// kind of thing was named.
func (s setting) unknownName(noun, name string, validNames []string) settingError {
	remedy := "docs/themes.md explains this file."
	if suggestion := suggestName(name, validNames); suggestion != "" && suggestion != name {
		remedy = didYouMean(suggestion)
	}
	return settingError{line: s.line, what: fmt.Sprintf("there is no %s %.40q", noun, name), remedy: remedy}
}

// badValue returns the error for a setting whose value is not what is wanted, which is a noun phrase.
func (s setting) badValue(wanted, example string) settingError {
	return settingError{
		line:   s.line,
		what:   fmt.Sprintf("%.80s is not %s", strings.Join(s.path(), "."), wanted),
		remedy: fmt.Sprintf("Write it as in %.40s = %s.", s.key, example),
	}
}

// name returns the value as a normalised name.
func (s setting) name() (string, error) {
	if !s.isString {
		return "", s.badValue("a name in quotes", `"name"`)
	}
	return normaliseName(s.value), nil
}

// pictureName returns the value as the name of a picture. The value may have the extension of the picture's file.
func (s setting) pictureName() (string, error) {
	name, err := s.name()
	name, _ = cutKnownExtension(name)
	return name, err
}

// names returns the value as a list of normalised names.
func (s setting) names() ([]string, error) {
	if s.items == nil {
		return nil, s.badValue("a list of names", `["one", "two"]`)
	}
	var names []string
	for _, item := range s.items {
		names = append(names, normaliseName(item))
	}
	return names, nil
}

// number returns the value as a number from low to high.
func (s setting) number(low, high float64) (float64, error) {
	number := parseNumber(s.value)
	if !isBetween(number, low, high) {
		return 0, s.badValue(fmt.Sprintf("a number from %g to %g", low, high), "1")
	}
	return number, nil
}

// point returns the value as a position or a displacement.
func (s setting) point() (art.Point, error) { return s.pair(-maxCoordinate, maxCoordinate) }

// canvasSize returns the value as the width and the height of a canvas.
func (s setting) canvasSize() (art.Point, error) { return s.pair(minCanvasSide, maxCanvasSide) }

// pair returns the value as two numbers from low to high.
func (s setting) pair(low, high float64) (art.Point, error) {
	if len(s.items) == 2 {
		p := art.Point{X: parseNumber(s.items[0]), Y: parseNumber(s.items[1])}
		if isBetween(p.X, low, high) && isBetween(p.Y, low, high) {
			return p, nil
		}
	}
	return art.Point{}, s.badValue(fmt.Sprintf("two numbers from %g to %g", low, high), "[400, 300]")
}

// parseNumber returns the value of a decimal number in TOML, or else NaN.
func parseNumber(text string) float64 {
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil {
		return math.NaN()
	}
	return number
}

// isBetween reports whether a number is from low to high, which NaN never is.
func isBetween(number, low, high float64) bool { return number >= low && number <= high }

// requireKeys returns an error if the settings lack one of the keys. The subject names what the settings describe, and
// the line is where they begin.
func requireKeys(subject string, line int, settings []setting, keys ...string) error {
	for _, key := range keys {
		if !slices.ContainsFunc(settings, func(s setting) bool { return s.key == key }) {
			what := fmt.Sprintf("%.60s has no %s", subject, key)
			return settingError{line: line, what: what, remedy: "Add it; docs/themes.md has an example."}
		}
	}
	return nil
}
