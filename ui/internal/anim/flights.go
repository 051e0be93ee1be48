package anim

import (
	"math"

	"spellcast/ui/internal/scene"
)

// along returns the point a share t along a spell's path.
func (b brush) along(t float64) scene.Point {
	from, to := b.from.Centre(), b.to.Centre()
	return from.Arc(to, min(math.Abs(to.X-from.X)/8, (min(from.Y, to.Y)-b.arena.Y)*0.6), max(0, t))
}

// orb draws a bright ball with a halo.
func (b brush) orb(at scene.Point, size, opacity float64) {
	b.Shape(scene.Glow, at.Square(size*5), scene.Fade(b.colour, opacity))
	b.Shape(scene.Disc, at.Square(size), scene.Fade(scene.Mix(b.colour, b.Colours.Shine, 0.7), opacity))
}

func (b brush) dart() {
	for i := 6.0; i >= 0; i-- {
		b.orb(b.along(b.flown-i*0.018), b.unit*(1.2-i*0.14), 1-i/7)
	}
}

func (b brush) comet() {
	for i := range 10 {
		lag := float64(10-i) / 10
		at := b.along(b.flown-lag*0.2).Add(0, (scatter(i)-0.5)*b.unit*3*lag)
		b.Shape(scene.Glow, at.Square(b.unit*(11-6*lag)), scene.Fade(b.colour, 1-lag*0.7))
	}
	b.orb(b.along(b.flown), b.unit*2.6, 1)
}

func (b brush) motes() {
	for i := range 5 {
		at := b.along(b.flown-float64(i)*0.05).Add(0, (scatter(i)-0.5)*b.unit*3)
		b.Shape(scene.Spark, at.Square(b.unit*(2.2-float64(i)*0.25)), b.colour)
	}
}

func (b brush) spiral() {
	for i := range 12 {
		t := b.flown - float64(i/2)*0.03
		sway := math.Sin(t*22+math.Pi*float64(i%2)) * b.unit * 1.8
		b.orb(b.along(t).Add(0, sway), b.unit*0.7, 1-float64(i)/14)
	}
}

func (b brush) knife() {
	size := math.Round(b.unit * 4.5)
	b.Add(scene.Mark{Kind: scene.Picture, Text: "stab", Size: 48, Rect: b.along(b.flown).Square(size), Angle: b.flown * 4 * math.Pi, Colour: scene.White})
}

// bolt reaches its subject early, and then flickers.
func (b brush) bolt() {
	const joints = 14
	from, to, flicker := b.from.Centre(), b.to.Centre(), int(b.flown*7)
	points := []scene.Point{from}
	for i := 1; i <= int(min(1, b.flown*2.2)*joints); i++ {
		at := from.Towards(to, float64(i)/joints)
		if i < joints {
			at.Y += (scatter(i+flicker*joints) - 0.5) * b.unit * 7
		}
		points = append(points, at)
		b.Shape(scene.Glow, at.Square(b.unit*11), scene.Fade(b.Colours.Ward, 0.5))
	}
	b.Line(5, b.colour, points...)
	b.Line(2, b.Colours.Shine, points...)
}

// beam is straight, dark and slow.
func (b brush) beam() {
	from := b.from.Centre()
	tip := from.Towards(b.to.Centre(), b.flown*b.flown)
	b.Fill(b.arena, 12, scene.Fade(b.Colours.Shadow, 0.55*b.flown))
	b.Line(10, b.colour, from, tip)
	b.Line(6, b.Colours.Shadow, from, tip)
	b.orb(tip, b.unit*1.6, 1)
}

// weather tints the arena and calls flake for each of its particles, with how far that has travelled.
func (b brush) weather(flake func(x, travelled, size, opacity float64)) {
	t := (b.flown*flight + b.after*linger) / (flight + linger)
	opacity := min(1, 2.5*math.Sin(t*math.Pi))
	b.Fill(b.arena, 12, scene.Fade(b.colour, 0.2*opacity))
	for i := range 60 {
		_, travelled := math.Modf(scatter(i+100) + t*(1+scatter(i+200)))
		flake(b.arena.X+b.arena.W*scatter(i), travelled, 0.5+scatter(i+300), opacity)
	}
}

func (b brush) embers() {
	b.weather(func(x, travelled, size, opacity float64) {
		at := scene.Point{X: x + 14*math.Sin(travelled*9), Y: b.arena.Bottom() - travelled*b.arena.H}
		b.Shape(scene.Glow, at.Around(60*size*(1.2-travelled), 100*size*(1.2-travelled)), scene.Fade(b.colour, opacity))
	})
}

func (b brush) sleet() {
	b.weather(func(x, travelled, size, opacity float64) {
		at := scene.Point{X: x + (0.5-travelled)*b.arena.H*0.6, Y: b.arena.Y + travelled*b.arena.H}
		b.Line(1.5, scene.Fade(b.colour, 0.6*opacity), at, at.Add(16*size, -26*size))
		b.Shape(scene.Spark, at.Square(14*size), scene.Fade(b.Colours.Shine, opacity))
	})
}
