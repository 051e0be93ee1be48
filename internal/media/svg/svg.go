// Package svg parses and draws the SVG files in themes.
//
// [Parse] does everything that can fail. It reads the XML into elements, applies the style sheets, and builds a scene
// graph in which every reference is resolved and every cost has been counted against a limit. [Drawing.Draw] only walks
// that scene graph. A feature that would be visible but cannot be drawn is never silently left out. It is named in a
// [Warning] if the picture is of use without it, and otherwise in an [UnsupportedError]. An invalid value is ignored
// with a Warning. Nothing is ever read from another file or from the network.
//
// The package has its own stroker and rasteriser for two reasons: rasterx strokes in 64ths of a pixel with a pen that
// cannot be transformed, and x/image/vector sums signed area, which is neither of SVG's fill rules.
package svg

import (
	"image"
	"image/color"

	"github.com/srwiley/rasterx"
)

// A Drawing is a parsed SVG picture that can be drawn at any size.
type Drawing struct {
	size     point
	scene    *node
	warnings []Warning
}

// Parse reads an SVG file, which may be gzipped. The error is an *UnsupportedError if the file is valid but shows
// something that this package cannot draw.
func Parse(data []byte) (*Drawing, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	doc, err := readDocument(text)
	if err != nil {
		return nil, err
	}
	state := newParseState(doc)
	applyCascade(state)
	scene := newSceneBuilder(state).buildRoot()
	if err := state.diag.result(); err != nil {
		return nil, err
	}
	return &Drawing{size: state.canvas.size(), scene: scene, warnings: state.diag.warnings}, nil
}

// Size returns the picture's intrinsic size in pixels, which gives its aspect ratio.
func (d *Drawing) Size() (width, height float64) { return d.size.x, d.size.y }

// Warnings returns the parts of the file that the picture is drawn without. The caller must not change the result.
func (d *Drawing) Warnings() []Warning { return d.warnings }

// Draw composites the whole picture over dst, scaled to the given rectangle and clipped to it. The rectangle may extend
// beyond dst. Unless the file says otherwise, currentColor is black. Draw is safe for concurrent use.
func (d *Drawing) Draw(dst *image.RGBA, x, y, width, height float64) {
	d.DrawInColour(dst, x, y, width, height, color.NRGBA{})
}

// DrawInColour is like [Drawing.Draw], but currentColor is the given colour, whose alpha is ignored.
func (d *Drawing) DrawInColour(dst *image.RGBA, x, y, width, height float64, current color.NRGBA) {
	frame := rectangle(x, y, width, height)
	if frame.isEmpty() || !frame.isWithin(maxFrameCoordinate) {
		return
	}
	area := frame.pixels(dst.Rect)
	if area.Empty() {
		return
	}
	r := rendererPool.Get().(*renderer)
	defer rendererPool.Put(r)
	r.frame = frame
	r.currentColour = colour{r: float64(current.R) / 255, g: float64(current.G) / 255, b: float64(current.B) / 255}
	r.view = rasterx.Identity.Translate(x, y).Scale(width/d.size.x, height/d.size.y)
	r.zoom = min(maxScale(r.view), maxZoom(d.size))

	rowsPerBand := max(1, bandPixels/area.Dx())
	for top := area.Min.Y; top < area.Max.Y; top += rowsPerBand {
		band := image.Rect(area.Min.X, top, area.Max.X, min(top+rowsPerBand, area.Max.Y))
		r.draw(dst.SubImage(band).(*image.RGBA), d.scene, 1)
	}
}
