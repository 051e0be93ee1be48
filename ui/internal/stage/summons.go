package stage

import (
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

// drawSummoningCircle draws the circle on the floor through which a monster arrives, or the dead return.
func (f *Frame) drawSummoningCircle(a *actor, beat *anim.Beat) {
	const spriteWidth = 440
	t := scene.Progress(f.now, beat.Start, beat.End-beat.Start)
	size := a.home.body().W * 1.35 / (spriteWidth * f.unit) * scene.Overshoot(min(1, 4*t))
	f.drawEffect(spriteUse{name: "summons-circle", at: a.home.Feet, size: size, opacity: min(1, 4*(1-t))})
}

// drawSummoningColumn draws the column of light that stands on the circle, and narrows away to leave the being.
func (f *Frame) drawSummoningColumn(a *actor, beat *anim.Beat) {
	const spriteWidth, spriteHeight = 300, 560
	t := scene.Progress(f.now, beat.Start, beat.Impact+0.15-beat.Start)
	body := a.home.body()
	size := max(body.H*1.25, 600*f.unit) / (spriteHeight * f.unit)
	stretch := body.W / (spriteWidth * size * f.unit) * mix(1, 0.3, scene.EaseIn(t))
	opacity := scene.FadeInOut(t, 0.15, 0.5)
	f.drawEffect(spriteUse{name: "summons-column", at: a.home.Feet, size: size, opacity: opacity, stretch: stretch})
	sparks := spray{sprite: "spark", count: 10, from: a.chest(), spread: allRound, reach: 380, rise: 200, size: 1.2}
	f.drawSpray(sparks, scene.Progress(f.now, beat.Launch, beat.End-beat.Launch))
}
