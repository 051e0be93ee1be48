package themes

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // a format of pictures
	_ "image/png"  // a format of pictures
	"math"
	"slices"
	"sync"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // a format of pictures

	"spellcast/internal/media/svg"
)

const maxSide = 4096

var errHuge = fmt.Errorf("over %d×%[1]d", maxSide)

// A picture can be drawn at any size.
type picture interface {
	size() (width, height float64)
	// draw scales all of it to a rectangle, which may stick out of dst.
	draw(dst *image.RGBA, r image.Rectangle, pixelArt bool)
}

func render(p picture, name string, size image.Point, pixelArt bool) *image.RGBA {
	w, h := p.size()
	across, down := float64(size.X)/w, float64(size.Y)/h
	scale := min(across, down)
	if name == arena {
		scale = max(across, down)
	}
	fitted := image.Pt(max(1, int(math.Round(w*scale))), max(1, int(math.Round(h*scale))))
	corner := size.Sub(fitted).Div(2)
	if slices.Contains(wizards, name) || slices.Contains(monsters, name) {
		corner.Y = size.Y - fitted.Y // a being stands on the floor
	}
	dst := image.NewRGBA(image.Rectangle{Max: size})
	p.draw(dst, image.Rectangle{Min: corner, Max: corner.Add(fitted)}, pixelArt)
	return dst
}

// decodePicture goes by what is in the file, not by its ending.
func decodePicture(data []byte, name string) (picture, error) {
	config, kind, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) == 0:
		return nil, errors.New("it is empty")
	case errors.Is(err, image.ErrFormat):
		if start := data[:min(len(data), 256)]; !bytes.Contains(start, []byte("<")) && !bytes.HasPrefix(start, []byte("\x1f\x8b")) {
			return nil, errors.New("it is not a PNG, JPEG, WebP or SVG picture")
		}
		d, err := svg.Parse(data)
		return drawing(func() *svg.Drawing { return d }), err
	case err == nil && max(config.Width, config.Height) > maxSide:
		return nil, fmt.Errorf("it is %d×%d pixels, which is %w", config.Width, config.Height, errHuge)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	} else if img.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	// No more is kept than the largest window can show.
	most := 512
	if name == arena {
		most = maxSide
	} else if slices.Contains(wizards, name) {
		most = 1024
	}
	if kind == "webp" {
		widen(img)
	}
	pixels := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	if draw.Draw(pixels, pixels.Rect, img, img.Bounds().Min, draw.Src); kind == "jpeg" {
		pixels = upright(pixels, orientation(data))
	}
	return newBitmap(pixels, most), nil
}

// A drawing is an SVG picture.
type drawing func() *svg.Drawing

// lazyDrawing puts off reading a built-in picture until it is wanted. A test shows that they all can be read.
func lazyDrawing(s *source, name string) picture {
	open := s.open[name]
	return drawing(sync.OnceValue(func() *svg.Drawing {
		var data bytes.Buffer
		file, _ := open()
		_, _ = data.ReadFrom(file)
		d, _ := svg.Parse(data.Bytes())
		return d
	}))
}

func (d drawing) size() (width, height float64) { return d().Size() }

func (d drawing) draw(dst *image.RGBA, r image.Rectangle, _ bool) {
	d().Draw(dst, float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}
