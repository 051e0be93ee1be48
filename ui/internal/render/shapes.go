package render

import (
	"image"
	"math"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// An imageKey names a rasterised shape or picture. Its sizes are in pixels.
type imageKey struct {
	kind          scene.Kind
	theme         *themes.Theme
	name          string
	size          image.Point
	corner, width int
}

// mask returns a white image whose opacity is cover, given each pixel's offset from the centre.
func mask(w, h int, cover func(x, y float64) float64) *image.RGBA {
	pixels := make([]byte, 0, 4*w*h)
	for y := range h {
		for x := range w {
			a := uint8(0xff * clamp(cover(float64(x)+0.5-float64(w)/2, float64(y)+0.5-float64(h)/2)))
			pixels = append(pixels, a, a, a, a)
		}
	}
	return &image.RGBA{Pix: pixels, Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}
}

func clamp(v float64) float64 { return max(0, min(1, v)) }

// roundCover is how much of a pixel lies inside a rounded rectangle with those half-sizes.
func roundCover(x, y, halfW, halfH, radius float64) float64 {
	x, y = math.Abs(x)-halfW+radius, math.Abs(y)-halfH+radius
	return clamp(radius + 0.5 - math.Hypot(max(x, 0), max(y, 0)) - min(max(x, y), 0))
}

// box draws a large rectangle by stretching the one-pixel middle of a small one.
func (p *Renderer) box(m *scene.Mark) {
	r, width := p.pixels(m.Rect), 0
	r.Max = image.Pt(max(r.Max.X, r.Min.X+1), max(r.Max.Y, r.Min.Y+1))
	if m.Width > 0 {
		width = max(1, p.pixel(m.Width))
	}
	corner := min(max(p.pixel(m.Radius), width), r.Dx()/2, r.Dy()/2)
	// A small box, of which there are many alike, is kept whole.
	size, whole := r.Size(), r.Dx() <= 64 && r.Dy() <= 64
	if !whole {
		size = image.Pt(2*corner+1, 2*corner+1)
	}
	img := p.sprite(imageKey{kind: scene.Box, size: size, corner: corner, width: width}, func() *image.RGBA {
		halfW, halfH, radius, inset := float64(size.X)/2, float64(size.Y)/2, float64(corner), float64(width)
		return mask(size.X, size.Y, func(x, y float64) float64 {
			cover := roundCover(x, y, halfW, halfH, radius)
			if width > 0 {
				cover -= roundCover(x, y, halfW-inset, halfH-inset, max(0, radius-inset))
			}
			return cover
		})
	})
	if whole {
		p.batch.place(img, r.Min, m.Colour)
		return
	}

	// Sixteen corners make nine patches. The middle ones sample one pixel, whatever their size.
	xs, ys := [4]int{r.Min.X, r.Min.X + corner, r.Max.X - corner, r.Max.X}, [4]int{r.Min.Y, r.Min.Y + corner, r.Max.Y - corner, r.Max.Y}
	from, indices := [4]int{0, corner, corner + 1, 2*corner + 1}, patches[:]
	if width > 0 {
		indices = indices[:len(indices)-6]
	}
	p.batch.begin(img.page, ebiten.FilterNearest, indices)
	for i := range 16 {
		p.batch.vertex(float64(xs[i%4]), float64(ys[i/4]), img.rect.Min.Add(image.Pt(from[i%4], from[i/4])), m.Colour)
	}
}

// patches lists the triangles of the nine patches, the centre last.
var patches = func() (indices [9 * 6]uint32) {
	for n, i := range [...]uint32{0, 1, 2, 4, 6, 8, 9, 10, 5} {
		copy(indices[6*n:], []uint32{i, i + 1, i + 4, i + 1, i + 5, i + 4})
	}
	return indices
}()

// shape returns a white shape that can be stretched to about that many points.
func (p *Renderer) shape(kind scene.Kind, points float64) sprite {
	// Powers of two keep it within twice the size that it is drawn at, where smoothing still works.
	size := min(1<<bits.Len(uint(max(4, p.pixel(points)-1))), 256)
	if kind == scene.Glow {
		size = 64
	}
	return p.sprite(imageKey{kind: kind, size: image.Pt(size, size)}, func() *image.RGBA {
		radius := float64(size)/2 - 0.5
		return mask(size, size, func(x, y float64) float64 {
			distance := math.Hypot(x, y)
			switch kind {
			case scene.Glow:
				return math.Pow(clamp(1-distance/radius), 2)
			case scene.Ring:
				return min(radius-distance, distance-radius+max(2.5, radius/36)) + 0.5
			case scene.Spark:
				return (1 - math.Sqrt(math.Abs(x)/radius) - math.Sqrt(math.Abs(y)/radius) + 0.15) * radius / 2
			default:
				return radius - distance + 0.5
			}
		})
	})
}

// line stretches a short strip with soft sides, and rounds its ends with discs.
func (p *Renderer) line(m *scene.Mark) {
	halves := max(2, p.pixel(2*m.Width)) // the width, in half pixels
	strip := p.sprite(imageKey{kind: scene.Line, width: halves}, func() *image.RGBA {
		return mask(64, halves/2+4, func(_, y float64) float64 { return float64(halves)/4 - math.Abs(y) + 0.5 })
	})
	dx, dy := m.To.X-m.From.X, m.To.Y-m.From.Y
	body := m.From.Towards(m.To, 0.5).Around(math.Hypot(dx, dy), float64(strip.rect.Dy())/p.scale)
	p.batch.stretch(strip, body, p.scale, math.Atan2(dy, dx), m.Colour)
	if m.Colour.A == 0xff && halves > 3 { // through a faint line they would show as beads
		for _, end := range [...]scene.Point{m.From, m.To} {
			p.batch.stretch(p.shape(scene.Disc, m.Width), end.Square(m.Width), p.scale, 0, m.Colour)
		}
	}
}
