package anim

import (
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
)

// A landing is what appears on a being after a spell or an attack reaches it, or as it falls, at one instant.
type landing struct {
	canvas
	// target is the being's place.
	target scene.Rect
	// progress runs from 0 at the start of the landing to 1 at its end.
	progress float64
}

// remaining runs from 1 to 0 over the landing.
func (l landing) remaining() float64 { return 1 - l.progress }

// easeOut runs from 0 to 1 over the landing, quickly at first and then slowing down.
func (l landing) easeOut() float64 { return 1 - l.remaining()*l.remaining()*l.remaining() }

// growth runs from 0 to 1 over the first fifth of the landing, and then stays at 1.
func (l landing) growth() float64 { return min(1, l.progress*5) }

// fadedColour returns the landing's colour at the given opacity, which fades to nothing as the landing ends.
func (l landing) fadedColour(opacity float64) color.NRGBA {
	return scene.Fade(l.colour, opacity*min(1, 2.2*l.remaining()))
}

// spokeAngle returns the angle, in radians, of spoke i of n that are evenly spaced round a circle.
func spokeAngle(i, n int) float64 { return 2 * math.Pi * float64(i) / float64(n) }

// drawBurst draws a shrinking glow from which sparks fly outwards.
func drawBurst(l landing) {
	const sparks = 9
	centre := l.target.Centre()
	l.gui.Shape(scene.Glow, centre.Square(l.target.W*1.5*l.remaining()), l.fadedColour(1))
	for i := range sparks {
		distance := l.target.W * (0.3 + 0.4*noise(i)) * l.easeOut()
		spark := centre.Polar(distance, spokeAngle(i, sparks))
		l.gui.Shape(scene.Spark, spark.Square(l.unit*2.2*l.remaining()), l.fadedColour(1))
	}
}

// drawExplosion draws flames that spread and rise round a bright core, and an expanding ring.
func drawExplosion(l landing) {
	const flames = 10
	centre := l.target.Centre()
	for i := range flames {
		distance := l.target.W * 0.5 * l.easeOut() * (0.4 + noise(i))
		flame := centre.Polar(distance, spokeAngle(i, flames)).Add(0, -l.progress*l.unit*3)
		l.gui.Shape(scene.Glow, flame.Square(l.target.W*(1.1-l.progress*0.5)), l.fadedColour(1))
	}
	l.gui.Shape(scene.Glow, centre.Square(l.target.W*1.4*l.remaining()), l.gui.Colours.Lightning)
	l.gui.Shape(scene.Ring, centre.Square(l.target.W*1.8*l.easeOut()), l.fadedColour(0.8))
}

// drawSlashes draws three parallel cuts across the target.
func drawSlashes(l landing) {
	for i := -1.0; i <= 1; i++ {
		top := l.target.Centre().Add(l.target.W*(0.2+i*0.16), -l.target.H*0.25)
		bottom := top.Add(-l.target.W*0.4*l.growth(), l.target.H*0.55*l.growth())
		l.gui.Line(3.5, l.fadedColour(0.95), top, bottom)
	}
}

// drawImplosion draws rings that collapse onto the target, while the darkness of drawBeam lifts.
func drawImplosion(l landing) {
	centre := l.target.Centre()
	l.tintArena(l.gui.Colours.Shadow, 0.55*l.remaining())
	l.gui.Shape(scene.Glow, centre.Square(l.target.W*2.4), scene.Fade(l.gui.Colours.Shadow, l.remaining()))
	for i := range 3 {
		diameter := l.target.W * (0.9 + 0.5*float64(i)) * (1 - l.easeOut())
		l.gui.Shape(scene.Ring, centre.Square(diameter), l.fadedColour(1))
	}
}

// drawBubble draws a translucent sphere round the target.
func drawBubble(l landing) {
	bubble := l.target.Centre().Square(l.target.W * (0.9 + 0.3*l.growth()))
	l.gui.Shape(scene.Disc, bubble, l.fadedColour(0.2))
	l.gui.Shape(scene.Ring, bubble, l.fadedColour(1))
}

