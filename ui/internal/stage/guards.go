package stage

import (
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
)

// guardPoint returns the middle of a shield that guards a being on one side, which is 1 for the right.
func (f *Frame) guardPoint(a *actor, side float64) scene.Point {
	body := a.home.body()
	return scene.Point{X: a.home.Feet.X + side*body.W*0.72, Y: body.Bottom() - max(body.H*0.5, 200*f.unit)}
}

// drawFailure draws the guard that stops a spell or a blow, as it gives a little and throws off sparks. A spell that no
// guard stopped fizzles out in smoke.
func drawFailure(l landing) {
	at := l.guardPoint(l.target, l.side)
	jolt := math.Sin(l.progress*9) * (1 - l.progress)
	switch guard := l.beat.Outcome.Failure.Spell(); guard {
	case duel.Shield, duel.Protection, duel.CounterSpell, duel.DispelMagic, duel.MagicMirror:
		l.drawGuardSprite(l.target, guard, l.side, 1.08+0.08*jolt, l.fadeOut())
		l.drawRicochet(at, l.side, l.progress)
	case duel.ResistHeat, duel.ResistCold:
		l.drawSpellPicture(guard, spriteUse{at: at, size: 1.1 + 0.1*jolt, opacity: l.fadeOut()})
		l.drawRicochet(at, l.side, l.progress)
	default:
		l.drawSpray(spray{
			sprite: "smoke",
			count:  6,
			from:   at,
			spread: allRound,
			reach:  130,
			rise:   140,
			size:   1.1,
		}, l.progress)
	}
}

// drawGuardSprite draws the shield, sigil or mirror of a spell on one side of a being.
func (f *Frame) drawGuardSprite(a *actor, guard duel.Spell, side, size, opacity float64) {
	// The guards are drawn for a wizard, and a goblin's is smaller.
	size *= max(0.6, min(1, a.home.body().H/(700*f.unit)))
	e := spriteUse{at: f.guardPoint(a, side), opacity: opacity}
	switch guard {
	case duel.CounterSpell:
		e.name, e.size, e.stretch = "counter-spell", 1.55*size, 0.62
	case duel.DispelMagic:
		e.name, e.size, e.stretch = "dispel", 1.3*size, 0.55
	case duel.MagicMirror:
		e.name, e.size, e.stretch = "mirror", 1.5*size, 0.75*side
	default:
		e.name, e.size, e.stretch = "shield", 2*size, -side // The sprite bulges to the left.
		e.at.X -= side * 50 * f.unit
	}
	f.drawEffect(e)
}

// drawGuard draws a shield, a sigil or a mirror springing up in front of the target.
func drawGuard(l landing) {
	side := l.target.directionTo(nil)
	l.drawGuardSprite(l.target, l.spell, side, l.popIn(), l.fadeOut())
	l.sprayFrom(l.guardPoint(l.target, side), "spark", 7, 360)
}

// drawDome draws the dome of Protection growing over the target.
func drawDome(l landing) { l.drawDomeOver(l.target, l.popIn(), l.fadeOut()) }

// drawDomeOver draws the dome of Protection, fitted to a being and then scaled by its growth.
func (f *Frame) drawDomeOver(a *actor, growth, opacity float64) {
	const spriteWidth, spriteHeight = 520, 470
	body := a.home.body()
	size := growth * body.H * 1.06 / (spriteHeight * f.unit)
	stretch := (body.W * 1.2 / spriteWidth) / (body.H * 1.06 / spriteHeight)
	f.drawEffect(spriteUse{name: "protection", at: a.home.Feet, size: size, opacity: opacity, stretch: stretch})
}

// drawReflection draws the subject's mirror, which rises just before the spell reaches it and rings as it does.
func (c cast) drawReflection() {
	const riseTime, stayTime = 0.22, 0.55
	turnsAt := (c.beat.Launch + c.beat.Impact) / 2
	t := scene.Progress(c.now, turnsAt-riseTime, riseTime+stayTime)
	at, side := c.mirrorPoint(), c.subject.directionTo(c.caster)
	size := 1.5 * scene.Overshoot(scene.Progress(c.now, turnsAt-riseTime, riseTime))
	c.drawEffect(spriteUse{
		name:    "mirror",
		at:      at,
		size:    size,
		opacity: scene.FadeInOut(t, 0.1, 0.3),
		stretch: 0.75 * side,
	})
	c.drawRicochet(at, side, scene.Progress(c.now, turnsAt, stayTime))
}

// drawRicochet draws sparks that glance off a shield or a mirror towards one side, as t runs from 0 to 1.
func (f *Frame) drawRicochet(at scene.Point, side, t float64) {
	if t <= 0 {
		return
	}
	f.drawEffect(spriteUse{name: "spark", at: at, size: 6 * (1 - t) * (1 - t), opacity: 1, angle: 60 * t})
	direction := math.Atan2(0, side)
	f.drawSpray(spray{sprite: "spark", count: 9, from: at, direction: direction, spread: 2.4, reach: 380, size: 1.3}, t)
}
