// Package themes finds, loads and checks the game's themes, and provides their pictures, colours, fonts and sounds.
// docs/themes.md explains how to make a theme.
package themes

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"

	"spellcast/internal/media/art"
)

// A Theme is one look for the game, complete with all that it inherits. It never changes once it is loaded, and is safe
// for concurrent use.
type Theme struct {
	// ID is the name or path that was passed to [Shelf.Load].
	ID string
	// Name is the name to show. It comes from theme.toml, or else from the theme's folder or zip file.
	Name string
	// Author comes from theme.toml, and may be empty.
	Author  string
	Palette Palette
	// LetterBadge is true if each gesture's tile shows the gesture's letter.
	LetterBadge bool
	// ColouredTile is true if each gesture's tile has the gesture's own colour, instead of the field colour.
	ColouredTile bool
	// Fonts holds the font files for plain text, bold text and headings. A nil file means the game's own font.
	Fonts [3][]byte
	// Problems lists all that is wrong with the theme and with the themes that it inherits from, except for what
	// [Theme.CheckVisibility] finds.
	Problems []Problem

	// pixelArt is true if bitmaps are enlarged without smoothing.
	pixelArt bool
	// layers holds the theme's own files first, then each ancestor's in turn, and the default theme's last.
	layers []*layer
	// arenaColour returns the mean colour of the arena, which it measures on first use.
	arenaColour func() color.NRGBA
	// art returns the result of Art, which it builds on first use.
	art func() *art.Set
	// thumbnails holds a picture, by name, for each puppet or monster that has been drawn small.
	thumbnails sync.Map
}

// A Problem is something that is wrong with one file of a theme.
type Problem struct {
	// File is the path of the file within the theme. For an inherited file, it begins with the ID of that file's theme.
	File string
	// What says what is wrong, as a clause with no full stop.
	What string
	// Remedy says what to do about the problem, as a sentence.
	Remedy string
	// Harmless is true for a mere warning: every file that was meant to load has loaded, if not in every detail.
	Harmless bool
}

// String returns the problem as one line, in the form "file: what. Remedy."
func (p Problem) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s. %s", p.File, p.What, p.Remedy))
}

// Faults returns the problems that are not harmless.
func (t *Theme) Faults() []Problem {
	return slices.DeleteFunc(slices.Clone(t.Problems), func(p Problem) bool { return p.Harmless })
}

// Same reports whether two themes were loaded from the same place, even if one was named by its ID and one by its path.
func (t *Theme) Same(other *Theme) bool {
	return t.layers[0].id == other.layers[0].id && t.layers[0].path == other.layers[0].path
}

var defaultTheme = sync.OnceValue(func() *Theme {
	t, _ := Shelf("").Load(defaultID) // it is embedded, and a test checks that it loads
	return t
})

// Default returns the theme that a new player starts with.
func Default() *Theme { return defaultTheme() }

// Picture renders the named picture, such as "snap", "snap-left" or "wizard-3", into a new image of the given size. The
// picture keeps its aspect ratio: the arena is cropped to fill the image, and any other picture fits inside it. A
// wizard who is a puppet is shown in his idle pose, and the arena of a theme that has stages is the first of them.
func (t *Theme) Picture(name string, width, height int) (*image.RGBA, error) {
	size := image.Pt(width, height)
	if plainName := strings.TrimSuffix(name, leftHandSuffix); t.isFromArtFolders(plainName) {
		return t.renderArt(plainName, size), nil
	}
	owner, ownName := t.findPicture(name)
	if owner == nil {
		return nil, fmt.Errorf("the theme has no picture named %q", name)
	}
	p := owner.pictures[ownName]
	return renderPicture(p, ownName, size, t.styleFor(p, owner, name)), nil
}

// isFromArtFolders reports whether the named picture is a wizard, a monster or the arena, and is not a single picture.
func (t *Theme) isFromArtFolders(name string) bool {
	if seat := slices.Index(wizardNames, name); seat >= 0 {
		_, isSingle := figureLayer(t.layers, seat)
		return !isSingle
	}
	if slices.Contains(monsterNames, name) {
		_, isSingle := t.monsterLayer(name)
		return !isSingle
	}
	if name == arenaName {
		_, arenaOwner := t.stageNames()
		return arenaOwner == nil
	}
	return false
}

// findPicture returns the layer that supplies the named picture, or nil, and the picture's name in that layer. It does
// not look in the art folders.
func (t *Theme) findPicture(name string) (owner *layer, ownName string) {
	eitherHand := strings.TrimSuffix(name, leftHandSuffix)
	for _, l := range t.layers {
		// A theme's own picture for either hand takes precedence over its parent's picture for the left hand.
		for _, candidate := range []string{name, eitherHand} {
			if l.pictures[candidate] != nil {
				return l, candidate
			}
		}
	}
	return nil, ""
}

// Sound returns the theme's sound for a cue, as frames of a left and a right sample at 48 kHz. It returns nil if
// neither the theme nor any ancestor has a file for the cue, in which case the built-in sound applies.
func (t *Theme) Sound(cue string) [][2]float32 {
	for _, l := range t.layers {
		if clip := l.sounds[cue]; clip != nil {
			return clip
		}
	}
	return nil
}
