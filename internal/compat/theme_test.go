package compat

import (
	"image/color"
	"path/filepath"
	"regexp"
	"testing"

	"spellcast/internal/testutil/process"
	"spellcast/themes"
)

func TestStarterThemeLoads(t *testing.T) {
	if got := output(t, process.Command(t, "theme", "check", releasedPath("themes/mine"))); got != "mine loads.\n" {
		t.Errorf("theme check printed %q", got)
	}
	theme, err := themes.Shelf(releasedPath("themes")).Load("mine")
	if err != nil {
		t.Fatal(err)
	}
	if theme.Name != "mine" || len(theme.Problems) > 0 {
		t.Errorf("the theme is named %q, and has the problems %v", theme.Name, theme.Problems)
	}
	for _, name := range []string{"clap", "digit", "fingers", "nothing", "palm", "snap", "stab", "wave"} {
		if _, err := theme.Picture(name, 32, 32); err != nil {
			t.Errorf("%s cannot be drawn: %v", name, err)
		}
	}
}

// The starter lists each setting in a comment, for its owner to enable. This test enables all but the font, which
// names no real file, and gives every colour a value that no built-in theme has.
func TestEverySettingInTheStarterThemeWorks(t *testing.T) {
	dir := copyReleasedDir(t, "themes")
	path := filepath.Join(dir, "mine", "theme.toml")
	text := readFile(t, path)
	text = regexp.MustCompile(`(?m)^# ([a-z0-9-]+) = "#[0-9a-f]{6}"`).ReplaceAll(text, []byte(`$1 = "#123456"`))
	text = regexp.MustCompile(`(?m)^# ([a-z-]+) = (true|false)`).ReplaceAll(text, []byte(`$1 = false`))
	writeFile(t, path, text)

	theme, err := themes.Shelf(dir).Load("mine")
	if err != nil {
		t.Fatal(err)
	}
	if faults := theme.Faults(); len(faults) > 0 { // Harmless notes about the colours' contrast are to be expected.
		t.Error(faults)
	}
	if theme.LetterBadge || theme.ColouredTile {
		t.Error("letter-badge or coloured-tile is ignored")
	}
	p := theme.Palette
	colours := append(p.Wizards[:],
		p.Background, p.Panel, p.Field, p.Popup, p.Highlight, p.Edge, p.Outline,
		p.Text, p.Quiet, p.Accent, p.Good, p.Danger, p.OnAccent,
		p.Fingers, p.Palm, p.Snap, p.Wave, p.Digit, p.Clap, p.Stab, p.OnTile, p.Badge, p.OnBadge,
		p.Fire, p.Ice, p.Lightning, p.Ward, p.Mind, p.Blight, p.Shine, p.Shadow)
	for _, colour := range colours {
		if colour != (color.NRGBA{R: 0x12, G: 0x34, B: 0x56, A: 0xff}) {
			t.Fatalf("a colour is ignored: %+v", p)
		}
	}
}
