package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// rasterisePicture returns one of a theme's pictures at a size in pixels. If the theme cannot supply the picture,
// the result is transparent.
func rasterisePicture(theme *themes.Theme, name string, size image.Point) *image.RGBA {
	picture, err := theme.Picture(name, size.X, size.Y)
	if err != nil {
		return image.NewRGBA(image.Rectangle{Max: size})
	}
	return picture
}

// drawPicture draws a Picture mark. Unless the mark is stretched or rotated, it is aligned to pixels and so sharp.
func (r *Renderer) drawPicture(mark *scene.Mark) {
	side := max(1, r.toPixels(mark.Size))
	key := spriteKey{kind: scene.Picture, theme: mark.Theme, name: mark.Text, size: image.Pt(side, side)}
	picture := r.cachedSprite(key, func() *image.RGBA { return rasterisePicture(key.theme, key.name, key.size) })
	if mark.Rect.W == mark.Size && mark.Rect.H == mark.Size && mark.Angle == 0 {
		r.batch.addSprite(picture, r.toPixelRect(mark.Rect).Min, mark.Colour)
	} else {
		r.batch.addStretchedSprite(picture, mark.Rect, r.scale, mark.Angle, mark.Colour)
	}
}

// drawBackdrop draws a Backdrop mark. If the cache holds a different backdrop, drawBackdrop requests the right one,
// and stretches the old one to stand in for it.
func (r *Renderer) drawBackdrop(mark *scene.Mark) {
	rect := r.toPixelRect(mark.Rect)
	key := backdropKey{theme: mark.Theme, name: mark.Text, size: rect.Size(), radius: r.toPixels(mark.Radius)}
	if key == r.backdrop.key {
		r.batch.addSprite(r.backdrop.sprite(), rect.Min, mark.Colour)
		return
	}
	if r.backdrop.texture != nil {
		r.batch.addStretchedSprite(r.backdrop.sprite(), mark.Rect, r.scale, 0, mark.Colour)
	}
	if !rect.Empty() {
		r.backdrop.request(key)
	}
}

// A backdropKey identifies a rasterised backdrop. Its lengths are in pixels.
type backdropKey struct {
	theme  *themes.Theme
	name   string
	size   image.Point
	radius int
}

// A backdropCache holds one backdrop. A backdrop is slow to rasterise, so a background goroutine does that.
type backdropCache struct {
	// texture is nil until the first backdrop is ready.
	texture *ebiten.Image
	// key identifies the backdrop in texture.
	key backdropKey
	// pending delivers the backdrop that is being rasterised. It is nil while none is.
	pending chan *image.RGBA
	// pendingKey identifies the backdrop that pending will deliver.
	pendingKey backdropKey
}

func (c *backdropCache) sprite() sprite { return sprite{texture: c.texture, rect: c.texture.Bounds()} }

// request starts to rasterise a backdrop, unless one is already being rasterised.
func (c *backdropCache) request(key backdropKey) {
	if c.pending != nil {
		return
	}
	pending := make(chan *image.RGBA, 1)
	c.pending = pending
	c.pendingKey = key
	go func() {
		picture := rasterisePicture(key.theme, key.name, key.size)
		roundCorners(picture, key.radius)
		pending <- picture
	}()
}

// poll replaces the cached backdrop with the pending one if that is ready, and reports whether it did.
func (c *backdropCache) poll() bool {
	select {
	case picture := <-c.pending:
		if c.texture != nil {
			c.texture.Deallocate()
		}
		c.texture = ebiten.NewImageFromImageWithOptions(picture, &ebiten.NewImageFromImageOptions{Unmanaged: true})
		c.key = c.pendingKey
		c.pending = nil
		return true
	default:
		return false
	}
}
