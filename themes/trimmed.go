package themes

import (
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"spellcast/internal/media/art"
)

// trimMargin is how many transparent pixels are kept around what is visible, so that its edges can be smoothed.
const trimMargin = 8

// A trimmedMipmap is a mipmap without its transparent margins. A figure's part covers little of its canvas, so this
// takes far less memory, and is quicker to draw.
type trimmedMipmap []trimmedLevel

// A trimmedLevel is the visible part of one level of a mipmap, with the size of the whole level.
type trimmedLevel struct {
	img  *image.RGBA
	size image.Point
}

func (m mipmap) trimmed() trimmedMipmap {
	var levels trimmedMipmap
	for _, img := range m {
		visible := art.VisibleBounds(img).Inset(-trimMargin)
		levels = append(levels, trimmedLevel{img: art.Crop(img, visible), size: img.Rect.Size()})
	}
	return levels
}

// byteCount returns the memory that the pixels take.
func (m trimmedMipmap) byteCount() int {
	count := 0
	for _, level := range m {
		count += len(level.img.Pix)
	}
	return count
}

func (m trimmedMipmap) size() (width, height float64) {
	return float64(m[0].size.X), float64(m[0].size.Y)
}

// draw implements picture. It scales the smallest level that is at least as large as r, or else the largest level.
func (m trimmedMipmap) draw(dst *image.RGBA, r image.Rectangle, style pictureStyle) {
	src := m[0]
	for _, level := range m {
		if level.size.X >= r.Dx() && level.size.Y >= r.Dy() {
			src = level
		}
	}
	scaler := style.scaler(m[0].size.X, r.Dx())
	scaler.Transform(dst, scaleOnto(src.size, r), src.img, src.img.Rect, draw.Over, nil)
}

// scaleOnto returns the transform that stretches an image of the given size over a rectangle.
func scaleOnto(size image.Point, r image.Rectangle) f64.Aff3 {
	scaleX, scaleY := float64(r.Dx())/float64(size.X), float64(r.Dy())/float64(size.Y)
	return f64.Aff3{scaleX, 0, float64(r.Min.X), 0, scaleY, float64(r.Min.Y)}
}
