package themes

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// An Exif orientation is a number from 1 to 8 that says how the camera was held.
const (
	uprightOrientation       = 1
	firstSidewaysOrientation = 5 // from this value on, the width and the height are exchanged
	maxOrientation           = 8
)

// exifOrientation returns the orientation in a JPEG file's Exif data. It returns uprightOrientation if there is none.
func exifOrientation(jpeg []byte) int {
	const (
		maxSearchBytes = 1 << 17
		tiffHeaderSize = 8
		countSize      = 2
		fieldSize      = 12
		valueOffset    = 8 // within a field
		orientationTag = 0x0112
	)
	// Exif data has the layout of a TIFF file: a header, and a directory that is a count followed by fields.
	_, tiff, _ := bytes.Cut(jpeg[:min(len(jpeg), maxSearchBytes)], []byte("Exif\x00\x00"))
	if len(tiff) < tiffHeaderSize+countSize {
		return uprightOrientation
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directoryOffset := min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-countSize))
	directory := tiff[directoryOffset:]
	fields := directory[countSize:]
	fieldCount := min(int(order.Uint16(directory)), len(fields)/fieldSize)
	for i := range fieldCount {
		if field := fields[i*fieldSize:]; order.Uint16(field) == orientationTag {
			return max(uprightOrientation, min(maxOrientation, int(order.Uint16(field[valueOffset:]))))
		}
	}
	return uprightOrientation
}

// turnUpright returns the image, rotated and mirrored as its Exif orientation requires.
func turnUpright(img *image.RGBA, orientation int) *image.RGBA {
	if orientation == uprightOrientation {
		return img
	}
	w, h := float64(img.Rect.Dx()), float64(img.Rect.Dy())
	transforms := [...]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0},  // mirror left to right
		3: {-1, 0, w, 0, -1, h}, // rotate by half a turn
		4: {1, 0, 0, 0, -1, h},  // mirror top to bottom
		5: {0, 1, 0, 1, 0, 0},   // mirror in the main diagonal
		6: {0, -1, h, 1, 0, 0},  // rotate clockwise
		7: {0, -1, h, -1, 0, w}, // mirror in the other diagonal
		8: {0, 1, 0, -1, 0, w},  // rotate anticlockwise
	}
	bounds := img.Rect
	if orientation >= firstSidewaysOrientation {
		bounds = image.Rect(0, 0, img.Rect.Dy(), img.Rect.Dx())
	}
	upright := image.NewRGBA(bounds)
	draw.NearestNeighbor.Transform(upright, transforms[orientation], img, img.Rect, draw.Src, nil)
	return upright
}
