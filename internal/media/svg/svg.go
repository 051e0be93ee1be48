// Package svg draws the SVG files in icon themes.
//
// Parse does everything that can fail. It reads the XML into elements, applies
// the style sheets, and builds a scene in which every reference is resolved and
// every cost is counted. Draw only walks that scene. A feature that would be
// visible but cannot be drawn is named in an UnsupportedError, never left out.
// Nothing is ever read from another file or from the network.
//
// The package strokes and fills for itself, because rasterx strokes in 1/64ths
// of a pixel with a pen that cannot be transformed, and x/image/vector sums
// signed area, which is neither of SVG's fill rules.
package svg

import (
	"image"

	"github.com/srwiley/rasterx"
)

// A Drawing is a picture that is ready to be drawn at any size.
type Drawing struct {
	size  point
	scene *node
}

// Parse reads an SVG file, which may be gzipped. The error is an
// *UnsupportedError if the file is sound but shows something that cannot be drawn.
func Parse(data []byte) (*Drawing, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	doc, err := readDocument(text)
	if err != nil {
		return nil, err
	}
	b := newBuilder(doc)
	b.cascade()
	scene := b.root()
	if b.err != nil {
		return nil, b.err
	}
	if len(b.unsupported) > 0 {
		return nil, newUnsupportedError(b.unsupported)
	}
	return &Drawing{size: b.size, scene: scene}, nil
}

// Size returns the picture's own size in pixels, which gives its shape.
func (d *Drawing) Size() (width, height float64) { return d.size.x, d.size.y }

// Draw draws the whole picture over dst, scaled to the rectangle and clipped to
// it. The rectangle may stick out of dst. Draw is safe for concurrent use.
func (d *Drawing) Draw(dst *image.RGBA, x, y, width, height float64) {
	frame := rectangle(x, y, width, height)
	if frame.empty() || !frame.within(maxFrame) {
		return
	}
	area := frame.pixels(dst.Rect)
	if area.Empty() {
		return
	}
	r, ok := renderers.Get().(*renderer)
	if !ok {
		r = new(renderer)
	}
	defer renderers.Put(r)
	r.frame = frame
	r.view = rasterx.Identity.Translate(x, y).Scale(width/d.size.x, height/d.size.y)
	r.zoom = min(stretch(r.view), finestZoom(d.size))

	rows := max(1, bandPixels/area.Dx())
	for top := area.Min.Y; top < area.Max.Y; top += rows {
		band := image.Rect(area.Min.X, top, area.Max.X, min(top+rows, area.Max.Y))
		r.draw(dst.SubImage(band).(*image.RGBA), d.scene, 1)
	}
}
