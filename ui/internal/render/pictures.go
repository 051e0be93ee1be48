package render

import (
	"image"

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
