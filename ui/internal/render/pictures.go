package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// rasterise returns a clear image for a picture that the theme cannot give.
func rasterise(theme *themes.Theme, name string, size image.Point) *image.RGBA {
	if picture, err := theme.Picture(name, size.X, size.Y); err == nil {
		return picture
	}
	return image.NewRGBA(image.Rectangle{Max: size})
}

func (p *Renderer) picture(m *scene.Mark) {
	size := image.Pt(1, 1).Mul(max(1, p.pixel(m.Size)))
	img := p.sprite(imageKey{kind: scene.Picture, theme: m.Theme, name: m.Text, size: size}, func() *image.RGBA { return rasterise(m.Theme, m.Text, size) })
	if m.Rect.W == m.Size && m.Rect.H == m.Size && m.Angle == 0 {
		p.batch.place(img, p.pixels(m.Rect).Min, m.Colour)
	} else {
		p.batch.stretch(img, m.Rect, p.scale, m.Angle, m.Colour)
	}
}

// backdrops holds the one large picture on show. It is drawn off the window's
// goroutine, and meanwhile the last one is stretched to stand in.
type backdrops struct {
	have  backdropKey
	image *ebiten.Image
	// coming is not nil while one is being drawn.
	coming  chan *image.RGBA
	awaited backdropKey
}

type backdropKey struct {
	theme  *themes.Theme
	name   string
	size   image.Point
	radius int
}

func (p *Renderer) backdrop(m *scene.Mark) {
	b, r := &p.backdrops, p.pixels(m.Rect)
	want := backdropKey{m.Theme, m.Text, r.Size(), p.pixel(m.Radius)}
	if want == b.have {
		p.batch.place(sprite{b.image, b.image.Bounds()}, r.Min, m.Colour)
		return
	}
	if b.image != nil {
		p.batch.stretch(sprite{b.image, b.image.Bounds()}, m.Rect, p.scale, 0, m.Colour)
	}
	if b.coming == nil && !r.Empty() {
		coming := make(chan *image.RGBA, 1)
		b.coming, b.awaited = coming, want
		go func() { coming <- roundCorners(rasterise(want.theme, want.name, want.size), want.radius) }()
	}
}

func (b *backdrops) poll() bool {
	select {
	case pixels := <-b.coming:
		if b.image != nil {
			b.image.Deallocate()
		}
		b.image = ebiten.NewImageFromImageWithOptions(pixels, &ebiten.NewImageFromImageOptions{Unmanaged: true})
		b.have, b.coming = b.awaited, nil
		return true
	default:
		return false
	}
}

func roundCorners(img *image.RGBA, radius int) *image.RGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	halfW, halfH := float64(w)/2, float64(h)/2
	for y := range h {
		for x := 0; x < w && (y < radius || y >= h-radius); x++ {
			cover := roundCover(float64(x)+0.5-halfW, float64(y)+0.5-halfH, halfW, halfH, float64(radius))
			for i := img.PixOffset(x, y); i < img.PixOffset(x+1, y); i++ {
				img.Pix[i] = uint8(float64(img.Pix[i]) * cover)
			}
		}
	}
	return img
}
