package anim

import (
	"math"

	"spellcast/ui/internal/scene"
)

// A flight is a spell on its way from one being to another, at one instant.
type flight struct {
	canvas
	from, to scene.Rect
	// progress runs from 0 at the caster to 1 at the subject.
	progress float64
}

// pointAt returns the point that lies a fraction t along the spell's arc. A negative t gives the start.
func (f flight) pointAt(t float64) scene.Point {
	from, to := f.from.Centre(), f.to.Centre()
	// A longer flight arcs higher, as far as the top of the arena allows.
	headroom := min(from.Y, to.Y) - f.arena.Y
	lift := min(math.Abs(to.X-from.X)/8, headroom*0.6)
	return from.Arc(to, lift, max(0, t))
}

// drawOrb draws a bright ball with a halo.
func drawOrb(c canvas, centre scene.Point, size, opacity float64) {
	c.gui.Shape(scene.Glow, centre.Square(size*5), scene.Fade(c.colour, opacity))
	core := scene.Mix(c.colour, c.gui.Colours.Shine, 0.7)
	c.gui.Shape(scene.Disc, centre.Square(size), scene.Fade(core, opacity))
}

// drawDart draws an orb with a short tail of smaller, fainter orbs.
func drawDart(f flight) {
	const orbs = 7
	for i := orbs - 1.0; i >= 0; i-- { // from the tip of the tail to the head
		drawOrb(f.canvas, f.pointAt(f.progress-i*0.018), f.unit*(1.2-i*0.14), 1-i/orbs)
	}
}

// drawComet draws a large orb with a long, ragged, glowing tail.
func drawComet(f flight) {
	const puffs = 10
	for i := range puffs {
		lag := float64(puffs-i) / puffs // 1 at the tip of the tail
		centre := f.pointAt(f.progress-lag*0.2).Add(0, (noise(i)-0.5)*f.unit*3*lag)
		f.gui.Shape(scene.Glow, centre.Square(f.unit*(11-6*lag)), scene.Fade(f.colour, 1-lag*0.7))
	}
	drawOrb(f.canvas, f.pointAt(f.progress), f.unit*2.6, 1)
}

// drawSparkTrail draws a few sparks that follow one another loosely along the arc.
func drawSparkTrail(f flight) {
	for i := range 5 {
		centre := f.pointAt(f.progress-float64(i)*0.05).Add(0, (noise(i)-0.5)*f.unit*3)
		f.gui.Shape(scene.Spark, centre.Square(f.unit*(2.2-float64(i)*0.25)), f.colour)
	}
}

// drawSpiral draws two strands of small orbs that wind round the arc.
func drawSpiral(f flight) {
	for i := range 12 {
		position, strand := i/2, i%2
		t := f.progress - float64(position)*0.03
		sway := math.Sin(t*22+math.Pi*float64(strand)) * f.unit * 1.8
		drawOrb(f.canvas, f.pointAt(t).Add(0, sway), f.unit*0.7, 1-float64(i)/14)
	}
}

// drawKnife draws the picture of a stab, which spins twice on its way.
func drawKnife(f flight) {
	f.gui.Add(scene.Mark{
		Kind:   scene.Picture,
		Text:   "stab",
		Size:   48,
		Rect:   f.pointAt(f.progress).Square(math.Round(f.unit * 4.5)),
		Angle:  f.progress * 4 * math.Pi,
		Colour: scene.White,
	})
}

// drawBolt draws a jagged, flickering bolt of lightning, which reaches its subject in less than half of the flight.
func drawBolt(f flight) {
	const segments, flickers = 14, 7
	from, to := f.from.Centre(), f.to.Centre()
	flicker := int(f.progress * flickers) // Each flicker has a different jagged shape.
	visibleSegments := int(min(1, f.progress*2.2) * segments)
	points := []scene.Point{from}
	for i := 1; i <= visibleSegments; i++ {
		point := from.Towards(to, float64(i)/segments)
		if i < segments {
			point.Y += (noise(i+flicker*segments) - 0.5) * f.unit * 7
		}
		points = append(points, point)
		f.gui.Shape(scene.Glow, point.Square(f.unit*11), scene.Fade(f.gui.Colours.Ward, 0.5))
	}
	f.gui.Line(5, f.colour, points...)
	f.gui.Line(2, f.gui.Colours.Shine, points...)
}

// drawBeam draws a straight, dark beam that starts slowly, while the arena darkens.
func drawBeam(f flight) {
	from := f.from.Centre()
	tip := from.Towards(f.to.Centre(), f.progress*f.progress)
	f.tintArena(f.gui.Colours.Shadow, 0.55*f.progress)
	f.gui.Line(10, f.colour, from, tip)
	f.gui.Line(6, f.gui.Colours.Shadow, from, tip)
	drawOrb(f.canvas, tip, f.unit*1.6, 1)
}
