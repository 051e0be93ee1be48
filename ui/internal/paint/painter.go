// Package paint puts scenes on the window. It repaints only what has changed,
// and draws every shape from an image that is rasterised once.
package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/themes"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/scene"
)

// A Painter remembers what the window shows.
type Painter struct {
	theme *themes.Theme
	fonts *fonts.Library

	shown []scene.Mark
	size  image.Point
	// scale is the pixels to a point.
	scale float64

	images    cache[imageKey, *ebiten.Image]
	lines     cache[lineKey, []glyph]
	backdrops backdrops
}

// New returns a painter for a window that shows nothing yet.
func New(theme *themes.Theme, library *fonts.Library) *Painter {
	return &Painter{theme: theme, fonts: library, images: cache[imageKey, *ebiten.Image]{limit: 400}, lines: cache[lineKey, []glyph]{limit: 600}}
}

// Forget makes the next Paint start afresh, for when the same marks would now look different.
func (p *Painter) Forget() {
	p.shown = p.shown[:0]
	p.lines.clear()
}

// Poll reports whether a picture that was being drawn in the background is ready, so that a Paint is due.
func (p *Painter) Poll() bool {
	if !p.backdrops.poll() {
		return false
	}
	p.shown = p.shown[:0]
	return true
}

// Paint brings the screen, which must keep its pixels between frames, into line with the marks.
func (p *Painter) Paint(screen *ebiten.Image, marks []scene.Mark, scale float64) {
	if size := screen.Bounds().Size(); size != p.size || scale != p.scale {
		p.size, p.scale, p.shown = size, scale, p.shown[:0]
	}
	for _, changed := range scene.Changes(p.shown, marks) {
		p.repaint(screen, marks, changed)
	}
	p.shown = append(p.shown[:0], marks...)
}

func (p *Painter) repaint(screen *ebiten.Image, marks []scene.Mark, changed scene.Rect) {
	// The margin covers what rounding to whole pixels can add.
	area, near := p.pixels(changed.Inset(-1, -1)), changed.Inset(-3, -3)
	var clip scene.Rect
	var dst *ebiten.Image
	for i := range marks {
		m := &marks[i]
		if m.Reach().Intersect(near).Empty() {
			continue
		}
		if m.Clip != clip {
			clip = m.Clip
			dst, _ = screen.SubImage(area.Intersect(p.pixels(clip))).(*ebiten.Image)
		}
		if !dst.Bounds().Empty() {
			p.draw(dst, m)
		}
	}
}

func (p *Painter) draw(dst *ebiten.Image, m *scene.Mark) {
	switch m.Kind {
	case scene.Box:
		p.box(dst, m)
	case scene.Text:
		p.text(dst, m)
	case scene.Picture:
		p.picture(dst, m)
	case scene.Backdrop:
		p.backdrop(dst, m)
	case scene.Line:
		p.line(dst, m)
	default:
		p.stretch(dst, p.shape(m.Kind, max(m.Rect.W, m.Rect.H)), m.Rect, 0, m.Colour)
	}
}

func (p *Painter) pixel(points float64) int { return int(math.Round(points * p.scale)) }

// pixels returns the whole pixels that a rectangle covers, so that straight edges are sharp at any scale.
func (p *Painter) pixels(r scene.Rect) image.Rectangle {
	return image.Rect(p.pixel(r.X), p.pixel(r.Y), p.pixel(r.Right()), p.pixel(r.Bottom()))
}

func tinted(c color.NRGBA) ebiten.DrawImageOptions {
	options := ebiten.DrawImageOptions{DisableMipmaps: true}
	alpha := float32(c.A) / 0xff
	options.ColorScale.Scale(alpha*float32(c.R)/0xff, alpha*float32(c.G)/0xff, alpha*float32(c.B)/0xff, alpha)
	return options
}

// stretch draws an image smoothly over a rectangle, turned about its centre.
func (p *Painter) stretch(dst, img *ebiten.Image, r scene.Rect, angle float64, c color.NRGBA) {
	options, size, centre := tinted(c), img.Bounds().Size(), r.Centre()
	options.Filter = ebiten.FilterLinear
	options.GeoM.Translate(-float64(size.X)/2, -float64(size.Y)/2)
	options.GeoM.Scale(r.W*p.scale/float64(size.X), r.H*p.scale/float64(size.Y))
	options.GeoM.Rotate(angle)
	options.GeoM.Translate(centre.X*p.scale, centre.Y*p.scale)
	dst.DrawImage(img, &options)
}

// place draws an image pixel for pixel.
func place(dst, img *ebiten.Image, at image.Point, c color.NRGBA) {
	options := tinted(c)
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	dst.DrawImage(img, &options)
}

// A cache keeps what was used lately: each value lives until limit others have been added twice over.
type cache[K comparable, V *ebiten.Image | []glyph] struct {
	limit      int
	fresh, old map[K]V
}

func (c *cache[K, V]) get(key K, create func() V) V {
	if v, ok := c.fresh[key]; ok {
		return v
	}
	v, ok := c.old[key]
	if !ok {
		v = create()
	}
	if c.fresh == nil || len(c.fresh) >= c.limit {
		c.old, c.fresh = c.fresh, map[K]V{}
	}
	c.fresh[key] = v
	return v
}

func (c *cache[K, V]) clear() { c.fresh, c.old = nil, nil }
