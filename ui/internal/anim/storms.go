package anim

import (
	"math"

	"spellcast/ui/internal/scene"
)

// A stormParticle is one ember or piece of sleet, at one instant.
type stormParticle struct {
	canvas
	// x is the position across the arena about which the particle moves.
	x float64
	// travelled runs from 0 to 1 as the particle crosses the height of the arena, and then starts again.
	travelled float64
	// scale multiplies the size of the particle. It lies between 0.5 and 1.5.
	scale   float64
	opacity float64
}

// drawStorm tints the arena and fills it with particles. They fade in and out as elapsed runs from 0 to 1.
func drawStorm(c canvas, elapsed float64, drawParticle func(stormParticle)) {
	const particles = 60
	opacity := min(1, 2.5*math.Sin(elapsed*math.Pi))
	c.tintArena(c.colour, 0.2*opacity)
	for i := range particles {
		headStart, speed := noise(i+100), 1+noise(i+200)
		_, travelled := math.Modf(headStart + elapsed*speed)
		drawParticle(stormParticle{
			canvas:    c,
			x:         c.arena.X + c.arena.W*noise(i),
			travelled: travelled,
			scale:     0.5 + noise(i+300),
			opacity:   opacity,
		})
	}
}

// drawEmber draws a flame that sways and shrinks as it rises.
func drawEmber(p stormParticle) {
	centre := scene.Point{X: p.x + 14*math.Sin(p.travelled*9), Y: p.arena.Bottom() - p.travelled*p.arena.H}
	remaining := 1.2 - p.travelled
	flame := centre.Around(60*p.scale*remaining, 100*p.scale*remaining)
	p.gui.Shape(scene.Glow, flame, scene.Fade(p.colour, p.opacity))
}

// drawSleet draws a spark that falls at a slant, with a streak behind it.
func drawSleet(p stormParticle) {
	head := scene.Point{X: p.x + (0.5-p.travelled)*p.arena.H*0.6, Y: p.arena.Y + p.travelled*p.arena.H}
	p.gui.Line(1.5, scene.Fade(p.colour, 0.6*p.opacity), head, head.Add(16*p.scale, -26*p.scale))
	p.gui.Shape(scene.Spark, head.Square(14*p.scale), scene.Fade(p.gui.Colours.Shine, p.opacity))
}
