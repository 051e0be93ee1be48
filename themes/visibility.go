package themes

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"path"
	"slices"
	"strings"
)

// minGraphicContrast is the contrast ratio that WCAG 2 requires of an icon.
const minGraphicContrast = 3

// A picture can hardly be seen unless at least minVisibleShare of its square stands out from its background. A pixel
// stands out if it has minVisibleContrast, or if its hue and saturation differ by minVisibleChroma in the CbCr plane.
const (
	minVisibleShare    = 0.01
	minVisibleContrast = 1.5
	minVisibleChroma   = 40
	// sampleSide is the size, in pixels, at which a picture is drawn in order to be measured.
	sampleSide = 48
	// stageSampleWidth and stageSampleHeight are powers of two, so that halving weighs every pixel alike.
	stageSampleWidth, stageSampleHeight = 128, 32
)

// firstStageColour is the mean colour of the first built-in stage. To measure it would delay the start of the game.
var firstStageColour = color.NRGBA{R: 0x43, G: 0x69, B: 0x83, A: 0xff}

// backgroundFor returns the colour that the game most often shows behind the named picture.
func (t *Theme) backgroundFor(name string) color.NRGBA {
	name = strings.TrimSuffix(name, leftHandSuffix)
	if name == disruptedName {
		return t.Palette.Badge
	}
	if !isOnTile(name) {
		return t.Palette.Panel
	}
	if t.ColouredTile {
		for _, s := range t.Palette.swatches() {
			if s.key == name {
				return *s.colour
			}
		}
	}
	return t.Palette.Field
}

// isOnTile reports whether the named picture is drawn on a gesture's tile.
func isOnTile(name string) bool {
	return slices.Contains(gestureNames, strings.TrimSuffix(name, leftHandSuffix)) || name == "unseen"
}

// allBackgroundsFor returns every colour that the game shows behind the named picture.
func (t *Theme) allBackgroundsFor(name string) []color.NRGBA {
	backgrounds := []color.NRGBA{t.backgroundFor(name)}
	// The Stab is also a spell, so it flies across the arena and appears in lists. Both hands take the same colour.
	isOnlyOnTile := isOnTile(name) && strings.TrimSuffix(name, leftHandSuffix) != "stab"
	if isOnlyOnTile || name == disruptedName || name == arenaName {
		return backgrounds
	}
	p := &t.Palette
	return append(backgrounds, p.Background, p.Panel, p.Field, p.Popup, p.Highlight, t.arenaColour())
}

// currentColourFor returns the colour that currentColor stands for in the named picture. It is the palette's colour
// for text in the same place if that can be seen on every background of the picture, and otherwise the best grey.
func (t *Theme) currentColourFor(name string) color.NRGBA {
	backgrounds := t.allBackgroundsFor(name)
	leastContrast := func(c color.NRGBA) float64 {
		least := math.Inf(1)
		for _, background := range backgrounds {
			least = min(least, Contrast(c, background))
		}
		return least
	}
	preferred := []color.NRGBA{t.Palette.Text}
	if name == disruptedName {
		preferred = []color.NRGBA{t.Palette.OnBadge}
	} else if isOnTile(name) {
		preferred = []color.NRGBA{t.Palette.OnTile, t.Palette.Text}
	}
	for _, c := range preferred {
		if leastContrast(c) >= minGraphicContrast {
			return c
		}
	}
	var best color.NRGBA
	bestContrast := 0.0
	for level := 0; level <= 0xff; level += 5 {
		grey := color.NRGBA{R: uint8(level), G: uint8(level), B: uint8(level), A: 0xff}
		if contrast := leastContrast(grey); contrast > bestContrast {
			best, bestContrast = grey, contrast
		}
	}
	return best
}

// measureArenaColour returns the mean colour of the arena as the game shows it.
func (t *Theme) measureArenaColour() color.NRGBA {
	names, _ := t.stageNames()
	if len(names) > 0 && names[0] == defaultStages[0] && !t.changesStage(names[0]) {
		return firstStageColour
	}
	return t.sampleArenaColour()
}

