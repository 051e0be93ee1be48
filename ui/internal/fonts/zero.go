package fonts

import (
	"errors"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// plainZeroName is the name of a glyph that each Go font has, but maps no character to. It is a zero without the slash
// that makes the usual zero look like an eight.
const plainZeroName = "zero.empty"

// A plainZeroCmap is a font's map from characters to glyphs, with another glyph for the digit zero.
type plainZeroCmap struct {
	font.Cmap
	zero font.GID
}

// Lookup implements [font.Cmap].
func (c plainZeroCmap) Lookup(char rune) (font.GID, bool) {
	if char == '0' {
		return c.zero, true
	}
	return c.Cmap.Lookup(char)
}

// usePlainZero makes a Go font, which has that many glyphs, write its zeros without a slash. Call it before the font
// has shaped any text.
func usePlainZero(source *text.GoTextFaceSource, glyphCount int) error {
	face, ok := source.UnsafeInternal().(*font.Face)
	if !ok {
		return errors.New("a built-in font is not a face of package typesetting")
	}
	for glyph := range font.GID(glyphCount) {
		if face.GlyphName(glyph) == plainZeroName {
			face.Cmap = plainZeroCmap{Cmap: face.Cmap, zero: glyph}
			return nil
		}
	}
	return errors.New("a built-in font has no glyph named " + plainZeroName)
}
