package scene

import (
	"image/color"
	"math"

	"spellcast/internal/media/art"
)

// Shading changes the colours of a sprite, beyond what a tint can do. The zero value changes nothing.
type Shading struct {
	// Grey is how much of the picture's own colour is drained away before it is tinted, from 0 to 1.
	Grey float32
	// Wash covers the picture as far as its alpha says. An opaque wash leaves only a silhouette.
	Wash color.NRGBA
	// Additive is how much of what lies behind the sprite shines through it, from 0 for paint to 1 for pure light.
	Additive float32
}

// A Paint says how a sprite is drawn.
type Paint struct {
	// Resolution is the number of points to a canvas unit at which the sprite's sheet is rasterised. Keep it the same
	// while the sprite grows and shrinks, and for all the sprites of a sheet.
	Resolution float64
	// Tint multiplies the picture, and its alpha is the opacity.
	Tint color.NRGBA
	Shading
}

// At returns the transform that moves the origin to p.
func At(p Point) art.Matrix { return art.Translation(p.X, p.Y) }

// Sprite adds a sprite, unless it is nil. The transform maps canvas units, measured from the sprite's anchor, to
// the window.
func (s *Scene) Sprite(sprite *art.Sprite, transform art.Matrix, paint Paint) {
	if sprite == nil {
		return
	}
	transform = transform.Translate(-sprite.Anchor.X, -sprite.Anchor.Y)
	s.Add(Mark{
		Kind:      Sprite,
		Rect:      Rect{W: sprite.Size.X, H: sprite.Size.Y}.Transformed(transform),
		Colour:    paint.Tint,
		Size:      paint.Resolution,
		Sprite:    sprite,
		Transform: transform,
		Shading:   paint.Shading,
	})
}

// FitSprite adds a sprite, unless it is nil, as large as its canvas fits in the middle of r.
func (s *Scene) FitSprite(sprite *art.Sprite, r Rect, tint color.NRGBA, shading Shading) {
	if sprite == nil {
		return
	}
	scale := min(r.W/sprite.Size.X, r.H/sprite.Size.Y)
	anchor := r.Centre().Add((sprite.Anchor.X-sprite.Size.X/2)*scale, (sprite.Anchor.Y-sprite.Size.Y/2)*scale)
	s.Sprite(sprite, At(anchor).Scale(scale, scale), Paint{Resolution: scale, Tint: tint, Shading: shading})
}

// Preload has the sheet of a sprite rasterised at a resolution, as in [Paint], and keeps it ready.
func (s *Scene) Preload(sprite *art.Sprite, resolution float64) {
	if sprite != nil {
		s.Marks = append(s.Marks, Mark{Kind: Preload, Sprite: sprite, Size: resolution})
	}
}

// Backdrop adds a backdrop that fills r.
func (s *Scene) Backdrop(backdrop *art.Backdrop, r Rect) {
	s.Add(Mark{Kind: Backdrop, Backdrop: backdrop, Rect: r, Colour: White})
}

// Transformed returns the smallest rectangle that contains r after a transform.
func (r Rect) Transformed(transform art.Matrix) Rect {
	centre := transform.Apply(art.Point(r.Centre()))
	width := r.W*math.Abs(transform.A) + r.H*math.Abs(transform.C)
	height := r.W*math.Abs(transform.B) + r.H*math.Abs(transform.D)
	return Point(centre).Around(width, height)
}