// sampleArenaColour draws the arena, and returns its mean colour.
func (t *Theme) sampleArenaColour() color.NRGBA {
	size := image.Pt(sampleSide, sampleSide)
	if t.isFromArtFolders(arenaName) { // A stage is wide, and its middle is unlike the rest.
		size = image.Pt(stageSampleWidth, stageSampleHeight)
	}
	img := t.sampleOn(arenaName, size, t.Palette.Panel)
	for img.Rect.Dx() > 1 {
		img = halve(img)
	}
	return color.NRGBA(img.RGBAAt(0, 0))
}

// sampleOn returns an opaque image of the named picture, which must be one of allPictureNames, on a background.
func (t *Theme) sampleOn(name string, size image.Point, background color.NRGBA) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	picture, _ := t.Picture(name, size.X, size.Y) // the default theme has every picture
	draw.Draw(img, img.Rect, picture, image.Point{}, draw.Over)
	return img
}

// isVisibleOn reports whether enough of the named picture stands out from a background.
func (t *Theme) isVisibleOn(name string, background color.NRGBA) bool {
	img := t.sampleOn(name, image.Pt(sampleSide, sampleSide), background)
	count := 0
	for pixel := range slices.Chunk(img.Pix, 4) {
		if standsOut(color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: 0xff}, background) {
			count++
		}
		if float64(count) >= minVisibleShare*sampleSide*sampleSide {
			return true
		}
	}
	return false
}

// standsOut reports whether an opaque colour can be told from its background, by its lightness or by its chroma.
func standsOut(c, background color.NRGBA) bool {
	if c == background {
		return false
	}
	_, cb, cr := color.RGBToYCbCr(c.R, c.G, c.B)
	_, backgroundCb, backgroundCr := color.RGBToYCbCr(background.R, background.G, background.B)
	chroma := math.Hypot(float64(cb)-float64(backgroundCb), float64(cr)-float64(backgroundCr))
	return chroma >= minVisibleChroma || Contrast(c, background) >= minVisibleContrast
}

// backgroundHiding returns a background on which the named picture can hardly be seen, or false if there is none. It
// tries the picture's usual background, and the arena for a being.
func (t *Theme) backgroundHiding(name string) (description string, ok bool) {
	if background := t.backgroundFor(name); !t.isVisibleOn(name, background) {
		return fmt.Sprintf("its background, #%02x%02x%02x", background.R, background.G, background.B), true
	}
	if isBeing(name) && !t.isVisibleOn(name, t.arenaColour()) {
		return "the arena", true
	}
	return "", false
}

// findSource is like findPicture, but looks in the art folders too, and also returns the picture's file or folder.
func (t *Theme) findSource(name string) (owner *layer, file, ownName string) {
	if isBeing(name) && t.isFromArtFolders(name) {
		if seat := slices.Index(wizardNames, name); seat >= 0 {
			owner, _ = figureLayer(t.layers, seat)
			return owner, figureDirOf(t.layers, seat), name
		}
		owner, _ = t.monsterLayer(name)
		return owner, path.Join(monsterDir, name), name
	}
	owner, ownName = t.findPicture(name)
	if owner == nil {
		return nil, "", ""
	}
	return owner, owner.pictureFiles[ownName], ownName
}

// CheckVisibility returns a harmless problem for each of the theme's own pictures that can hardly be seen on its
// background, and one for all such pictures that the theme inherits. It draws every picture, which would delay the
// start of the game, so loading a theme does not call it.
func (t *Theme) CheckVisibility() []Problem {
	var problems []Problem
	var inherited []string
	for _, name := range allPictureNames {
		owner, file, ownName := t.findSource(name)
		if name == arenaName || ownName != name { // A picture for either hand is checked under its own name.
			continue
		}
		if slices.Contains(frameNames, name) { // A theme may leave a frame blank.
			continue
		}
		background, isHidden := t.backgroundHiding(name)
		switch {
		case isHidden && owner == t.layers[0]:
			const remedy = "Draw it in colours that stand out, or give it an outline."
			what := "it can hardly be seen on " + background
			problems = append(problems, newWarning(file, what, remedy))
		case isHidden:
			inherited = append(inherited, name)
		}
	}
	if len(inherited) > 0 {
		const remedy = "Change the colours behind them, replace them, or inherit from another theme."
		what := "these inherited pictures can hardly be seen on their backgrounds: " + strings.Join(inherited, ", ")
		problems = append(problems, newWarning(manifestName, what, remedy))
	}
	return problems
}
