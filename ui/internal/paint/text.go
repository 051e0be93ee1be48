package paint

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"spellcast/ui/internal/scene"
)

// A lineKey is a text in a font whose size is in pixels.
type lineKey struct {
	text string
	font scene.Font
}

// A glyph is placed from the start of its line's baseline.
type glyph struct {
	image *ebiten.Image
	at    image.Point
}

// text centres a line's capitals in its rectangle, with the baseline on a whole pixel.
func (p *Painter) text(dst *ebiten.Image, m *scene.Mark) {
	const capHeight = 0.72
	key := lineKey{m.Text, m.Font.Face.At(m.Font.Size * p.scale)}
	glyphs := p.lines.get(key, func() (glyphs []glyph) {
		face := p.fonts.Face(key.font)
		ascent := int(face.Metrics().HAscent)
		for _, g := range text.AppendGlyphs(nil, key.text, face, nil) {
			if g.Image != nil {
				glyphs = append(glyphs, glyph{g.Image, image.Pt(int(g.X), int(g.Y)-ascent)})
			}
		}
		return glyphs
	})
	origin := image.Pt(p.pixel(m.Rect.X), p.pixel(m.Rect.Centre().Y+m.Font.Size*capHeight/2))
	for _, g := range glyphs {
		place(dst, g.image, origin.Add(g.at), m.Colour)
	}
}
