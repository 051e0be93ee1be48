package themes

import "image"

// expandVideoRange corrects a decoded lossy WebP picture in place. Its levels are in video range, with luma from 16 to
// 235, but package image treats them as running from 0 to 255. A lossless picture is not YCbCr, and is left alone.
func expandVideoRange(img image.Image) {
	var planes *image.YCbCr
	switch img := img.(type) {
	case *image.YCbCr:
		planes = img
	case *image.NYCbCrA:
		planes = &img.YCbCr
	default:
		return
	}
	const lumaBlack, lumaRange = 16, 219
	const chromaZero, chromaRange = 128, 224
	rescaleLevels(planes.Y, lumaBlack, 0, 255.0/lumaRange)
	rescaleLevels(planes.Cb, chromaZero, chromaZero, 255.0/chromaRange)
	rescaleLevels(planes.Cr, chromaZero, chromaZero, 255.0/chromaRange)
}

// rescaleLevels maps the level oldZero to newZero, and multiplies each level's distance from it by scale.
func rescaleLevels(plane []byte, oldZero, newZero, scale float64) {
	for i, level := range plane {
		plane[i] = uint8(max(0, min(0xff, (float64(level)-oldZero)*scale+newZero+0.5)))
	}
}
