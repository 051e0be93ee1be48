package render

import (
	"image"
	"image/color"
	"math"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/ui/internal/scene"
)

// These sizes are in pixels.
const (
	// maxWholeBoxSide is the side of the largest box that gets a sprite of its own size.
	maxWholeBoxSide = 64
	// maxShapeSide is the side of the largest sprite for a shape.
	maxShapeSide = 256
	// glowSide is the side of the one sprite for a Glow, which has no sharp edge to lose when it is stretched. A glow
	// can be large, so it is drawn without linear filtering, which is several times slower with software drawing.
	glowSide = 384
)

// drawBox draws a filled or outlined box. A small box, of which a frame has many alike, is one sprite. A large box is
// drawn as a nine-patch, so that one small sprite serves for every size.
func (r *Renderer) drawBox(mark *scene.Mark) {
	rect := r.toPixelRect(mark.Rect)
	rect.Max.X = max(rect.Max.X, rect.Min.X+1)
	rect.Max.Y = max(rect.Max.Y, rect.Min.Y+1)
	key := spriteKey{kind: scene.Box, corners: mark.Corners, size: rect.Size()}
	if mark.Width > 0 {
		key.width = max(1, r.toPixels(mark.Width))
	}
	key.radius = min(max(r.toPixels(mark.Radius), key.width), rect.Dx()/2, rect.Dy()/2)

	patch := ninePatch{patches: allPatches}
	isSmall := rect.Dx() <= maxWholeBoxSide && rect.Dy() <= maxWholeBoxSide
	switch {
	case isSmall || mark.Corners == scene.HatchedCorners: // Stripes cannot be stretched.
	case mark.Corners == scene.PointedCorners || mark.Corners == scene.SlantedCorners:
		patch.corner.X = key.radius + key.width + 1
		key.size.X = 2*patch.corner.X + 1
	default:
		side := key.radius
		if mark.Corners == scene.CutCorners {
			side += key.width // The inner edge of a cut outline turns further from the corner than the outer edge.
		}
		patch.corner = image.Pt(side, side)
		key.size = image.Pt(2*side+1, 2*side+1)
		if key.width > 0 {
			patch.patches = borderPatches
		}
	}
	patch.sprite = r.cachedSprite(key, func() *image.RGBA {
		return rasteriseBox(key.size, key.corners, key.radius, key.width)
	})
	if isSmall && mark.Gradient == scene.NoGradient {
		r.batch.addSprite(patch.sprite, rect.Min, mark.Colour)
		return
	}
	r.batch.addNinePatch(patch, rect, mark)
}

// drawOffcuts draws the corners that a box with cut corners lacks.
func (r *Renderer) drawOffcuts(mark *scene.Mark) {
	cut := r.toPixels(mark.Radius)
	corners := r.cachedSprite(spriteKey{kind: scene.Offcuts, radius: cut}, func() *image.RGBA {
		return rasteriseOffcuts(cut)
	})
	patch := ninePatch{sprite: corners, corner: image.Pt(cut, cut), patches: cornerPatches}
	r.batch.addNinePatch(patch, r.toPixelRect(mark.Rect), mark)
}

// drawShape draws a plain shape, such as a Disc or a Star, stretched over a rectangle.
func (r *Renderer) drawShape(kind scene.Kind, rect scene.Rect, colour color.NRGBA) {
	side, filter := glowSide, ebiten.FilterNearest
	if kind != scene.Glow {
		filter = ebiten.FilterLinear
		// The next power of two, from 8 up, is less than twice the size drawn, so linear filtering still looks smooth.
		drawnSide := r.toPixels(max(rect.W, rect.H))
		side = min(1<<bits.Len(uint(max(4, drawnSide-1))), maxShapeSide)
	}
	key := spriteKey{kind: kind, size: image.Pt(side, side)}
	shape := r.cachedSprite(key, func() *image.RGBA { return rasteriseShape(kind, side) })
	r.batch.addFilteredSprite(shape, filter, rect, r.scale, 0, colour)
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
