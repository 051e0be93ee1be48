// Package speech holds what the built-in opponents say, and decides when they say it. Each opponent's lines are in
// assets/opponents/ID/lines.toml, whose format docs/opponents.md describes. A [Director] follows one viewer's events,
// so no line can give away anything that the viewer was not told.
package speech

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/sys/fsutil"
)

// A script holds all the lines of one opponent.
type script struct {
	moments map[moment][]string
	// spells holds the lines for the opponent's own spells, when they have worked.
	spells map[duel.Spell][]string
}

// loadScript returns the lines of the bot with that id. The script is empty for a bot that has no lines.
func loadScript(botID string) script {
	data, err := fs.ReadFile(assets.Solo, path.Join("opponents", botID, "lines.toml"))
	if err != nil {
		return script{}
	}
	parsed, _ := parseScript(data) // A test parses every built-in file.
	return parsed
}

// parseScript parses the text of a lines.toml file.
func parseScript(data []byte) (script, error) {
	var file struct {
		Moments map[string][]string `toml:"moments"`
		Spells  map[string][]string `toml:"spells"`
	}
	if err := fsutil.DecodeTOML(data, &file, true); err != nil {
		return script{}, err
	}
	parsed := script{moments: map[moment][]string{}, spells: map[duel.Spell][]string{}}
	for key, lines := range file.Moments {
		name := moment(strings.ToLower(key))
		if !slices.Contains(allMoments, name) {
			return script{}, fmt.Errorf("%.40q is not a moment of a duel", key)
		}
		parsed.moments[name] = lines
	}
	for key, lines := range file.Spells {
		var spell duel.Spell
		if err := spell.UnmarshalText([]byte(key)); err != nil {
			return script{}, err
		}
		parsed.spells[spell] = lines
	}
	return parsed, nil
}

// Greeting returns the line with which a bot introduces itself outside a duel. It is always the same line, and it is
// empty for a bot that has no lines. Greeting parses a file, so do not call it for every frame.
func Greeting(botID string) string {
	if lines := loadScript(botID).moments[greeting]; len(lines) > 0 {
		return lines[0]
	}
	return ""
}
