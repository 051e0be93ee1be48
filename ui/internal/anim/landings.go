package anim

import (
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
)

// faded returns the brush's colour, dying away as the landing ends.
func (b brush) faded(strength float64) color.NRGBA {
	return scene.Fade(b.colour, strength*min(1, 2.2*(1-b.after)))
}

// spread is after, quick at first and then slowing.
func (b brush) spread() float64 { return 1 - (1-b.after)*(1-b.after)*(1-b.after) }

// swell is 0 when the landing starts, and 1 soon after.
func (b brush) swell() float64 { return min(1, b.after*5) }

func turn(i, n int) float64 { return 2 * math.Pi * float64(i) / float64(n) }

func (b brush) burst() {
	at := b.to.Centre()
	b.Shape(scene.Glow, at.Square(b.to.W*1.5*(1-b.after)), b.faded(1))
	for i := range 9 {
		reach := b.to.W * (0.3 + 0.4*scatter(i)) * b.spread()
		b.Shape(scene.Spark, at.Polar(reach, turn(i, 9)).Square(b.unit*2.2*(1-b.after)), b.faded(1))
	}
}

func (b brush) blast() {
	at := b.to.Centre()
	for i := range 10 {
		flame := at.Polar(b.to.W*0.5*b.spread()*(0.4+scatter(i)), turn(i, 10)).Add(0, -b.after*b.unit*3)
		b.Shape(scene.Glow, flame.Square(b.to.W*(1.1-b.after*0.5)), b.faded(1))
	}
	b.Shape(scene.Glow, at.Square(b.to.W*1.4*(1-b.after)), b.Colours.Lightning)
	b.Shape(scene.Ring, at.Square(b.to.W*1.8*b.spread()), b.faded(0.8))
}

func (b brush) slashes() {
	for i := -1.0; i <= 1; i++ {
		top := b.to.Centre().Add(b.to.W*(0.2+i*0.16), -b.to.H*0.25)
		b.Line(3.5, b.faded(0.95), top, top.Add(-b.to.W*0.4*b.swell(), b.to.H*0.55*b.swell()))
	}
}

func (b brush) implosion() {
	at := b.to.Centre()
	b.Fill(b.arena, 12, scene.Fade(b.Colours.Shadow, 0.55*(1-b.after)))
	b.Shape(scene.Glow, at.Square(b.to.W*2.4), scene.Fade(b.Colours.Shadow, 1-b.after))
	for i := range 3 {
		b.Shape(scene.Ring, at.Square(b.to.W*(0.9+0.5*float64(i))*(1-b.spread())), b.faded(1))
	}
}

func (b brush) bubble() {
	r := b.to.Centre().Square(b.to.W * (0.9 + 0.3*b.swell()))
	b.Shape(scene.Disc, r, b.faded(0.2))
	b.Shape(scene.Ring, r, b.faded(1))
}

func (b brush) hexagon() {
	at, radius := b.to.Centre(), b.to.W*0.66*b.swell()
	var corners []scene.Point
	for i := range 7 {
		corners = append(corners, at.Polar(radius, turn(i, 6)+b.after))
	}
	b.Shape(scene.Glow, at.Square(radius*3), b.faded(0.5))
	b.Line(3, b.faded(0.95), corners...)
}

// mirror stands on the side that faces the middle of the arena.
func (b brush) mirror() {
	side := math.Copysign(b.to.W*0.5, b.arena.Centre().X-b.to.Centre().X)
	glass := b.to.Centre().Add(side, 0).Around(b.to.W*0.34*b.swell(), b.to.H*1.05)
	b.Shape(scene.Disc, glass, b.faded(0.45))
	b.Shape(scene.Ring, glass, b.faded(1))
	b.Shape(scene.Spark, glass.Centre().Add(0, glass.H*(b.after-0.5)*0.7).Square(b.unit*4), scene.Fade(b.Colours.Shine, 1-b.after))
}

func (b brush) ripples() {
	for i := range 3 {
		b.Shape(scene.Ring, b.to.Centre().Square(b.to.W*3*max(0, b.spread()-0.2*float64(i))), b.faded(0.7))
	}
}

// rise calls draw for points that drift up from the being.
func (b brush) rise(n int, draw func(at scene.Point, size float64)) {
	for i := range n {
		at := scene.Point{X: b.to.X + b.to.W*(0.05+0.9*scatter(i)), Y: b.to.Bottom() - b.to.H*(0.6*scatter(i+50)+0.5*b.after)}
		draw(at, b.unit*(0.7+scatter(i+90))*b.swell())
	}
}

func (b brush) fumes() {
	b.rise(10, func(at scene.Point, size float64) { b.Shape(scene.Glow, at.Square(size*9), b.faded(0.7)) })
}

func (b brush) crosses() {
	b.rise(8, func(at scene.Point, size float64) {
		b.Line(3, b.faded(0.95), at.Add(-size*0.6, 0), at.Add(size*0.6, 0))
		b.Line(3, b.faded(0.95), at.Add(0, -size*0.6), at.Add(0, size*0.6))
	})
}

func (b brush) glitter() {
	b.Shape(scene.Glow, b.to.Centre().Square(b.to.W*1.8), b.faded(0.45))
	b.rise(12, func(at scene.Point, size float64) { b.Shape(scene.Spark, at.Square(size*1.8), b.faded(1)) })
}

func (b brush) circle() {
	feet := scene.Point{X: b.to.Centre().X, Y: b.to.Bottom()}
	for i := range 3 {
		b.Shape(scene.Ring, feet.Add(0, -b.to.H*0.35*float64(i)*b.spread()).Around(b.to.W*1.3*b.swell(), b.to.H*0.3), b.faded(1))
	}
	b.Shape(scene.Glow, b.to.Centre().Around(b.to.W*1.6, b.to.H*2.2), b.faded(0.55))
}

func (b brush) stars() {
	head := b.to.Centre().Add(0, -b.to.H*0.12)
	b.Shape(scene.Glow, head.Square(b.to.W*1.2), b.faded(0.6))
	for i := range 6 {
		angle := turn(i, 6) + b.after*7
		b.Shape(scene.Spark, head.Add(math.Cos(angle)*b.to.W*0.45, math.Sin(angle)*b.to.H*0.14).Square(b.unit*2.2), b.faded(1))
	}
}
