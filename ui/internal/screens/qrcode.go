package screens

import (
	"image/color"
	"math"

	"github.com/skip2/go-qrcode"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A qrCode draws a text as a QR code. It encodes the text again only when the text changes.
type qrCode struct {
	text string
	// modules is true for each dark module, by row and column, and includes the quiet zone. It is nil if the text is
	// too long for a QR code.
	modules [][]bool
}

// encode makes the code stand for a text, and reports whether a QR code can hold that text.
func (c *qrCode) encode(text string) bool {
	if text != c.text {
		*c = qrCode{text: text}
		// A screen has no creases or stains, so the least error correction is best: it gives the largest modules.
		if code, err := qrcode.New(text, qrcode.Low); err == nil {
			c.modules = code.Bitmap()
		}
	}
	return c.modules != nil
}

// draw draws the code in the middle of a square. It is black on white in every theme, since some scanners read
// nothing else. Each module is a whole number of points wide, and the margin takes up the rest of the square.
func (c *qrCode) draw(gui *widget.GUI, square scene.Rect) {
	count := float64(len(c.modules))
	side := math.Floor(square.W / count)
	if side == 0 {
		side = square.W / count
	}
	symbol := square.Centre().Square(side * count)
	left, top := math.Round(symbol.X), math.Round(symbol.Y)
	gui.Fill(square, 4, scene.White)
	for y, row := range c.modules {
		// One box covers each run of dark modules.
		for x := 0; x < len(row); x++ {
			first := x
			for x < len(row) && row[x] {
				x++
			}
			run := scene.Rect{X: float64(first) * side, Y: float64(y) * side, W: float64(x-first) * side, H: side}
			gui.Fill(run.Add(left, top), 0, color.NRGBA{A: 0xff})
		}
	}
}
