package themes

import (
	"fmt"
	"slices"
	"sync"
)

// minTextContrast is the contrast ratio that WCAG 2 requires of text at level AA.
const minTextContrast = 4.5

// compose makes a theme from its layers, of which the first is the theme's own. Each layer overrides those after it.
func compose(id string, layers []*layer) *Theme {
	t := &Theme{ID: id, Name: layers[0].name, Author: layers[0].author, layers: layers}
	for _, l := range slices.Backward(layers) {
		t.applyColours(l)
		t.applyFlags(l)
		t.applyFonts(l)
	}
	t.Problems = append(t.Problems, layers[0].problems...)
	for _, ancestor := range layers[1:] {
		for _, p := range ancestor.problems {
			p.File = ancestor.id + "/" + p.File
			t.Problems = append(t.Problems, p)
		}
	}
	t.arenaColour = sync.OnceValue(t.measureArenaColour)
	t.art = sync.OnceValue(t.buildArt)
	t.checkContrast()
	return t
}

func (t *Theme) applyColours(l *layer) {
	for _, s := range t.Palette.swatches() {
		if c, ok := l.colours[s.key]; ok {
			*s.colour = c
		}
	}
}

// applyFlags copies the true-or-false settings that a layer has.
func (t *Theme) applyFlags(l *layer) {
	for key, isOn := range l.flags {
		switch key {
		case pixelArtKey:
			t.pixelArt = isOn
		case letterBadgeKey:
			t.LetterBadge = isOn
		case colouredTileKey:
			t.ColouredTile = isOn
		}
	}
}

// applyFonts copies the fonts that a layer has. Each also replaces the later fonts that the layer lacks: the plain font
// stands in for the bold font, and the bold font for the heading font.
func (t *Theme) applyFonts(l *layer) {
	var font []byte
	for i, key := range fontKeys {
		if l.fonts[key] != nil {
			font = l.fonts[key]
		}
		if font != nil {
			t.Fonts[i] = font
		}
	}
}

// checkContrast adds a warning if the text colour is hard to read on any of the main background colours.
func (t *Theme) checkContrast() {
	p := &t.Palette
	ratio := min(
		Contrast(p.Text, p.Background),
		Contrast(p.Text, p.Panel),
		Contrast(p.Text, p.Field),
		Contrast(p.Text, p.Popup),
	)
	if ratio >= minTextContrast {
		return
	}
	what := fmt.Sprintf("text has a contrast of only %.1f to 1 on one of background, panel, field and popup", ratio)
	const remedy = `For a light theme, begin from inherits = "parchment".`
	t.Problems = append(t.Problems, newWarning(manifestName, what, remedy))
}
