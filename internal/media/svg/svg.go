// Package svg parses and draws the SVG files in themes.
//
// [Parse] does everything that can fail. It reads the XML into elements, applies the style sheets, and builds a scene
// graph in which every reference is resolved and every cost has been counted against a limit. [Drawing.Draw] only walks
// that scene graph. A feature that would be visible but cannot be drawn is named in an [UnsupportedError], and is never
// silently left out. Nothing is ever read from another file or from the network.
//
// The package has its own stroker and rasteriser for two reasons: rasterx strokes in 64ths of a pixel with a pen that
// cannot be transformed, and x/image/vector sums signed area, which is neither of SVG's fill rules.
package svg

import (
	"image"

	"github.com/srwiley/rasterx"
)

// A Drawing is a parsed SVG picture that can be drawn at any size.
type Drawing struct {
	size  point
	scene *node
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
	return &Drawing{size: state.canvas.size(), scene: scene}, nil
}

// Size returns the picture's intrinsic size in pixels, which gives its aspect ratio.
func (d *Drawing) Size() (width, height float64) { return d.size.x, d.size.y }

// Draw composites the whole picture over dst, scaled to the given rectangle and clipped to it. The rectangle may extend
// beyond dst. Draw is safe for concurrent use.
func (d *Drawing) Draw(dst *image.RGBA, x, y, width, height float64) {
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
	r.view = rasterx.Identity.Translate(x, y).Scale(width/d.size.x, height/d.size.y)
	r.zoom = min(maxScale(r.view), maxZoom(d.size))

	rowsPerBand := max(1, bandPixels/area.Dx())
	for top := area.Min.Y; top < area.Max.Y; top += rowsPerBand {
		band := image.Rect(area.Min.X, top, area.Max.X, min(top+rowsPerBand, area.Max.Y))
		r.draw(dst.SubImage(band).(*image.RGBA), d.scene, 1)
	}
}
