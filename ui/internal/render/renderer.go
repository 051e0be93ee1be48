// Package render puts scenes on the window. It repaints only what has changed,
// and draws every shape from an image that is rasterised once.
package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/scene"
)

// A Renderer remembers what the window shows.
type Renderer struct {
	fonts *fonts.Library

	shown []scene.Mark
	size  image.Point
	// scale is the pixels to a point.
	scale float64

	atlas     atlas
	sprites   map[imageKey]sprite
	glyphs    map[glyphKey]sprite
	lines     map[lineKey][]glyph
	batch     batch
	backdrops backdrops
}

// New returns a painter for a window that shows nothing yet.
func New(library *fonts.Library) *Renderer {
	return &Renderer{fonts: library, sprites: map[imageKey]sprite{}, glyphs: map[glyphKey]sprite{}, lines: map[lineKey][]glyph{}}
}

// Invalidate makes the next Paint start afresh, for when the same marks would now look different.
func (p *Renderer) Invalidate() {
	p.shown = p.shown[:0]
	p.atlas.clear()
	clear(p.sprites)
	clear(p.glyphs)
	clear(p.lines)
}

// Poll reports whether a picture that was being drawn in the background is ready, so that a Paint is due.
func (p *Renderer) Poll() bool {
	if !p.backdrops.poll() {
		return false
	}
	p.shown = p.shown[:0]
	return true
}

// Draw brings the screen, which must keep its pixels between frames, into line with the marks.
func (p *Renderer) Draw(screen *ebiten.Image, marks []scene.Mark, scale float64) {
	if scale != p.scale || float64(p.atlas.pixels) > mostPixels*max(1, scale*scale) {
		p.Invalidate()
	}
	if size := screen.Bounds().Size(); size != p.size {
		p.size, p.shown = size, p.shown[:0]
	}
	p.scale = scale
	for _, changed := range scene.Changes(p.shown, marks) {
		p.repaint(screen, marks, changed)
	}
	p.shown = append(p.shown[:0], marks...)
}

// ForcePresent paints one corner over again, so that Ebitengine shows the whole screen anew.
func (p *Renderer) ForcePresent(screen *ebiten.Image) {
	p.repaint(screen, p.shown, scene.Rect{W: 1, H: 1})
}

func (p *Renderer) repaint(screen *ebiten.Image, marks []scene.Mark, changed scene.Rect) {
	// The margin covers what rounding to whole pixels can add.
	area, near := p.pixels(changed.Inset(-1, -1)), changed.Inset(-3, -3)
	var clip scene.Rect
	for i := range marks {
		m := &marks[i]
		if m.Bounds().Intersect(near).Empty() {
			continue
		}
		if m.Clip != clip {
			p.batch.flush()
			clip = m.Clip
			p.batch.dst, _ = screen.SubImage(area.Intersect(p.pixels(clip))).(*ebiten.Image)
		}
		p.draw(m)
	}
	p.batch.flush()
}

func (p *Renderer) draw(m *scene.Mark) {
	switch m.Kind {
	case scene.Box:
		p.box(m)
	case scene.Text:
		p.text(m)
	case scene.Picture:
		p.picture(m)
	case scene.Backdrop:
		p.backdrop(m)
	case scene.Line:
		p.line(m)
	default:
		p.batch.stretch(p.shape(m.Kind, max(m.Rect.W, m.Rect.H)), m.Rect, p.scale, 0, m.Colour)
	}
}

func (p *Renderer) pixel(points float64) int { return int(math.Round(points * p.scale)) }

// pixels returns the whole pixels that a rectangle covers, so that straight edges are sharp at any scale.
func (p *Renderer) pixels(r scene.Rect) image.Rectangle {
	return image.Rect(p.pixel(r.X), p.pixel(r.Y), p.pixel(r.Right()), p.pixel(r.Bottom()))
}

// sprite returns the sprite for a key, which draw makes the first time.
func (p *Renderer) sprite(key imageKey, draw func() *image.RGBA) sprite {
	s, ok := p.sprites[key]
	if !ok {
		s = p.atlas.add(draw())
		p.sprites[key] = s
	}
	return s
}
