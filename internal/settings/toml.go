package settings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"spellcast/internal/sys/fsutil"
)

// Format is the version of the file's format that [Marshal] writes.
const Format = 1

// maxValueLines is the most lines over which a value in a damaged file may be spread.
const maxValueLines = 100

var (
	assignmentStart = regexp.MustCompile(`(?m)^[ \t]*["']?[\w.-]+["']?[ \t]*=`)
	tableHeading    = regexp.MustCompile(`(?m)^[ \t]*\[\[?[\w. -]+\]\]?[ \t]*(#.*)?$`)
)

// A document is the whole contents of settings.toml.
type document struct {
	Format int `toml:"format"`
	Settings
}

// Marshal returns the settings as the text of a TOML file.
func Marshal(s Settings) ([]byte, error) { return toml.Marshal(document{Format: Format, Settings: s}) }

// Parse parses the text of a settings file, and returns its settings and the version of its format, or 0 for none.
// Missing keys keep their defaults, and unknown keys are ignored. If something is wrong, Parse returns the first error
// together with every value that is valid by itself.
func Parse(data []byte) (s Settings, version int, err error) {
	doc, err := document{Settings: Defaults()}.with(data)
	if err != nil {
		doc = salvage(fsutil.DecodeText(data))
	}
	return doc.Settings, doc.Format, err
}

// with returns a copy of the document that has the values in some TOML, or an error if any of them is invalid.
func (d document) with(data []byte) (document, error) {
	// The decoder may write into existing slices, so the copy needs its own.
	d.Recent = slices.Clone(d.Recent)
	d.OtherLevels = slices.Clone(d.OtherLevels)
	d.Lessons = slices.Clone(d.Lessons)
	if err := fsutil.DecodeTOML(data, &d, false); err != nil {
		return document{}, err
	}
	if err := d.normalise(); err != nil {
		return document{}, err
	}
	return d, nil
}

// salvage returns the defaults, changed by each assignment in a damaged file that is valid by itself. The keys that
// follow the heading of a table belong to that table, and so are not settings.
func salvage(text string) document {
	if heading := tableHeading.FindStringIndex(text); heading != nil {
		text = text[:heading[0]]
	}
	doc := document{Settings: Defaults()}
	starts := assignmentStart.FindAllStringIndex(text, -1)
	for i, start := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		doc = doc.withAssignment(text[start[0]:end])
	}
	return doc
}

// withAssignment applies the assignment with which the text begins, if it is valid. Its value may span several lines,
// and may be followed by lines that are not TOML.
func (d document) withAssignment(text string) document {
	lines := strings.SplitAfter(text, "\n")
	for count := 1; count <= min(len(lines), maxValueLines); count++ {
		if changed, err := d.with([]byte(strings.Join(lines[:count], ""))); err == nil {
			return changed
		}
	}
	return d
}