// drawHexagon draws a glowing hexagon that turns round the target.
func drawHexagon(l landing) {
	const sides = 6
	centre := l.target.Centre()
	radius := l.target.W * 0.66 * l.growth()
	var corners []scene.Point
	for i := range sides + 1 { // The first corner is repeated, to close the outline.
		corners = append(corners, centre.Polar(radius, spokeAngle(i, sides)+l.progress))
	}
	l.gui.Shape(scene.Glow, centre.Square(radius*3), l.fadedColour(0.5))
	l.gui.Line(3, l.fadedColour(0.95), corners...)
}

// drawMirror draws an oval mirror, with a glint sliding down it, on the side of the target that faces the middle of
// the arena.
func drawMirror(l landing) {
	centre := l.target.Centre().Add(l.towardsCentre(l.target, l.target.W*0.5), 0)
	glass := centre.Around(l.target.W*0.34*l.growth(), l.target.H*1.05)
	l.gui.Shape(scene.Disc, glass, l.fadedColour(0.45))
	l.gui.Shape(scene.Ring, glass, l.fadedColour(1))
	glint := glass.Centre().Add(0, glass.H*(l.progress-0.5)*0.7)
	l.gui.Shape(scene.Spark, glint.Square(l.unit*4), scene.Fade(l.gui.Colours.Shine, l.remaining()))
}

// drawRipples draws three rings that spread from the target, one after another.
func drawRipples(l landing) {
	for i := range 3 {
		diameter := l.target.W * 3 * max(0, l.easeOut()-0.2*float64(i))
		l.gui.Shape(scene.Ring, l.target.Centre().Square(diameter), l.fadedColour(0.7))
	}
}

// drawRisingParticles calls draw for each of n particles that are scattered over the target and drift upwards.
func drawRisingParticles(l landing, n int, draw func(centre scene.Point, size float64)) {
	for i := range n {
		centre := scene.Point{
			X: l.target.X + l.target.W*(0.05+0.9*noise(i)),
			Y: l.target.Bottom() - l.target.H*(0.6*noise(i+50)+0.5*l.progress),
		}
		draw(centre, l.unit*(0.7+noise(i+90))*l.growth())
	}
}

// drawFumes draws puffs of smoke that rise from the target.
func drawFumes(l landing) {
	drawRisingParticles(l, 10, func(centre scene.Point, size float64) {
		l.gui.Shape(scene.Glow, centre.Square(size*9), l.fadedColour(0.7))
	})
}

// drawCrosses draws plus signs that rise from the target.
func drawCrosses(l landing) {
	drawRisingParticles(l, 8, func(centre scene.Point, size float64) {
		arm := size * 0.6
		l.gui.Line(3, l.fadedColour(0.95), centre.Add(-arm, 0), centre.Add(arm, 0))
		l.gui.Line(3, l.fadedColour(0.95), centre.Add(0, -arm), centre.Add(0, arm))
	})
}

// drawGlitter draws a glow on the target, and sparks that rise from it.
func drawGlitter(l landing) {
	l.gui.Shape(scene.Glow, l.target.Centre().Square(l.target.W*1.8), l.fadedColour(0.45))
	drawRisingParticles(l, 12, func(centre scene.Point, size float64) {
		l.gui.Shape(scene.Spark, centre.Square(size*1.8), l.fadedColour(1))
	})
}

// drawSummoningRings draws a ring at the target's feet and two that rise from it, in a column of light.
func drawSummoningRings(l landing) {
	feet := scene.Point{X: l.target.Centre().X, Y: l.target.Bottom()}
	for i := range 3 {
		centre := feet.Add(0, -l.target.H*0.35*float64(i)*l.easeOut())
		l.gui.Shape(scene.Ring, centre.Around(l.target.W*1.3*l.growth(), l.target.H*0.3), l.fadedColour(1))
	}
	l.gui.Shape(scene.Glow, l.target.Centre().Around(l.target.W*1.6, l.target.H*2.2), l.fadedColour(0.55))
}

// drawCirclingStars draws stars that circle the target's head.
func drawCirclingStars(l landing) {
	const stars = 6
	head := l.target.Centre().Add(0, -l.target.H*0.12)
	l.gui.Shape(scene.Glow, head.Square(l.target.W*1.2), l.fadedColour(0.6))
	for i := range stars {
		angle := spokeAngle(i, stars) + l.progress*7
		star := head.Add(math.Cos(angle)*l.target.W*0.45, math.Sin(angle)*l.target.H*0.14)
		l.gui.Shape(scene.Spark, star.Square(l.unit*2.2), l.fadedColour(1))
	}
}
