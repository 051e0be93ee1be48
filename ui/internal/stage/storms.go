package stage

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
)

// weatherTint returns the colour that a storm, Finger of Death or lightning lays over the whole backdrop.
func (f *Frame) weatherTint() color.NRGBA {
	var strongest color.NRGBA
	for _, beat := range f.beats {
		var tint color.NRGBA
		opacity := scene.FadeInOut(scene.Progress(f.now, beat.Start, beat.End-beat.Start), 0.25, 0.4)
		switch {
		case beat.Spell == duel.FingerOfDeath:
			tint = scene.Fade(f.gui.Colours.Shadow, 0.7*opacity)
		case beat.Spell == duel.LightningBolt, beat.Spell == duel.QuickLightning:
			tint = scene.Fade(f.gui.Colours.Shadow, 0.4*opacity)
		case spells.IsStorm(beat.Spell) && beat.Outcome.Failure == "":
			deep := scene.Mix(gameui.Dye(styleOf(beat.Spell, f.gui.Colours).colour), f.gui.Colours.Shadow, 0.4)
			tint = scene.Fade(deep, 0.5*opacity)
		}
		if tint.A > strongest.A {
			strongest = tint
		}
	}
	return strongest
}

// drawStorm draws a storm that sweeps across the stage from its caster, or the smoke of one that has failed. A storm
// whose caster is not known whirls in the middle.
func (c cast) drawStorm() {
	t := scene.Progress(c.now, c.beat.Launch, c.beat.End-c.beat.Launch)
	if c.beat.Outcome.Failure != "" {
		c.drawSpray(spray{
			sprite: "smoke",
			count:  7,
			from:   c.origin(),
			spread: allRound,
			reach:  200,
			rise:   200,
			size:   1.3,
		}, t)
		return
	}
	direction, start, end := 1.0, c.origin().X, c.origin().X
	if c.caster != nil {
		direction = c.caster.directionTo(nil)
		start += direction * 150 * c.unit
		end = c.area.Centre().X + direction*c.area.W*0.3
	}
	opacity := scene.FadeInOut(t, 0.12, 0.3)
	c.drawStormParticles(t, direction, opacity)
	c.drawEffect(spriteUse{
		name:    c.style.sprite,
		at:      scene.Point{X: mix(start, end, scene.EaseInOut(t)), Y: c.formation.frontRow},
		size:    1.3 * scene.Overshoot(min(1, 4*t)),
		opacity: opacity,
		angle:   4 * math.Sin(t*14),
		stretch: direction * (1 + 0.08*math.Sin(t*37)),
	})
}

// drawStormParticles fills the stage with rising embers or driving snow, as t runs from 0 to 1.
func (c cast) drawStormParticles(t, direction, opacity float64) {
	const particles = 46
	for i := range particles {
		_, travelled := math.Modf(noise(i+100) + t*(1.2+noise(i+200)))
		e := spriteUse{name: "snowflake", size: 0.8 + 1.1*noise(i+300), opacity: opacity, angle: 300 * travelled}
		e.at = scene.Point{X: c.area.X + c.area.W*noise(i), Y: c.area.Y + c.area.H*travelled}
		e.at.X += direction * (travelled - 0.5) * c.area.H * 0.8
		if c.beat.Spell == duel.FireStorm {
			e.name, e.angle = "ember", direction*30
			e.at.Y = c.area.Bottom() - c.area.H*travelled
		}
		c.drawEffect(e)
	}
}

// drawStormHit draws a storm whirling up round one being, or the guard that keeps it off.
func (f *Frame) drawStormHit(target *actor, beat *anim.Beat) {
	l := landing{Frame: f, beat: beat, spell: beat.Spell, style: styleOf(beat.Spell, f.gui.Colours), target: target}
	l.side = target.directionTo(nil)
	l.progress = scene.Progress(f.now, beat.Start, beat.End-beat.Start)
	if beat.Outcome.Failure != "" {
		drawFailure(l)
		return
	}
	size := min(1, target.home.body().H/(620*f.unit)) * l.popIn()
	opacity := 0.85 * min(1, 2*(1-l.progress))
	stretch := 1 + 0.08*math.Sin(l.progress*25)
	f.drawEffect(spriteUse{name: l.style.sprite, at: target.home.Feet, size: size, opacity: opacity, stretch: stretch})
}
