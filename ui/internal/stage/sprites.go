package stage

import (
	"cmp"
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
)

// A spriteUse says where and how to draw one of the theme's effect sprites.
type spriteUse struct {
	name string
	at   scene.Point
	// size is the scale of the sprite relative to a wizard's.
	size    float64
	opacity float64
	// angle turns the sprite clockwise, in degrees.
	angle float64
	// stretch multiplies the sprite's width. It is -1 for a sprite that faces left, and 0 counts as 1.
	stretch float64
	// tint multiplies the sprite's colours, unless it is the zero colour.
	tint color.NRGBA
}

// effectPaint returns the paint for an effect sprite at an opacity.
func (f *Frame) effectPaint(opacity float64) scene.Paint {
	return scene.Paint{Resolution: effectResolution * f.fullUnit, Tint: scene.Fade(scene.White, opacity)}
}

func (f *Frame) drawEffect(e spriteUse) {
	paint := f.effectPaint(e.opacity)
	if e.tint.A > 0 {
		paint.Tint = scene.Fade(e.tint, e.opacity)
	}
	scale := e.size * f.unit
	transform := scene.At(e.at).Rotate(e.angle).Scale(scale*cmp.Or(e.stretch, 1), scale)
	f.gui.Sprite(f.art.Effects.Sprite(e.name), transform, paint)
}

// A spray is a burst of particles that fly out from a point, slow down, shrink and fade.
type spray struct {
	sprite string
	count  int
	from   scene.Point
	// direction and spread give the fan in which the particles fly, in radians. A spread of 2π is all round.
	direction, spread float64
	// reach is how far the particles fly, and rise is how far they also drift upwards, in canvas units.
	reach, rise float64
	// size is the scale of a particle relative to a wizard's.
	size float64
	tint color.NRGBA
}

// drawSpray draws a spray as its time t runs from 0 to 1.
func (f *Frame) drawSpray(s spray, t float64) {
	if t <= 0 || t >= 1 {
		return
	}
	for i := range s.count {
		angle := s.direction + s.spread*((float64(i)+noise(i))/float64(s.count)-0.5)
		distance := s.reach * f.unit * (0.45 + 0.55*noise(i+40)) * scene.EaseOut(t)
		f.drawEffect(spriteUse{
			name:    s.sprite,
			at:      s.from.Polar(distance, angle).Add(0, -s.rise*f.unit*t*t),
			size:    s.size * (0.6 + 0.7*noise(i+80)) * (1 - 0.5*t),
			opacity: min(1, 3*(1-t)),
			angle:   40 * (noise(i+120) - 0.5),
			tint:    s.tint,
		})
	}
}

// allRound is the spread of a spray that flies in every direction.
const allRound = 2 * math.Pi

// noise returns a number from 0 to 1 that looks random but depends only on the seed, so that particles need no state
// between frames. Callers add an offset to a particle's index to get further, unrelated numbers for that particle.
func noise(seed int) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(float64(seed)*12.9898+1) * 43758.5453))
	return fraction
}

// degrees returns the direction from one point to another, clockwise from the right.
func degrees(from, to scene.Point) float64 {
	return math.Atan2(to.Y-from.Y, to.X-from.X) * 180 / math.Pi
}
