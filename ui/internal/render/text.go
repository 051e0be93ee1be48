package render

import (
	"image"
	"math"
	"unicode/utf8"

	"spellcast/ui/internal/scene"
)

// mostLines bounds the cache of shaped lines, which would otherwise grow with the log.
const mostLines = 2000

// A lineKey is a text in a font whose size is in pixels.
type lineKey struct {
	text string
	font scene.Font
}

// A glyphKey names the image of a glyph. Its number means something only within
// one font file, so the character, which settles the file, is part of the key.
type glyphKey struct {
	font scene.Font
	char rune
	id   uint32
	// shift is how far it lies from a whole pixel, in the eighths that package text tells apart.
	shift int
}

// A glyph is placed from the start of its line's baseline.
type glyph struct {
	sprite sprite
	at     image.Point
}

// text centres a line's capitals in its rectangle, with the baseline on a whole pixel.
func (p *Renderer) text(m *scene.Mark) {
	const capHeight = 0.72
	key := lineKey{m.Text, m.Font.Face.At(m.Font.Size * p.scale)}
	glyphs, ok := p.lines[key]
	if !ok {
		if len(p.lines) >= mostLines {
			clear(p.lines)
		}
		glyphs = p.shapeLine(key)
		p.lines[key] = glyphs
	}
	origin := image.Pt(p.pixel(m.Rect.X), p.pixel(m.Rect.Centre().Y+m.Font.Size*capHeight/2))
	for _, g := range glyphs {
		p.batch.place(g.sprite, origin.Add(g.at), m.Colour)
	}
}

func (p *Renderer) shapeLine(line lineKey) (glyphs []glyph) {
	ascent := int(p.fonts.Face(line.font).Metrics().HAscent)
	for _, g := range p.fonts.Glyphs(line.text, line.font) {
		if g.ImageBounds.Empty() {
			continue
		}
		char, _ := utf8.DecodeRuneInString(line.text[g.StartIndexInBytes:])
		_, shift := math.Modf(g.OriginX + g.OriginOffsetX)
		key := glyphKey{line.font, char, g.GID, int(shift * 8)}
		s, ok := p.glyphs[key]
		if !ok {
			s = p.atlas.copy(g.Image())
			p.glyphs[key] = s
		}
		glyphs = append(glyphs, glyph{s, g.ImageBounds.Min.Sub(image.Pt(0, ascent))})
	}
	return glyphs
}
