package themes

import (
	"bytes"
	"encoding/binary"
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

// widen mends a lossy WebP picture, whose levels run from 16 to 235, though package image takes them to run from 0 to 255.
func widen(img image.Image) {
	planes, _ := img.(*image.YCbCr)
	if withAlpha, ok := img.(*image.NYCbCrA); ok {
		planes = &withAlpha.YCbCr
	}
	stretch := func(plane []byte, from, to, by float64) {
		for i, level := range plane {
			plane[i] = uint8(max(0, min(0xff, (float64(level)-from)*by+to+0.5)))
		}
	}
	if planes != nil {
		stretch(planes.Y, 16, 0, 255.0/219)
		stretch(planes.Cb, 128, 128, 255.0/224)
		stretch(planes.Cr, 128, 128, 255.0/224)
	}
}

// orientation returns the Exif number that says how a camera was held, from 1 to 8.
func orientation(jpeg []byte) int {
	const tag = 0x0112
	_, exif, _ := bytes.Cut(jpeg[:min(len(jpeg), 1<<17)], []byte("Exif\x00\x00"))
	if len(exif) < 10 {
		return 1
	}
	order := binary.ByteOrder(binary.BigEndian)
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	table := exif[min(int64(order.Uint32(exif[4:])), int64(len(exif)-2)):]
	for n, field := order.Uint16(table), table[2:]; n > 0 && len(field) >= 12; n, field = n-1, field[12:] {
		if order.Uint16(field) == tag {
			return max(1, min(8, int(order.Uint16(field[8:]))))
		}
	}
	return 1
}

func upright(img *image.RGBA, orientation int) *image.RGBA {
	if orientation == 1 {
		return img
	}
	w, h := float64(img.Rect.Dx()), float64(img.Rect.Dy())
	turned := image.NewRGBA(img.Rect)
	if orientation >= 5 {
		turned = image.NewRGBA(image.Rect(0, 0, img.Rect.Dy(), img.Rect.Dx()))
	}
	draw.NearestNeighbor.Transform(turned, [...][6]float64{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation], img, img.Rect, draw.Src, nil)
	return turned
}
