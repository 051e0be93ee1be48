// Package render draws the marks of a scene with Ebitengine. To stay fast without a GPU, it repaints only the parts
// of the window that have changed, and rasterises each shape, picture and glyph once, into a texture atlas.
package render

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/themes"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/scene"
)

// maxAtlasPixels is the area past which the atlas is cleared and filled again. Above a scale of 1, the limit grows
// with the square of the scale.
const maxAtlasPixels = 6 * pageSide * pageSide

// A Renderer draws the frames of one window. It remembers the last frame, so as to repaint only what differs.
type Renderer struct {
	fonts *fonts.Library

	// lastFrame holds the marks that are on the screen. Emptying it makes the next Draw repaint everything.
	lastFrame []scene.Mark
	// frame is the buffer in which the next frame's marks are prepared.
	frame      []scene.Mark
	screenSize image.Point
	// scale is the number of pixels to a point.
	scale float64

	atlas atlas
	// sprites caches the shapes and pictures that are in the atlas.
	sprites map[spriteKey]sprite
	// frames caches the theme's frames that are in the atlas.
	frames map[spriteKey]ninePatch
	// glyphs caches the glyphs that are in the atlas.
	glyphs map[glyphKey]sprite
	// lines caches the lines of text that have been shaped.
	lines map[lineKey][]placedGlyph
	// art caches the backdrops and the sheets of sprites, which are too large for the atlas.
	art   artCache
	batch batch
}

// A spriteKey identifies a rasterised shape or picture. Its lengths are in pixels, and the fields that do not apply
// to its kind are zero.
type spriteKey struct {
	kind scene.Kind
	// theme and name identify a picture.
	theme *themes.Theme
	name  string
	size  image.Point
	// corners and radius are the style and the size of a box's corners.
	corners scene.Corners
	radius  int
	// width is the thickness of a box's outline or, in half pixels, of a line.
	width int
}

// New returns a renderer for a window that shows nothing yet.
func New(library *fonts.Library) *Renderer {
	return &Renderer{
		fonts:   library,
		sprites: map[spriteKey]sprite{},
		frames:  map[spriteKey]ninePatch{},
		glyphs:  map[glyphKey]sprite{},
		lines:   map[lineKey][]placedGlyph{},
	}
}

// Invalidate empties the atlas, and makes the next Draw repaint everything. Call it when the same marks would look
// different, as they do after a change of fonts.
func (r *Renderer) Invalidate() {
	r.lastFrame = r.lastFrame[:0]
	r.atlas.clear()
	clear(r.sprites)
	clear(r.frames)
	clear(r.glyphs)
	clear(r.lines)
}

// Poll has the art that the latest frame lacks rasterised in the background. It reports whether a backdrop or a sheet
// of sprites has just become ready, in which case the caller should call Draw.
func (r *Renderer) Poll() bool {
	arrived := r.art.poll()
	if arrived == nil {
		return false
	}
	for i := range r.lastFrame {
		mark := &r.lastFrame[i]
		isSheetUser := mark.Kind == scene.Sprite && mark.Sprite.Sheet == arrived.key.sheet
		if isSheetUser || mark.Kind == scene.Backdrop && mark.Backdrop == arrived.key.backdrop {
			mark.Colour = color.NRGBA{} // No mark of the next frame is transparent, so this one will be repainted.
		}
	}
	return true
}

// IsLoading reports whether the latest frame lacks art that is still being rasterised.
func (r *Renderer) IsLoading() bool { return r.art.isLoading() }

// Draw updates the screen to show the marks, at a scale of so many pixels to a point. The screen must keep its pixels
// from one call to the next.
func (r *Renderer) Draw(screen *ebiten.Image, marks []scene.Mark, scale float64) {
	isAtlasFull := float64(r.atlas.pixelCount) > maxAtlasPixels*max(1, scale*scale)
	if scale != r.scale || isAtlasFull {
		r.Invalidate()
	}
	r.scale = scale
	if size := screen.Bounds().Size(); size != r.screenSize {
		r.screenSize = size
		r.lastFrame = r.lastFrame[:0]
	}
	r.frame = append(r.frame[:0], marks...)
	r.requestArt(r.frame)
	for _, dirty := range scene.Changes(r.lastFrame, r.frame) {
		r.repaint(screen, r.frame, dirty)
	}
	r.lastFrame, r.frame = r.frame, r.lastFrame
}

// ForcePresent repaints one corner of the screen as it is. Ebitengine presents the screen only after a frame that
// drew on it, so this makes it present the whole screen again.
func (r *Renderer) ForcePresent(screen *ebiten.Image) {
	r.repaint(screen, r.lastFrame, scene.Rect{W: 1, H: 1})
}

// repaint draws the marks that touch a dirty rectangle, clipped to that rectangle.
func (r *Renderer) repaint(screen *ebiten.Image, marks []scene.Mark, dirty scene.Rect) {
	// The margins cover what rounding to whole pixels can add.
	dirtyPixels := r.toPixelRect(dirty.Inset(-1, -1))
	nearby := dirty.Inset(-3, -3)
	marks = marks[r.firstVisibleMark(marks, dirtyPixels):]
	var clip scene.Rect
	for i := range marks {
		mark := &marks[i]
		if mark.Bounds().Intersect(nearby).Empty() {
			continue
		}
		if mark.Clip != clip {
			r.batch.flush()
			clip = mark.Clip
			r.batch.target, _ = screen.SubImage(dirtyPixels.Intersect(r.toPixelRect(clip))).(*ebiten.Image)
		}
		r.drawMark(mark)
	}
	r.batch.flush()
}

// drawMark adds the triangles of one mark to the batch.
func (r *Renderer) drawMark(mark *scene.Mark) {
	switch mark.Kind {
	case scene.Box:
		r.drawBox(mark)
	case scene.Offcuts:
		r.drawOffcuts(mark)
	case scene.Frame:
		r.drawFrame(mark)
	case scene.Text:
		r.drawText(mark)
	case scene.Picture:
		r.drawPicture(mark)
	case scene.Backdrop:
		r.drawBackdrop(mark)
	case scene.Sprite:
		r.drawSprite(mark)
	case scene.Preload:
	case scene.Line:
		r.drawLine(mark)
	case scene.Glow, scene.Disc, scene.Ring, scene.Spark, scene.Burst, scene.Triangle, scene.Star, scene.StarFacets:
		r.drawShape(mark.Kind, mark.Rect, mark.Colour)
	}
}

// toPixels converts a length or a coordinate from points to the nearest whole pixel.
func (r *Renderer) toPixels(points float64) int { return int(math.Round(points * r.scale)) }

// toPixelRect rounds each edge of a rectangle to a whole pixel, so that straight edges are sharp at any scale.
func (r *Renderer) toPixelRect(rect scene.Rect) image.Rectangle {
	return image.Rect(r.toPixels(rect.X), r.toPixels(rect.Y), r.toPixels(rect.Right()), r.toPixels(rect.Bottom()))
}

// cachedSprite returns the sprite for a key. If the atlas does not hold it yet, rasterise is called for its pixels.
func (r *Renderer) cachedSprite(key spriteKey, rasterise func() *image.RGBA) sprite {
	s, ok := r.sprites[key]
	if !ok {
		s = r.atlas.addPixels(rasterise())
		r.sprites[key] = s
	}
	return s
}
