package svg

import (
	"image"
	"sync"
)

// A renderer draws a scene graph. It holds all the state that changes during one call to Draw.
type renderer struct {
	frame box     // the rectangle that Draw was given, in pixels
	view  matrix  // from canvas space to pixels
	zoom  float64 // the scale for which curves are flattened
	// currentColour is the value of currentColor wherever the file does not set one.
	currentColour colour

	outliner    outliner
	rasteriser  rasteriser
	brush       brush    // a field, so that passing it as a spanPainter allocates nothing
	freeBuffers [][]byte // the pixel buffers of finished layers, for reuse
}

// rendererPool lets calls to Draw reuse each other's buffers.
var rendererPool = sync.Pool{New: func() any { return new(renderer) }}

// draw composites a node over dst, with an opacity that multiplies the node's own.
func (r *renderer) draw(dst *image.RGBA, n *node, opacity float64) {
	if n.bounds.isEmpty() {
		return
	}
	// The margin of one pixel allows for curves being flattened differently from when Parse measured them.
	area := n.bounds.transformed(r.view).outset(1).pixels(dst.Rect)
	if area.Empty() {
		return
	}
	opacity *= n.opacity
	switch {
	case n.shape != nil:
		r.drawShape(dst, area, n.shape, opacity)
	case n.mask == nil && (opacity == 1 || len(n.children) == 1):
		for _, child := range n.children {
			r.draw(dst, child, opacity)
		}
	default:
		r.drawThroughLayer(dst, area, n, opacity)
	}
}

func (r *renderer) drawShape(dst *image.RGBA, area image.Rectangle, s *shape, opacity float64) {
	edges := r.outliner.outline(s, r.view.Mult(s.matrix), r.zoom)
	r.brush = newBrush(dst, s.paint.resolved(r.currentColour), opacity, r.view)
	r.rasteriser.fill(edges, s.evenOdd, area, r.frame, &r.brush)
	r.brush = brush{} // a pooled renderer must not keep dst alive
}

// drawThroughLayer draws a group into an offscreen layer, so that its opacity and mask apply to the group as a whole.
func (r *renderer) drawThroughLayer(dst *image.RGBA, area image.Rectangle, n *node, opacity float64) {
	layer := r.newLayer(area)
	defer r.releaseLayer(layer)
	for _, child := range n.children {
		r.draw(layer, child, 1)
	}
	if n.mask != nil {
		mask := r.newLayer(area)
		defer r.releaseLayer(mask)
		r.draw(mask, n.mask, 1)
		multiplyByMask(layer, mask, n.maskType)
	}
	composite(dst, layer, opacity)
}

// newLayer returns a transparent image with the given bounds. It reuses the buffer of a released layer if it can.
func (r *renderer) newLayer(area image.Rectangle) *image.RGBA {
	var pix []byte
	if last := len(r.freeBuffers) - 1; last >= 0 {
		pix = r.freeBuffers[last][:0]
		r.freeBuffers = r.freeBuffers[:last]
	}
	pix = append(pix, make([]byte, bytesPerPixel*area.Dx()*area.Dy())...)
	return &image.RGBA{Pix: pix, Stride: bytesPerPixel * area.Dx(), Rect: area}
}

func (r *renderer) releaseLayer(layer *image.RGBA) { r.freeBuffers = append(r.freeBuffers, layer.Pix) }
