package render

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/ui/internal/scene"
)

// A batch gathers triangles for as long as they come from one page and are filtered alike.
type batch struct {
	dst, page *ebiten.Image
	filter    ebiten.Filter
	vertices  []ebiten.Vertex
	indices   []uint32
}

func (b *batch) flush() {
	if len(b.indices) > 0 && !b.dst.Bounds().Empty() {
		b.dst.DrawTriangles32(b.vertices, b.indices, b.page, &ebiten.DrawTrianglesOptions{Filter: b.filter, DisableMipmaps: true})
	}
	b.vertices, b.indices = b.vertices[:0], b.indices[:0]
}

// begin adds triangles, by their indices among the vertices that are added next.
func (b *batch) begin(page *ebiten.Image, filter ebiten.Filter, indices []uint32) {
	if page != b.page || filter != b.filter {
		b.flush()
		b.page, b.filter = page, filter
	}
	for _, i := range indices {
		b.indices = append(b.indices, uint32(len(b.vertices))+i)
	}
}

func (b *batch) vertex(x, y float64, from image.Point, c color.NRGBA) {
	const unit = 1.0 / 0xff
	b.vertices = append(b.vertices, ebiten.Vertex{
		DstX: float32(x), DstY: float32(y), SrcX: float32(from.X), SrcY: float32(from.Y),
		ColorR: float32(c.R) * unit, ColorG: float32(c.G) * unit, ColorB: float32(c.B) * unit, ColorA: float32(c.A) * unit,
	})
}

var quad = []uint32{0, 1, 2, 1, 3, 2}

// corner returns the i-th corner of a rectangle, in the order that quad takes them.
func corner(r image.Rectangle, i int) image.Point {
	return r.Min.Add(image.Pt(r.Dx()*(i%2), r.Dy()*(i/2)))
}

// place draws a sprite pixel for pixel.
func (b *batch) place(s sprite, at image.Point, c color.NRGBA) {
	b.begin(s.page, ebiten.FilterNearest, quad)
	for i := range 4 {
		from := corner(s.rect, i)
		to := from.Sub(s.rect.Min).Add(at)
		b.vertex(float64(to.X), float64(to.Y), from, c)
	}
}

// stretch draws a sprite smoothly over a rectangle, turned about its centre.
func (b *batch) stretch(s sprite, r scene.Rect, scale, angle float64, c color.NRGBA) {
	b.begin(s.page, ebiten.FilterLinear, quad)
	sin, cos := math.Sincos(angle)
	centre := r.Centre()
	for i := range 4 {
		x, y := r.W*(float64(i%2)-0.5), r.H*(float64(i/2)-0.5)
		b.vertex((centre.X+x*cos-y*sin)*scale, (centre.Y+x*sin+y*cos)*scale, corner(s.rect, i), c)
	}
}
