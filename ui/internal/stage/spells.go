package stage

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

// A cast is a spell at one instant: first a [flight] from the caster's hand, and then a [landing].
type cast struct {
	*Frame
	beat  *anim.Beat
	style style
	// caster is nil if the viewer does not know him. subject is nil for a spell at nobody, and reached is the caster if
	// a mirror returns the spell.
	caster, subject, reached *actor
}

func (f *Frame) newCast(beat *anim.Beat) cast {
	c := cast{Frame: f, beat: beat, style: styleOf(beat.Spell, f.gui.Colours)}
	c.caster, c.subject, c.reached = f.actor(beat.Actor), f.actor(beat.Target), f.actor(beat.Outcome.Being)
	return c
}

// origin returns the palm that the spell leaves. A spell whose hand the viewer does not know leaves the leading hand.
// A spell whose caster he does not know points at nobody: it drops from above its subject, or else starts in the middle
// of the stage.
func (c cast) origin() scene.Point {
	const dropHeight = 160 // in canvas units above the stage
	switch {
	case c.caster == nil && c.reached == nil:
		return c.area.Centre()
	case c.caster == nil:
		return scene.Point{X: c.destination().X, Y: c.area.Y - dropHeight*c.unit}
	case c.beat.Hand == duel.Right && c.caster.puppet.HasHands():
		return c.caster.puppet.Landmark(art.LandmarkRightPalm)
	default:
		return c.caster.puppet.Landmark(art.LandmarkLeftPalm)
	}
}

// arrivalSide returns the side of the being that it reaches from which the spell arrives: 1 for the right.
func (c cast) arrivalSide() float64 {
	if c.beat.IsReturned {
		return c.caster.directionTo(c.subject)
	}
	return c.reached.directionTo(c.caster)
}

// destination returns where the spell ends. A miss goes over its subject's head, and a spell that is stopped ends
// short of him.
func (c cast) destination() scene.Point {
	switch outcome := c.beat.Outcome; {
	case c.reached == nil && c.caster == nil:
		return c.origin()
	case c.reached == nil:
		return scene.Point{X: c.origin().X + c.caster.directionTo(nil)*700*c.unit, Y: c.area.Y}
	case outcome.IsMiss():
		return scene.Point{X: c.reached.home.Feet.X, Y: max(c.area.Y, c.reached.home.body().Y-40*c.unit)}
	case outcome.Failure != "":
		return c.guardPoint(c.reached, c.arrivalSide())
	default:
		return c.reached.chest()
	}
}

// mirrorPoint returns where the subject's mirror stands.
func (c cast) mirrorPoint() scene.Point {
	return c.guardPoint(c.subject, c.subject.directionTo(c.caster))
}

// isReflected reports whether the spell is seen to turn back at a mirror.
func (c cast) isReflected() bool { return c.beat.IsReturned && c.subject != nil }

// flight returns the part of the spell's way that it is on. Its progress is beyond 1 after the impact.
func (c cast) flight() flight {
	progress := max(0, (c.now-c.beat.Launch)/(c.beat.Impact-c.beat.Launch))
	switch {
	case !c.isReflected():
		return flight{cast: c, from: c.origin(), to: c.destination(), progress: progress}
	case progress < 0.5:
		return flight{cast: c, from: c.origin(), to: c.mirrorPoint(), progress: 2 * progress}
	default:
		return flight{cast: c, from: c.mirrorPoint(), to: c.destination(), progress: 2*progress - 1}
	}
}

// position returns where the spell is.
func (c cast) position() scene.Point {
	if spells.IsStorm(c.beat.Spell) {
		return c.origin()
	}
	f := c.flight()
	return f.pointAt(min(1, f.progress))
}

// drawBeat draws what flies and what lands in one beat.
func (f *Frame) drawBeat(beat *anim.Beat) {
	target := f.actor(beat.Target)
	l := landing{
		Frame:    f,
		beat:     beat,
		target:   target,
		progress: scene.Progress(f.now, beat.Impact, beat.End-beat.Impact),
	}
	switch {
	case beat.Kind == anim.Cast:
		f.newCast(beat).draw()
	case target == nil:
	case beat.Kind == anim.StormHit:
		f.drawStormHit(target, beat)
	case beat.Kind == anim.Arrival, beat.Kind == anim.Rise:
		f.drawSummoningColumn(target, beat)
	case f.now < beat.Impact:
	case beat.Kind == anim.Attack:
		l.side = target.directionTo(f.actor(beat.Actor))
		l.style = style{colour: f.gui.Colours.Shine, drawLanding: drawBlow}
		l.drawOutcome()
	case beat.Kind == anim.Bank:
		l.style = styleOf(duel.DelayedEffect, f.gui.Colours)
		l.spell = duel.DelayedEffect
		drawEmblem(l)
	case beat.Kind == anim.Fall && target.being.State != duel.Surrendered:
		drawDust(l)
	}
}

// draw draws the spell as it gathers in the caster's hand, flies and lands.
func (c cast) draw() {
	beat := c.beat
	if beat.Spell != duel.Stab && c.caster != nil {
		c.drawGathering()
	}
	if spells.IsStorm(beat.Spell) {
		c.drawStorm()
		return
	}
	if c.isReflected() {
		c.drawReflection()
	}
	const flyOn = 1.8 // A miss goes on for this many times its flight.
	f, isMiss := c.flight(), beat.Outcome.IsMiss() || c.reached == nil
	isInFlight := c.now >= beat.Launch && (f.progress < 1 || isMiss && f.progress < flyOn)
	if isInFlight && c.style.drawFlight != nil && c.subject != c.caster {
		c.style.drawFlight(f)
	}
	if c.now >= beat.Impact && c.reached != nil {
		progress := scene.Progress(c.now, beat.Impact, beat.End-beat.Impact)
		l := landing{
			Frame:    c.Frame,
			beat:     beat,
			spell:    beat.Spell,
			style:    c.style,
			target:   c.reached,
			progress: progress,
		}
		l.side = c.arrivalSide()
		l.drawOutcome()
	}
}

// drawGathering draws sparks that are drawn into the caster's hand as he winds up.
func (c cast) drawGathering() {
	t := scene.Progress(c.now, c.beat.Start, c.beat.Launch-c.beat.Start+0.06)
	c.drawSpray(spray{sprite: "spark", count: 7, from: c.origin(), spread: allRound, reach: 230, size: 1.1}, 1-t)
	glow := c.origin().Square(420 * c.unit * math.Sin(t*math.Pi))
	c.gui.Shape(scene.Glow, glow, scene.Mix(c.style.colour, c.gui.Colours.Shine, 0.4))
}
