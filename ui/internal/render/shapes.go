package render

import (
	"image"
	"image/color"
	"math"
	"math/bits"

	"spellcast/ui/internal/scene"
)

// These sizes are in pixels.
const (
	// maxWholeBoxSide is the side of the largest box that gets a sprite of its own size.
	maxWholeBoxSide = 64
	// maxShapeSide is the side of the largest sprite for a shape.
	maxShapeSide = 256
	// glowSide is the side of the one sprite for a Glow, which has no sharp edge to lose when it is stretched.
	glowSide = 64
)

// drawBox draws a filled or outlined rounded rectangle. A small box, of which a frame has many alike, is one sprite.
// A large box is drawn as a nine-patch, so that one small sprite serves for every size.
func (r *Renderer) drawBox(mark *scene.Mark) {
	rect := r.toPixelRect(mark.Rect)
	rect.Max.X = max(rect.Max.X, rect.Min.X+1)
	rect.Max.Y = max(rect.Max.Y, rect.Min.Y+1)
	isOutline := mark.Width > 0
	outlineWidth := 0
	if isOutline {
		outlineWidth = max(1, r.toPixels(mark.Width))
	}
	radius := min(max(r.toPixels(mark.Radius), outlineWidth), rect.Dx()/2, rect.Dy()/2)

	if rect.Dx() <= maxWholeBoxSide && rect.Dy() <= maxWholeBoxSide {
		r.batch.addSprite(r.boxSprite(rect.Size(), radius, outlineWidth), rect.Min, mark.Colour)
		return
	}
	corners := r.boxSprite(image.Pt(2*radius+1, 2*radius+1), radius, outlineWidth)
	r.batch.addNinePatch(corners, rect, radius, isOutline, mark.Colour)
}

// boxSprite returns a white rounded rectangle, which is filled if outlineWidth is 0. The lengths are in pixels.
func (r *Renderer) boxSprite(size image.Point, radius, outlineWidth int) sprite {
	key := spriteKey{kind: scene.Box, size: size, radius: radius, width: outlineWidth}
	return r.cachedSprite(key, func() *image.RGBA { return rasteriseBox(size, radius, outlineWidth) })
}

// drawShape draws a Glow, Disc, Ring or Spark, stretched over a rectangle.
func (r *Renderer) drawShape(kind scene.Kind, rect scene.Rect, colour color.NRGBA) {
	side := glowSide
	if kind != scene.Glow {
		// The next power of two, from 8 up, is less than twice the size drawn, so linear filtering still looks smooth.
		drawnSide := r.toPixels(max(rect.W, rect.H))
		side = min(1<<bits.Len(uint(max(4, drawnSide-1))), maxShapeSide)
	}
	key := spriteKey{kind: kind, size: image.Pt(side, side)}
	shape := r.cachedSprite(key, func() *image.RGBA { return rasteriseShape(kind, side) })
	r.batch.addStretchedSprite(shape, rect, r.scale, 0, colour)
}

// drawLine draws a line by stretching and rotating a short horizontal strip, and rounds its ends with discs.
func (r *Renderer) drawLine(mark *scene.Mark) {
	halfPixels := max(2, r.toPixels(2*mark.Width)) // the width of the line
	key := spriteKey{kind: scene.Line, width: halfPixels}
	strip := r.cachedSprite(key, func() *image.RGBA { return rasteriseStrip(halfPixels) })
	dx, dy := mark.To.X-mark.From.X, mark.To.Y-mark.From.Y
	middle := mark.From.Towards(mark.To, 0.5)
	unrotated := middle.Around(math.Hypot(dx, dy), float64(strip.rect.Dy())/r.scale)
	r.batch.addStretchedSprite(strip, unrotated, r.scale, math.Atan2(dy, dx), mark.Colour)

	// A thin line needs no round ends, and on a translucent line the discs would show as beads.
	if mark.Colour.A == 0xff && halfPixels > 3 {
		r.drawShape(scene.Disc, mark.From.Square(mark.Width), mark.Colour)
		r.drawShape(scene.Disc, mark.To.Square(mark.Width), mark.Colour)
	}
}
