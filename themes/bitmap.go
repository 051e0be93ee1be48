package themes

import (
	"image"

	"golang.org/x/image/draw"
)

// A bitmap is a picture of pixels, and then the same at half the size, and so on, so that it is quick to draw at any.
type bitmap []*image.RGBA

func newBitmap(img *image.RGBA, most int) (b bitmap) {
	for ; ; img = halve(img) {
		side := max(img.Rect.Dx(), img.Rect.Dy())
		if side < 2*most {
			b = append(b, img)
		}
		if side <= 64 {
			return b
		}
	}
}

func halve(img *image.RGBA) *image.RGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	half := image.NewRGBA(image.Rect(0, 0, (w+1)/2, (h+1)/2))
	for y := range half.Rect.Dy() {
		above, below, out := img.Pix[2*y*img.Stride:], img.Pix[min(2*y+1, h-1)*img.Stride:], half.Pix[y*half.Stride:]
		for i := range half.Stride {
			left, right := i/4*8+i%4, min(i/4*2+1, w-1)*4+i%4
			out[i] = uint8((int(above[left]) + int(above[right]) + int(below[left]) + int(below[right]) + 2) / 4)
		}
	}
	return half
}

func (b bitmap) size() (width, height float64) {
	return float64(b[0].Rect.Dx()), float64(b[0].Rect.Dy())
}

func (b bitmap) draw(dst *image.RGBA, r image.Rectangle, pixelArt bool) {
	src, scaler := b[0], draw.Interpolator(draw.CatmullRom)
	if pixelArt && r.Dx() >= src.Rect.Dx() { // to shrink so would drop whole rows
		scaler = draw.NearestNeighbor
	}
	for _, smaller := range b {
		if smaller.Rect.Dx() >= 2*r.Dx() && smaller.Rect.Dy() >= 2*r.Dy() {
			src = smaller
		}
	}
	if r.In(dst.Rect) {
		scaler.Scale(dst, r, src, src.Rect, draw.Src, nil)
		return
	}
	// Scale would take memory for all that sticks out too.
	across, down := float64(r.Dx())/float64(src.Rect.Dx()), float64(r.Dy())/float64(src.Rect.Dy())
	scaler.Transform(dst, [6]float64{across, 0, float64(r.Min.X), 0, down, float64(r.Min.Y)}, src, src.Rect, draw.Src, nil)
}
