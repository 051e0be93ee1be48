package settings

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"spellcast/internal/sys/fsutil"
)

// Format is the version of the file's format that [Marshal] writes.
const Format = 1

// A document is the whole contents of settings.toml.
type document struct {
	Format int `toml:"format"`
	Settings
}

// Marshal returns the settings as the text of a TOML file.
func Marshal(s Settings) ([]byte, error) { return toml.Marshal(document{Format: Format, Settings: s}) }

// Parse parses the text of a settings file. Missing keys keep their defaults, and unknown keys are ignored.
// If there is an error, Parse returns the default settings with it. The file's format version is returned even then,
// provided that it was read before the error; otherwise it is 0.
func Parse(data []byte) (s Settings, version int, err error) {
	doc := document{Settings: Defaults()}
	if err := fsutil.DecodeTOML(data, &doc, false); err != nil {
		return Defaults(), doc.Format, err
	}
	if err := doc.normalise(); err != nil {
		return Defaults(), doc.Format, err
	}
	return doc.Settings, doc.Format, nil
}

// Salvage recovers what it can from a damaged settings file. Starting from the defaults, it applies each line that
// is valid as a TOML document by itself and has a valid value.
func Salvage(data []byte) Settings {
	salvaged := Defaults()
	for line := range strings.Lines(fsutil.DecodeText(data)) {
		// The decoder may write into existing slices, so the trial needs its own.
		trial := salvaged
		trial.Recent = slices.Clone(salvaged.Recent)
		trial.Lessons = slices.Clone(salvaged.Lessons)
		if err := fsutil.DecodeTOML([]byte(line), &trial, false); err != nil {
			continue
		}
		if err := trial.normalise(); err != nil {
			continue
		}
		salvaged = trial
	}
	return salvaged
}
