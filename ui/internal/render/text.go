package render

import (
	"image"
	"math"
	"unicode/utf8"

	"spellcast/ui/internal/scene"
)

const (
	// maxCachedLines bounds the cache of shaped lines, which would otherwise grow with the duel's log.
	maxCachedLines = 2000
	// capHeight is the height of a capital letter, as a multiple of the font size.
	capHeight = 0.72
	// heavyStrokeRatio is the size of a heavy font divided by what is added to the width of its strokes.
	heavyStrokeRatio = 30
	// subpixelPositions is how many horizontal positions within a pixel Ebitengine rasterises a glyph for.
	subpixelPositions = 8
)

// A lineKey identifies a shaped line of text. The size of its font is in pixels.
type lineKey struct {
	text        string
	font        scene.Font
	rightToLeft bool
}

// A glyphKey identifies the image of a glyph.
type glyphKey struct {
	font scene.Font
	// char determines which font file the glyph comes from.
	char rune
	// id is the glyph's index, which is unique only within one font file.
	id uint32
	// subpixel is the glyph's offset from a whole pixel, from 0 to subpixelPositions-1.
	subpixel int
}

// A placedGlyph is one glyph of a shaped line.
type placedGlyph struct {
	sprite sprite
	// offset leads from the left end of the line's baseline to the top left corner of the sprite.
	offset image.Point
}

// drawText draws a line with its capitals centred vertically in the mark's rectangle, and its baseline on a whole
// pixel.
func (r *Renderer) drawText(mark *scene.Mark) {
	key := lineKey{text: mark.Text, font: mark.Font.Face.At(mark.Font.Size * r.scale), rightToLeft: mark.RightToLeft}
	glyphs, ok := r.lines[key]
	if !ok {
		if len(r.lines) >= maxCachedLines {
			clear(r.lines)
		}
		glyphs = r.shapeLine(key)
		r.lines[key] = glyphs
	}
	baseline := mark.Rect.Centre().Y + mark.Font.Size*capHeight/2
	origin := image.Pt(r.toPixels(mark.Rect.X), r.toPixels(baseline))
	thickening := 0
	if mark.Font.IsHeavy {
		thickening = int(math.Round(key.font.Size / heavyStrokeRatio))
	}
	for _, glyph := range glyphs {
		for shift := range thickening + 1 {
			r.batch.addSprite(glyph.sprite, origin.Add(glyph.offset).Add(image.Pt(shift, 0)), mark.Colour)
		}
	}
}

// shapeLine lays out the visible glyphs of a line, and adds to the atlas any that it lacks.
func (r *Renderer) shapeLine(line lineKey) []placedGlyph {
	if whole := r.fonts.SystemLine(line.text, line.font, line.rightToLeft); whole != nil {
		return []placedGlyph{{sprite: r.atlas.addPixels(whole), offset: whole.Rect.Min}}
	}
	ascent := int(r.fonts.Face(line.font).Metrics().HAscent)
	var placed []placedGlyph
	for _, glyph := range r.fonts.Glyphs(line.text, line.font, line.rightToLeft) {
		if glyph.ImageBounds.Empty() {
			continue
		}
		char, _ := utf8.DecodeRuneInString(line.text[glyph.StartIndexInBytes:])
		_, fraction := math.Modf(glyph.OriginX + glyph.OriginOffsetX)
		key := glyphKey{font: line.font, char: char, id: glyph.GID, subpixel: int(fraction * subpixelPositions)}
		s, ok := r.glyphs[key]
		if !ok {
			s = r.atlas.addTexture(glyph.Image())
			r.glyphs[key] = s
		}
		placed = append(placed, placedGlyph{sprite: s, offset: glyph.ImageBounds.Min.Sub(image.Pt(0, ascent))})
	}
	return placed
}
