package fonts

// A page cannot read the system's fonts, but it can draw with them. So a line with a character that the built-in fonts
// lack, such as a Chinese name or chat with an emoji, is measured and drawn whole by the browser.

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"strings"
	"sync"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"spellcast/ui/internal/scene"
)

// A systemFontFinder finds nothing in a browser.
type systemFontFinder struct{}

func newSystemFontFinder(string) systemFontFinder { return systemFontFinder{} }

func (systemFontFinder) request(rune) {}

func (systemFontFinder) poll() *text.GoTextFaceSource { return nil }

// textCanvas returns the drawing context of a canvas that is not on the page.
var textCanvas = sync.OnceValue(func() js.Value {
	canvas := js.Global().Get("document").Call("createElement", "canvas")
	return canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
})

// cssFont returns the browser's nearest font to one of the game's.
func cssFont(font scene.Font) string {
	style := map[scene.Face]string{scene.Bold: "bold", scene.Caps: "small-caps"}[font.Face]
	return fmt.Sprintf("%s %.2fpx sans-serif", style, font.Size)
}

// systemLineWidth returns the width of a line that the browser draws. It reports false for any other line.
func (l *Library) systemLineWidth(line string, font scene.Font) (width float64, ok bool) {
	if !strings.ContainsFunc(line, l.lacks) {
		return 0, false
	}
	canvas := textCanvas()
	canvas.Set("font", cssFont(font))
	return canvas.Call("measureText", line).Get("width").Float(), true
}

// SystemLine returns a line in white, as the browser draws it in a font whose size is in pixels. The origin of the
// image's coordinates is the left end of the baseline. It returns nil for a line that [Library.Glyphs] can shape.
func (l *Library) SystemLine(line string, font scene.Font, rightToLeft bool) *image.RGBA {
	if !strings.ContainsFunc(line, l.lacks) {
		return nil
	}
	// The margins leave room for accents, descenders and overhangs. Every graphics card takes the widest texture.
	const ascent, descent, overhang, maxWidth = 1.25, 0.5, 0.25, 4000
	pixels := func(ems float64) int { return int(math.Ceil(ems * font.Size)) }
	width := l.Width(line, font)
	right := min(int(width), maxWidth) + pixels(overhang)
	bounds := image.Rect(-pixels(overhang), -pixels(ascent), right, pixels(descent))

	canvas := textCanvas()
	canvas.Get("canvas").Set("width", bounds.Dx()) // This also clears the canvas and its settings.
	canvas.Get("canvas").Set("height", bounds.Dy())
	canvas.Set("font", cssFont(font))
	canvas.Set("fillStyle", "white")
	canvas.Set("textAlign", "left")
	if rightToLeft {
		canvas.Set("direction", "rtl")
	}
	canvas.Call("fillText", line, -bounds.Min.X, -bounds.Min.Y, width)

	drawn := image.NewNRGBA(bounds)
	js.CopyBytesToGo(drawn.Pix, canvas.Call("getImageData", 0, 0, bounds.Dx(), bounds.Dy()).Get("data"))
	premultiplied := image.NewRGBA(bounds)
	draw.Draw(premultiplied, bounds, drawn, bounds.Min, draw.Src)
	return premultiplied
}
