package anim

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Places maps each being to the square of the arena in which it stands.
type Places map[duel.ID]scene.Rect

// Draw draws the spells, attacks and falls that are under way in the arena, and above them the labels of their
// outcomes.
func (t *Timeline) Draw(gui *widget.GUI, arena scene.Rect, places Places) {
	for _, a := range t.animations {
		a.draw(canvas{gui: gui, arena: arena}, places, t.elapsed)
	}
	for _, a := range t.animations {
		result := outcomeOf(a.event)
		place := places[result.being]
		elapsed := progress(t.elapsed, a.impact, landingTime)
		if elapsed > 0 && elapsed < 1 && !place.Empty() {
			result.drawLabel(gui, arena, place, elapsed, a.labelIndex)
		}
	}
}

// draw draws the animation as it is at the time now. It draws nothing before its start or after its end.
func (a animation) draw(c canvas, places Places, now float64) {
	f := frame{canvas: c, flown: 1, landed: progress(now, a.impact, landingTime)}
	if now < a.start || f.landed == 1 {
		return
	}
	if now < a.impact {
		f.flown = progress(now, a.start, a.impact-a.start)
	}
	switch e := a.event.(type) {
	case duel.Cast:
		f.setEnds(places[e.Caster], places[e.Subject])
		drawCast(f, e)
	case duel.Attacked:
		f.setEnds(places[e.Monster], places[e.Victim])
		drawAttack(f, e)
	case duel.Fell:
		f.setEnds(places[e.Being], places[e.Being])
		f.colour = f.gui.Colours.Quiet
		drawFumes(f.landing())
	}
}

// A canvas holds what every part of an animation is drawn with.
type canvas struct {
	gui   *widget.GUI
	arena scene.Rect
	// colour is the main colour of the animation.
	colour color.NRGBA
	// unit is a length that grows with the beings involved. Particles are sized in multiples of it.
	unit float64
}

// tintArena covers the whole arena with a translucent colour.
func (c canvas) tintArena(colour color.NRGBA, opacity float64) {
	c.gui.Fill(c.arena, 12, scene.Fade(colour, opacity))
}

// towardsCentre returns a horizontal offset of the given length that leads from a place towards the middle of the
// arena.
func (c canvas) towardsCentre(place scene.Rect, length float64) float64 {
	return math.Copysign(length, c.arena.Centre().X-place.Centre().X)
}

// A frame is one animation at one instant. An animation has two parts: a [flight] from one being to another, and then
// a [landing] on the second being.
type frame struct {
	canvas
	// from and to are the places of the two beings.
	from, to scene.Rect
	// flown runs from 0 at the start to 1 at the impact.
	flown float64
	// landed runs from 0 at the impact to 1 at the end.
	landed float64
}

// setEnds sets the places of the two beings, and the unit that suits them. A source that has no place is put in the
// middle of the arena. A spell at nobody, or at a being that has no place, goes off into the sky.
func (f *frame) setEnds(from, to scene.Rect) {
	if from.Empty() {
		from = f.arena.Centre().Square(f.arena.H / 3)
	}
	if to.Empty() {
		sky := scene.Point{X: from.Centre().Towards(f.arena.Centre(), 0.4).X, Y: f.arena.Y}
		to = sky.Square(from.W / 2)
	}
	f.from, f.to = from, to
	f.unit = max(from.W, to.W, 50) / 14
}

func (f *frame) flight() flight {
	return flight{canvas: f.canvas, from: f.from, to: f.to, progress: f.flown}
}

func (f *frame) landing() landing {
	return landing{canvas: f.canvas, target: f.to, progress: f.landed}
}

// overallProgress runs from 0 to 1 over a spell's flight and landing together.
func (f *frame) overallProgress() float64 {
	return (f.flown*flightTime + f.landed*landingTime) / (flightTime + landingTime)
}

// drawCast draws a spell: the mirror that reflects it if there is one, then the spell itself, and then its icon.
func drawCast(f frame, cast duel.Cast) {
	style := styleOf(cast.Spell, f.gui.Colours)
	f.colour = style.colour
	if cast.Returned {
		drawReflectingMirror(f)
		// The spell reaches the mirror half way through its flight, and then flies back.
		f.flown *= 2
		if f.flown >= 1 {
			f.from, f.to = f.to, f.from
			f.flown--
		}
	}
	switch {
	case spells.IsStorm(cast.Spell):
		drawStormCast(f, style, cast.Failure)
	case f.from == f.to:
		drawSelfCast(f, style, cast.Failure)
	case f.flown < 1:
		style.drawFlight(f.flight())
	case cast.Failure != "":
		drawFailure(f, cast.Failure)
	default:
		style.drawLanding(f.landing())
	}
	drawSpellIcon(f, cast.Spell)
}

