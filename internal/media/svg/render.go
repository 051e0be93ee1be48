package svg

import (
	"image"
	"sync"
)

// A renderer holds all that changes during one call to Draw.
type renderer struct {
	frame      box     // the rectangle that Draw was given
	view       matrix  // from the picture to pixels
	zoom       float64 // how finely curves are divided
	tracer     tracer
	rasteriser rasteriser
	brush      brush
	spare      [][]byte // the pixels of finished layers
}

// renderers keeps their buffers from one call to the next.
var renderers sync.Pool

// draw draws a node over dst, faded by the opacity.
func (r *renderer) draw(dst *image.RGBA, n *node, opacity float64) {
	if n.bounds.empty() {
		return
	}
	// The margin allows for curves being divided otherwise than when they were measured.
	area := n.bounds.transformed(r.view).grown(1).pixels(dst.Rect)
	if area.Empty() {
		return
	}
	opacity *= n.opacity
	switch {
	case n.shape != nil:
		edges := r.tracer.trace(n.shape, r.view.Mult(n.shape.matrix), r.zoom)
		r.brush.load(dst, n.shape.paint, opacity, r.view)
		r.rasteriser.fill(edges, n.shape.evenOdd, area, r.frame, &r.brush)
		r.brush = brush{} // a pooled renderer must not keep dst alive
	case n.mask == nil && (opacity == 1 || len(n.children) == 1):
		for _, child := range n.children {
			r.draw(dst, child, opacity)
		}
	default:
		r.drawLayered(dst, area, n, opacity)
	}
}

// drawLayered draws a group on its own first, so that it fades and is masked as one.
func (r *renderer) drawLayered(dst *image.RGBA, area image.Rectangle, n *node, opacity float64) {
	layer := r.newLayer(area)
	defer r.release(layer)
	for _, child := range n.children {
		r.draw(layer, child, 1)
	}
	if n.mask != nil {
		mask := r.newLayer(area)
		defer r.release(mask)
		r.draw(mask, n.mask, 1)
		applyMask(layer, mask, n.luminance)
	}
	composite(dst, layer, opacity)
}

func (r *renderer) newLayer(area image.Rectangle) *image.RGBA {
	var pixels []byte
	if last := len(r.spare) - 1; last >= 0 {
		pixels, r.spare = r.spare[last][:0], r.spare[:last]
	}
	pixels = append(pixels, make([]byte, 4*area.Dx()*area.Dy())...)
	return &image.RGBA{Pix: pixels, Stride: 4 * area.Dx(), Rect: area}
}

func (r *renderer) release(layer *image.RGBA) { r.spare = append(r.spare, layer.Pix) }
