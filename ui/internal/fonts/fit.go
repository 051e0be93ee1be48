package fonts

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"spellcast/ui/internal/scene"
)

// sampleText is typical of the game's text, and includes the letters that reach highest and lowest.
const sampleText = "Sort by Final gestures. Quick Lightning in 3: " +
	"the subject of Magic Mirror, Summon Ogre or Paralysis, 15 / 15"

// scaleToFit returns the factor, at most 1, by which to scale a theme's font. The scaled font is no wider than the
// built-in font, for which the screens are laid out, and stays within [scene.Ascent] and [scene.Descent].
func scaleToFit(themeFont, builtInFont *text.GoTextFaceSource) float64 {
	builtInFace := &text.GoTextFace{Source: builtInFont, Size: measuringSize}
	themeFace := withFallbacks(&text.GoTextFace{Source: themeFont, Size: measuringSize}, builtInFace)
	bounds := glyphBounds(sampleText, themeFace)
	baseline := themeFace.Metrics().HAscent
	scale := min(
		shrinkFactor(advance(sampleText, themeFace), advance(sampleText, builtInFace)),
		shrinkFactor(baseline-float64(bounds.Min.Y), scene.Ascent*measuringSize),
		shrinkFactor(float64(bounds.Max.Y)-baseline, scene.Descent*measuringSize),
	)
	// Round down, so that the scaled font too is measured at a whole size.
	return max(1, math.Floor(scale*measuringSize)) / measuringSize
}

// shrinkFactor returns the factor, at most 1, that brings a length within a limit.
func shrinkFactor(length, limit float64) float64 {
	if length <= limit {
		return 1
	}
	return limit / length
}

// glyphBounds returns the smallest rectangle that contains the image of every glyph of a line.
func glyphBounds(line string, face text.Face) image.Rectangle {
	var bounds image.Rectangle
	for _, glyph := range text.AppendLazyGlyphs(nil, line, face, nil) {
		bounds = bounds.Union(glyph.ImageBounds)
	}
	return bounds
}
