package themes

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

// redAndBlue returns an image that is twice as wide as it is high, red on the left and blue on the right.
func redAndBlue(height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 2*height, height))
	filled(img, blue)
	filled(img.SubImage(image.Rect(0, 0, height, height)).(*image.RGBA), red)
	return img
}

// sidewaysJPEG returns a JPEG file whose Exif data says that the image must be turned clockwise.
func sidewaysJPEG(img image.Image) string {
	const startOfImage = "\xff\xd8"
	const exif = "\xff\xe1\x00\x22Exif\x00\x00" + // the segment's header
		"MM\x00*\x00\x00\x00\x08" + // the TIFF header
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + // one field: orientation 6
		"\x00\x00\x00\x00" // no further directory
	return startOfImage + exif + strings.TrimPrefix(encodeJPEG(img), startOfImage)
}

func TestPicturesKeepTheirShapeAndAreSharp(t *testing.T) {
	wide, twoPixels := encodePNG(redAndBlue(700)), encodePNG(redAndBlue(1))
	smooth := mustLoad(t, "", fileTree{
		"snap.png":  wide,
		"ogre.png":  wide,
		"arena.png": wide,
		"palm.jpg":  sidewaysJPEG(redAndBlue(32)),
		"wave.png":  twoPixels,
	}.asDir(t))
	pixelArt := mustLoad(t, "", fileTree{"wave.png": twoPixels, "theme.toml": "pixel-art = true"}.asDir(t))
	checkPixel := func(theme *Theme, name string, x, y int, want color.RGBA) {
		t.Helper()
		if got := mustRender(t, theme, name, 40).RGBAAt(x, y); !isNearColour(got, want) {
			t.Errorf("%s at %d,%d is %v, want %v", name, x, y, got, want)
		}
	}

	// A gesture is centred.
	checkPixel(smooth, "snap", 18, 20, red)
	checkPixel(smooth, "snap", 21, 20, blue)
	checkPixel(smooth, "snap", 5, 8, transparent)
	checkPixel(smooth, "snap", 5, 32, transparent)
	// A monster stands on the bottom edge.
	checkPixel(smooth, "ogre", 5, 39, red)
	checkPixel(smooth, "ogre", 5, 18, transparent)
	// The arena covers the image.
	checkPixel(smooth, "arena", 0, 0, red)
	checkPixel(smooth, "arena", 39, 39, blue)
	// A photograph is turned upright.
	checkPixel(smooth, "palm", 20, 5, red)
	checkPixel(smooth, "palm", 20, 35, blue)
	checkPixel(smooth, "palm", 5, 20, transparent)
	// An enlarged picture is smoothed, unless it is pixel art.
	checkPixel(smooth, "wave", 19, 20, color.RGBA{R: 0x87, B: 0x78, A: 0xff})
	checkPixel(pixelArt, "wave", 19, 20, red)
	checkPixel(pixelArt, "wave", 20, 20, blue)
}
