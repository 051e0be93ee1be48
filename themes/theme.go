// Package themes finds, loads and checks the game's themes, and gives their
// pictures, colours, fonts and sounds. docs/themes.md says how to make one.
package themes

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
)

// A Theme is one look for the game, with all that it inherits. It never changes, and is safe for concurrent use.
type Theme struct {
	// ID is what [Shelf.Load] was given.
	ID, Name, Author string
	Palette          Palette
	// LetterBadge puts its letter on each gesture, and ColouredTile its colour behind it.
	LetterBadge, ColouredTile bool
	// Fonts holds the files for plain text, bold text and headings. Each may be nil.
	Fonts [3][]byte
	// Problems lists all that is wrong with it and with those that it inherits from.
	Problems []Problem

	pixelArt bool
	// layers has the theme itself first, and the default last.
	layers []*layer
}

// A Problem is something wrong with one file.
type Problem struct {
	File, What, Remedy string
	// Harmless says that all that was meant to load has loaded.
	Harmless bool
}

func (p Problem) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s. %s", p.File, p.What, p.Remedy))
}

// Faults returns the problems that are not harmless.
func (t *Theme) Faults() []Problem {
	return slices.DeleteFunc(slices.Clone(t.Problems), func(p Problem) bool { return p.Harmless })
}

// Same reports whether two themes were loaded from one place, however each was named.
func (t *Theme) Same(other *Theme) bool {
	return t.layers[0].id == other.layers[0].id && t.layers[0].where == other.layers[0].where
}

// defaultID names the theme from which all others inherit in the end.
const defaultID = "default"

var builtIn = []string{defaultID, "parchment", "contrast"}

var defaultTheme = sync.OnceValue(func() *Theme {
	t, _ := Shelf("").Load(defaultID) // a test shows that it loads
	return t
})

// Default returns the theme of a new player.
func Default() *Theme { return defaultTheme() }

// Picture draws the picture with that name, such as "snap", "snap-left" or "wizard-3", sharp
// at the size asked for. It keeps its shape: the arena fills the size, and any other fits inside it.
func (t *Theme) Picture(name string, width, height int) (*image.RGBA, error) {
	either := strings.TrimSuffix(name, leftHand)
	for _, l := range t.layers {
		// A theme's own picture for either hand comes before its parent's for the left.
		for _, name := range []string{name, either} {
			if p := l.pictures[name]; p != nil {
				return render(p, name, image.Pt(width, height), t.pixelArt), nil
			}
		}
	}
	return nil, fmt.Errorf("the theme has no picture named %q", name)
}

// Sound returns the theme's sound for a cue, as frames of a left and a right sample at 48 kHz. It is nil for the built-in one.
func (t *Theme) Sound(cue string) [][2]float32 {
	for _, l := range t.layers {
		if clip := l.sounds[cue]; clip != nil {
			return clip
		}
	}
	return nil
}

// compose lays each layer over its parent.
func compose(id string, layers []*layer) *Theme {
	t := &Theme{ID: id, Name: layers[0].name, Author: layers[0].author, layers: layers}
	for _, l := range slices.Backward(layers) {
		for _, s := range t.Palette.swatches() {
			if c, ok := l.colours[s.key]; ok {
				*s.colour = c
			}
		}
		for key, to := range map[string]*bool{pixelArt: &t.pixelArt, letterBadge: &t.LetterBadge, colouredTile: &t.ColouredTile} {
			if on, ok := l.switches[key]; ok {
				*to = on
			}
		}
		// A theme's plain font also stands in for any other that it lacks, and its bold one for its headings.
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
	for i, l := range layers {
		for _, p := range l.problems {
			if i > 0 {
				p.File = l.id + "/" + p.File
			}
			t.Problems = append(t.Problems, p)
		}
	}
	t.checkContrast()
	return t
}

func (t *Theme) checkContrast() {
	const enough = 4.5
	p := &t.Palette
	if ratio := min(Contrast(p.Text, p.Background), Contrast(p.Text, p.Panel), Contrast(p.Text, p.Field), Contrast(p.Text, p.Popup)); ratio < enough {
		t.Problems = append(t.Problems, Problem{
			File:     manifest,
			What:     fmt.Sprintf("text has a contrast of only %.1f to 1 on one of background, panel, field and popup", ratio),
			Remedy:   `For a light theme, begin from inherits = "parchment".`,
			Harmless: true,
		})
	}
}