// drawReflectingMirror draws the subject's mirror, from shortly before a spell reaches it.
func drawReflectingMirror(f frame) {
	mirror := f.landing()
	mirror.colour = f.gui.Colours.Ice
	mirror.progress = progress(f.flown+f.landed, 0.3, 1)
	if mirror.progress > 0 && mirror.progress < 1 {
		drawMirror(mirror)
	}
}

// drawStormCast draws a storm over the whole arena or, if the storm failed, a puff at its caster.
func drawStormCast(f frame, style spellStyle, failure duel.Cause) {
	if failure != "" {
		f.to = f.from
		drawFizzle(f)
		return
	}
	drawStorm(f.canvas, f.overallProgress(), style.drawParticle)
}

// drawSelfCast draws a spell whose subject is its caster. Such a spell has nowhere to fly, so its landing starts at
// once and takes the time of the flight as well.
func drawSelfCast(f frame, style spellStyle, failure duel.Cause) {
	const beforeImpact = 0.4 // how much of the landing has been shown by the impact
	hasLanded := f.flown >= 1
	if failure != "" {
		if hasLanded {
			drawFailure(f, failure)
		}
		return
	}
	l := f.landing()
	if hasLanded {
		l.progress = beforeImpact + f.landed*(1-beforeImpact)
	} else {
		l.progress = f.flown * beforeImpact
	}
	style.drawLanding(l)
}

// drawSpellIcon draws the picture of a spell's family. The picture leads the flight or, if nothing flies in an arc,
// floats up beside the caster.
func drawSpellIcon(f frame, spell duel.Spell) {
	family := narrate.FamilyOf(spell)
	if family == narrate.Stab {
		return // The flying knife is already that picture.
	}
	centre := f.flight().pointAt(f.flown)
	opacity := min(1, 5*f.flown, 6*(1-f.flown))
	if f.from == f.to || spells.IsStorm(spell) || family == narrate.Lightning || family == narrate.FingerOfDeath {
		elapsed := f.overallProgress()
		centre = f.from.Centre().Add(f.towardsCentre(f.from, f.from.W*0.55), -f.from.H*(0.1+0.2*elapsed))
		opacity = min(1, 6*elapsed, 4*(1-elapsed))
	}
	icon := centre.Square(math.Round(f.unit) * 4).Within(f.arena)
	f.gui.Picture(string(family), icon, scene.Fade(scene.White, opacity))
}

// drawAttack draws a monster's attack from its impact on. Before that there is only the lunge, which comes from
// [Timeline.Nudge].
func drawAttack(f frame, attack duel.Attacked) {
	if f.flown < 1 {
		return
	}
	f.colour = f.gui.Colours.Danger
	if attack.Failure != "" {
		drawFailure(f, attack.Failure)
	} else {
		drawSlashes(f.landing())
	}
}

// drawFailure draws a spell or an attack that comes to nothing, and the shield that stopped it if one did.
func drawFailure(f frame, cause duel.Cause) {
	if spell := cause.Spell(); spell == duel.Shield || spell == duel.Protection || spell == duel.CounterSpell {
		shield := f.landing()
		shield.colour = f.gui.Colours.Ward
		shield.progress = 0.3 + 0.7*f.landed // The shield is at its full size from the start.
		drawBubble(shield)
	}
	drawFizzle(f)
}

// drawFizzle draws a small, dull burst at the edge of the target that faces the source.
func drawFizzle(f frame) {
	edge := f.to.Centre()
	if dx := f.from.X - f.to.X; dx != 0 {
		edge.X += f.to.W * 0.55 * dx / math.Abs(dx)
	}
	burst := f.landing()
	burst.target = edge.Square(f.to.W / 2)
	burst.colour = scene.Mix(f.colour, f.gui.Colours.Quiet, 0.5)
	drawBurst(burst)
}

// noise returns a number from 0 to 1 that looks random but depends only on the seed, so that particles need no state
// between frames. Callers add an offset to a particle's index to get further, unrelated numbers for that particle.
func noise(seed int) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(float64(seed)*12.9898+1) * 43758.5453))
	return fraction
}
