package themes

import (
	"image"

	"golang.org/x/image/draw"
)

// smallestMipmapSide is the size, in pixels, at or below which a bitmap is not halved again.
const smallestMipmapSide = 64

// A mipmap is a picture that holds a bitmap at several sizes, each half of the one before, so that it can be scaled
// quickly to any size.
type mipmap []*image.RGBA

// newMipmap returns the mipmap of an image. To save memory, it omits the levels that are at least twice maxShownSide.
func newMipmap(img *image.RGBA, maxShownSide int) mipmap {
	var levels mipmap
	for {
		side := max(img.Rect.Dx(), img.Rect.Dy())
		if side < 2*maxShownSide {
			levels = append(levels, img)
		}
		if side <= smallestMipmapSide {
			return levels
		}
		img = halve(img)
	}
}

// halve returns an image of half the size, rounded up, in which each pixel is the mean of four. If the width or the
// height is odd, the last column or row is used twice.
func halve(img *image.RGBA) *image.RGBA {
	const channels = 4
	width, height := img.Rect.Dx(), img.Rect.Dy()
	half := image.NewRGBA(image.Rect(0, 0, (width+1)/2, (height+1)/2))
	for y := range half.Rect.Dy() {
		upper := img.Pix[2*y*img.Stride:]
		lower := img.Pix[min(2*y+1, height-1)*img.Stride:]
		row := half.Pix[y*half.Stride:]
		for x := range half.Rect.Dx() {
			left, right := 2*x*channels, min(2*x+1, width-1)*channels
			for c := range channels {
				sum := int(upper[left+c]) + int(upper[right+c]) + int(lower[left+c]) + int(lower[right+c])
				row[x*channels+c] = uint8((sum + 2) / 4)
			}
		}
	}
	return half
}

func (m mipmap) size() (width, height float64) {
	return float64(m[0].Rect.Dx()), float64(m[0].Rect.Dy())
}

// levelFor returns the smallest level that is at least twice as large as r, or else the largest level.
func (m mipmap) levelFor(r image.Rectangle) *image.RGBA {
	best := m[0]
	for _, level := range m {
		if level.Rect.Dx() >= 2*r.Dx() && level.Rect.Dy() >= 2*r.Dy() {
			best = level
		}
	}
	return best
}

// scaler returns the way to scale a bitmap from one width to another. Even pixel art is smoothed when it is shrunk,
// because otherwise whole rows would be dropped.
func (s pictureStyle) scaler(fromWidth, toWidth int) draw.Interpolator {
	if s.pixelArt && toWidth >= fromWidth {
		return draw.NearestNeighbor
	}
	return draw.CatmullRom
}

// draw implements picture.
func (m mipmap) draw(dst *image.RGBA, r image.Rectangle, style pictureStyle) {
	scaler := style.scaler(m[0].Rect.Dx(), r.Dx())
	src := m.levelFor(r)
	if r.In(dst.Rect) {
		scaler.Scale(dst, r, src, src.Rect, draw.Over, nil)
		return
	}
	// Scale would allocate memory for the part of r that is outside dst too, and Transform does not.
	scaler.Transform(dst, scaleOnto(src.Rect.Size(), r), src, src.Rect, draw.Over, nil)
}
