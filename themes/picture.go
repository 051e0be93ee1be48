package themes

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format with package image
	_ "image/png"  // registers the format with package image
	"io"
	"math"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // registers the format with package image

	"spellcast/internal/media/svg"
)

// maxBitmapSide is the largest width or height, in pixels, that a PNG, JPEG or WebP picture may have.
const maxBitmapSide = 4096

// maxShownFigureSide is the largest size, in pixels, at which the largest window shows a wizard.
const maxShownFigureSide = 1024

// An oversizeError reports that a bitmap is larger than maxBitmapSide.
type oversizeError struct{ width, height int }

func (e oversizeError) Error() string {
	return fmt.Sprintf("it is %d×%d pixels, which is over %d×%d", e.width, e.height, maxBitmapSide, maxBitmapSide)
}

// A picture is a decoded image that can be drawn at any size.
type picture interface {
	// size returns the picture's own size, which gives its aspect ratio.
	size() (width, height float64)
	// draw draws the whole picture over dst, scaled to the rectangle r, which may extend beyond dst.
	draw(dst *image.RGBA, r image.Rectangle, style pictureStyle)
}

// A pictureStyle holds what a theme as a whole decides about how a picture is drawn.
type pictureStyle struct {
	// pixelArt is true if a bitmap is enlarged without smoothing.
	pixelArt bool
	// currentColour is what currentColor stands for in an SVG file.
	currentColour color.NRGBA
}

// renderPicture draws a picture into a new image, keeping its aspect ratio. Its name decides its place: the arena
// covers the image, a wizard or a monster stands on the bottom edge, and any other picture is centred.
func renderPicture(p picture, name string, size image.Point, style pictureStyle) *image.RGBA {
	width, height := p.size()
	scaleX, scaleY := float64(size.X)/width, float64(size.Y)/height
	scale := min(scaleX, scaleY)
	if name == arenaName {
		scale = max(scaleX, scaleY)
	}
	scaled := image.Pt(max(1, int(math.Round(width*scale))), max(1, int(math.Round(height*scale))))
	corner := size.Sub(scaled).Div(2)
	if isBeing(name) {
		corner.Y = size.Y - scaled.Y
	}
	dst := image.NewRGBA(image.Rectangle{Max: size})
	p.draw(dst, image.Rectangle{Min: corner, Max: corner.Add(scaled)}, style)
	return dst
}

// decodePicture decodes a picture that is never shown larger than shownSide, in pixels. It detects the format from the
// data, not from the extension.
func decodePicture(data []byte, shownSide int) (picture, error) {
	if len(data) == 0 {
		return nil, errors.New("it is empty")
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return decodeSVG(data)
	}
	// Any other error in the header is left for decodeBitmap to meet and report.
	if err == nil && max(config.Width, config.Height) > maxBitmapSide {
		return nil, oversizeError{width: config.Width, height: config.Height}
	}
	img, err := decodeBitmap(data)
	if err != nil {
		return nil, err
	}
	return newMipmap(img, shownSide), nil
}

// maxShownSide returns the largest size, in pixels, at which the largest window shows the named picture.
func maxShownSide(name string) int {
	switch {
	case name == arenaName:
		return maxBitmapSide
	case slices.Contains(wizardNames, name):
		return maxShownFigureSide
	default:
		return 512
	}
}

// decodeBitmap decodes a PNG, JPEG or WebP file. It also does what the decoders omit: it corrects the levels of a lossy
// WebP, and turns a JPEG upright.
func decodeBitmap(data []byte) (*image.RGBA, error) {
	img, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, explainDecodeError(data, err)
	}
	if img.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	if format == "webp" {
		expandVideoRange(img)
	}
	rgba := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(rgba, rgba.Rect, img, img.Bounds().Min, draw.Src)
	if format == "jpeg" {
		return turnUpright(rgba, exifOrientation(data)), nil
	}
	return rgba, nil
}

// decodeSVG parses a file that is in none of the bitmap formats.
func decodeSVG(data []byte) (picture, error) {
	const gzipMagic = "\x1f\x8b"
	// Before its first tag, XML in UTF-8 or UTF-16 can have only a byte-order mark and white space.
	start := bytes.TrimLeftFunc(data, func(r rune) bool {
		return r == utf8.RuneError || unicode.IsSpace(r) || !unicode.IsGraphic(r)
	})
	if !bytes.HasPrefix(start, []byte("<")) && !bytes.HasPrefix(data, []byte(gzipMagic)) {
		return nil, errors.New("it is not a PNG, JPEG, WebP or SVG picture")
	}
	drawing, err := svg.Parse(data)
	if err != nil {
		return nil, err
	}
	return vectorPicture{drawing: func() *svg.Drawing { return drawing }}, nil
}

// A vectorPicture is a picture from an SVG file.
type vectorPicture struct {
	drawing func() *svg.Drawing // a function, so that the file can be parsed on first use
}

// newLazyVectorPicture returns a built-in picture that is not parsed until it is first used. It ignores errors, because
// the file is embedded and a test checks that every built-in picture can be drawn.
func newLazyVectorPicture(open openFunc) picture {
	return vectorPicture{drawing: sync.OnceValue(func() *svg.Drawing {
		file, _ := open()
		data, _ := io.ReadAll(file)
		drawing, _ := svg.Parse(data)
		return drawing
	})}
}

func (p vectorPicture) size() (width, height float64) { return p.drawing().Size() }

func (p vectorPicture) draw(dst *image.RGBA, r image.Rectangle, style pictureStyle) {
	x, y := float64(r.Min.X), float64(r.Min.Y)
	p.drawing().DrawInColour(dst, x, y, float64(r.Dx()), float64(r.Dy()), style.currentColour)
}
