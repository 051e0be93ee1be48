package stage

import (
	"math"

	"spellcast/ui/internal/scene"
)

// A flight is a spell on its way from one point to another, at one instant.
type flight struct {
	cast
	from, to scene.Point
	// progress runs from 0 at the start to 1 at the end, and beyond for a spell that misses.
	progress float64
}

// pointAt returns the point that lies a fraction t along the spell's way. A negative t gives the start. A spell arcs a
// little, but one that misses flies straight on.
func (f flight) pointAt(t float64) scene.Point {
	lift := min(math.Abs(f.to.X-f.from.X)/14, 110*f.unit)
	if f.beat.Outcome.IsMiss() {
		lift = 0
	}
	return f.from.Arc(f.to, lift, max(0, t))
}

// heading returns the direction in which the spell is flying, in degrees.
func (f flight) heading() float64 { return degrees(f.pointAt(f.progress), f.pointAt(f.progress+0.01)) }

// growth runs from a half to 1 as the spell leaves the hand.
func (f flight) growth() float64 { return min(1, 0.5+3*f.progress) }

// drawTrail draws particles that the spell leaves behind it.
func (f flight) drawTrail(sprite string, size float64) {
	const count, length = 9, 0.42
	for i := range count {
		age := (float64(i) + 1) / count
		if t := f.progress - age*length; t > 0 {
			at := f.pointAt(t).Add(0, (noise(i)-0.5)*190*f.unit*age)
			f.drawEffect(spriteUse{name: sprite, at: at, size: size * (1.2 - 0.7*age), opacity: 1.3 - age})
		}
	}
}

// drawBolt draws the style's sprite flying point first.
func drawBolt(f flight) {
	f.drawTrail("spark", 0.8)
	f.drawEffect(spriteUse{
		name:    f.style.sprite,
		at:      f.pointAt(f.progress),
		size:    1.2 * f.growth(),
		opacity: 1,
		angle:   f.heading(),
	})
}

// drawFireball draws a ball of fire whose flames stream out behind it, and the embers that it sheds.
func drawFireball(f flight) {
	f.drawTrail("ember", 1.2)
	f.drawEffect(spriteUse{
		name:    f.style.sprite,
		at:      f.pointAt(f.progress),
		size:    1.45 * f.growth(),
		opacity: 1,
		angle:   f.heading(),
		stretch: 1 + 0.06*math.Sin(f.now*50),
	})
}

// drawOrb draws a ball of light with a trail of sparks.
func drawOrb(f flight) {
	at := f.pointAt(f.progress)
	f.drawTrail("spark", 1)
	f.gui.Shape(scene.Glow, at.Square(460*f.unit), f.style.colour)
	f.drawEffect(spriteUse{name: "spark", at: at, size: 3, opacity: 1, angle: 400 * f.progress})
}

// drawCurse draws a small copy of the spell's picture, in a trail of smoke of its colour.
func drawCurse(f flight) {
	const puffs = 6
	for i := range puffs {
		age := (float64(i) + 1) / puffs
		if t := f.progress - age*0.3; t > 0 {
			at := f.pointAt(t).Add(0, math.Sin(t*18)*45*f.unit)
			f.drawEffect(spriteUse{
				name:    "smoke",
				at:      at,
				size:    1.2 - 0.6*age,
				opacity: 0.9 - 0.7*age,
				tint:    f.style.colour,
			})
		}
	}
	at := f.pointAt(f.progress)
	f.gui.Shape(scene.Glow, at.Square(480*f.unit), f.style.colour)
	f.drawSpellPicture(f.beat.Spell, spriteUse{name: f.style.sprite, at: at, size: 0.65 * f.growth(), opacity: 1})
}

// drawBeam stretches a sprite, which is so many canvas units long, from the start of the flight to a point.
func (f flight) drawBeam(sprite string, spriteLength, size float64, tip scene.Point) {
	length := math.Hypot(tip.X-f.from.X, tip.Y-f.from.Y)
	if length < 1 {
		return
	}
	f.drawEffect(spriteUse{
		name:    sprite,
		at:      f.from.Towards(tip, 0.5),
		size:    size,
		opacity: 1,
		angle:   degrees(f.from, tip),
		stretch: length / (spriteLength * size * f.unit),
	})
}

// drawLightning draws a flickering bolt, which reaches its subject half way through the flight and stays on him.
func drawLightning(f flight) {
	const spriteLength, flickersPerSecond = 640, 16
	sprite := "lightning"
	if int(f.now*flickersPerSecond)%2 == 1 && !f.gui.Motion.IsReduced {
		sprite = "lightning-2"
	}
	tip := f.from.Towards(f.to, max(f.progress, min(1, 2*f.progress)))
	f.drawBeam(sprite, spriteLength, 1.6, tip)
}

// drawDeathRay draws a skull that draws a black ray after it.
func drawDeathRay(f flight) {
	const spriteLength = 620
	tip := f.from.Towards(f.to, f.progress)
	f.drawBeam("finger-of-death-ray", spriteLength, 1.3, tip)
	facing := math.Copysign(1, f.to.X-f.from.X)
	f.drawEffect(spriteUse{name: f.style.sprite, at: tip, size: 1.2 * f.growth(), opacity: 1, stretch: facing})
}
