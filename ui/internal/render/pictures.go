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

// frameCornerSide is the side of each corner of a frame, in points. It is a third of the frame's picture.
const frameCornerSide = 26

// drawFrame draws a Frame mark.
func (r *Renderer) drawFrame(mark *scene.Mark) {
	key := spriteKey{kind: scene.Frame, theme: mark.Theme, name: mark.Text}
	frame, ok := r.frames[key]
	if !ok {
		side := r.toPixels(frameCornerSide)
		pixels := rasterisePicture(mark.Theme, mark.Text, image.Pt(3*side, 3*side))
		frame = ninePatch{sprite: r.atlas.addPixels(pixels), corner: image.Pt(side, side), patches: cornerPatches}
		if hasSides(pixels, side) {
			frame.patches = borderPatches
		}
		r.frames[key] = frame
	}
	r.batch.addNinePatch(frame, r.toPixelRect(mark.Rect), mark)
}

// hasSides reports whether the picture of a frame has anything between its corners, which have the given side.
func hasSides(frame *image.RGBA, cornerSide int) bool {
	for along := cornerSide; along < 2*cornerSide; along++ {
		for across := range 3 * cornerSide {
			if frame.RGBAAt(along, across).A > 0 || frame.RGBAAt(across, along).A > 0 {
				return true
			}
		}
	}
	return false
}
