package fonts

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"spellcast/ui/internal/scene"
)

// sample is like the game's own text, and has the letters that go highest and lowest.
const sample = "Sort by Final gestures. Quick Lightning in 3: the subject of Magic Mirror, Summon Ogre or Paralysis, 15 / 15"

// fit returns the share of its size at which a theme's font takes no more room
// than the game's own, for which the screens are laid out, and keeps within its line.
func fit(worn, own *text.GoTextFaceSource) float64 {
	const size = wholeSize
	usual := &text.GoTextFace{Source: own, Size: size}
	face, _ := text.NewMultiFace(&text.GoTextFace{Source: worn, Size: size}, usual) // it fails only for faces of different directions
	var ink image.Rectangle
	for _, glyph := range text.AppendLazyGlyphs(nil, sample, face, nil) {
		ink = ink.Union(glyph.ImageBounds)
	}
	baseline := face.Metrics().HAscent
	within := func(room, taken float64) float64 { return room / max(room, taken) }
	share := min(
		within(text.AdvanceAt(sample, len(sample), usual), text.AdvanceAt(sample, len(sample), face)),
		within(scene.Ascent*size, baseline-float64(ink.Min.Y)),
		within(scene.Descent*size, float64(ink.Max.Y)-baseline),
	)
	return max(1, math.Floor(share*wholeSize)) / wholeSize // so that it too is measured at a whole size
}
