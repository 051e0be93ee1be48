package themes

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/draw"
)

// This file mends what the decoders of JPEG and WebP leave undone.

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
