package stage

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

// A landing is what appears on a being after a spell or a blow reaches it, at one instant.
type landing struct {
	*Frame
	beat *anim.Beat
	// spell is NoSpell for a monster's blow.
	spell  duel.Spell
	style  style
	target *actor
	// side is the side of the target that the spell or the blow came from: 1 for the right, and -1 for the left.
	side float64
	// progress runs from 0 at the impact to 1 at the end.
	progress float64
}

// popIn runs from 0 to 1 over the first third of the landing, and overshoots on the way.
func (l landing) popIn() float64 { return scene.Overshoot(min(1, 3*l.progress)) }

// fadeOut is 1 until the last third of the landing, and then falls to 0.
func (l landing) fadeOut() float64 { return min(1, 3*(1-l.progress)) }

// sprayFrom draws particles that fly out all round a point.
func (l landing) sprayFrom(at scene.Point, sprite string, count int, reach float64) {
	l.drawSpray(spray{sprite: sprite, count: count, from: at, spread: allRound, reach: reach, size: 1.2}, l.progress)
}

// drawStar draws the star of an impact, which bursts open and is gone in the first half of the landing. It is a
// flash, so reduced motion leaves it out.
func (l landing) drawStar(size float64) {
	if l.gui.Motion.IsReduced {
		return
	}
	t := min(1, 2*l.progress)
	l.drawEffect(spriteUse{
		name:    "impact",
		at:      l.target.chest(),
		size:    size * mix(0.7, 1.2, scene.EaseOut(t)),
		opacity: 2 * (1 - t),
	})
}

// drawOutcome draws the style's landing, or else whatever stopped the spell or the blow. A miss leaves nothing to draw.
func (l landing) drawOutcome() {
	switch outcome := l.beat.Outcome; {
	case outcome.Failure == "" || l.spell == duel.DispelMagic: // Even a Dispel Magic that misses dispels.
		l.style.drawLanding(l)
	case !outcome.IsMiss():
		drawFailure(l)
	}
}

// drawSpellPicture draws a sprite or, if none is named, the theme's icon of a spell in its place.
func (f *Frame) drawSpellPicture(spell duel.Spell, e spriteUse) {
	const iconSide = 240 // in canvas units
	if e.name != "" {
		f.drawEffect(e)
		return
	}
	f.gui.Add(scene.Mark{
		Kind:   scene.Picture,
		Text:   narrate.SpellPicture(spell),
		Rect:   e.at.Square(iconSide * f.unit * e.size),
		Size:   math.Round(iconSide * f.fullUnit), // The icon is rasterised at one size, however it grows.
		Colour: scene.Fade(scene.White, e.opacity),
	})
}

// drawBurst draws a small impact.
func drawBurst(l landing) {
	l.drawStar(1.5)
	l.sprayFrom(l.target.chest(), "spark", 8, 330)
}

// drawBlow draws a monster's blow, which is larger the more it hurts.
func drawBlow(l landing) {
	l.drawStar(1.1 - 0.25*float64(l.beat.Outcome.HPChange))
	l.sprayFrom(l.target.chest(), "spark", 6, 300)
}

// drawCut draws the wound of a knife.
func drawCut(l landing) {
	cut := spriteUse{name: "wounds", at: l.target.chest(), size: 0.7 * l.popIn(), opacity: l.fadeOut(), angle: 30}
	l.drawEffect(cut)
	l.drawStar(0.9)
}

// drawElectrocution draws the last of the bolt, and lightning that crawls over the target.
func drawElectrocution(l landing) {
	const arcs, boltShare = 3, 0.2
	if bolt := l.newCast(l.beat).flight(); l.progress < boltShare {
		bolt.progress = 1
		drawLightning(bolt)
	}
	for i := range arcs {
		angle := 60*float64(i) + 25
		if !l.gui.Motion.IsReduced {
			angle += 120 * noise(int(l.now*14)+i)
		}
		opacity := 2 - 3*l.progress
		l.drawEffect(spriteUse{name: "lightning-2", at: l.target.chest(), size: 0.85, opacity: opacity, angle: angle})
	}
	l.drawStar(2.2)
	l.sprayFrom(l.target.chest(), "spark", 12, 480)
}

// drawExplosion draws a blast that throws out embers, sets the target alight and leaves smoke.
func drawExplosion(l landing) {
	chest := l.target.chest()
	smoke := spray{sprite: "smoke", count: 6, from: chest, spread: allRound, reach: 240, rise: 260, size: 1.7}
	l.drawSpray(smoke, 1.4*l.progress-0.4)
	flames := spray{sprite: "ember", count: 7, from: chest, spread: allRound, reach: 210, rise: 200, size: 4.2}
	l.drawSpray(flames, 1.2*l.progress)
	l.drawStar(2.8)
	l.sprayFrom(chest, "ember", 12, 560)
}

// drawSlashes draws claw marks across the target. Heavy wounds cross two sets of them.
func drawSlashes(l landing) {
	slash := spriteUse{name: l.style.sprite, at: l.target.chest(), size: 1.25 * l.popIn(), opacity: l.fadeOut()}
	l.drawEffect(slash)
	if l.beat.IsHeavy() {
		slash.stretch = -1
		l.drawEffect(slash)
	}
	l.drawStar(1)
}

// drawSoulLeaving draws the skull of Finger of Death swelling and rising from its victim.
func drawSoulLeaving(l landing) {
	chest := l.target.chest()
	smoke := spray{
		sprite: "smoke",
		count:  9,
		from:   chest,
		spread: allRound,
		reach:  380,
		size:   2,
		tint:   l.gui.Colours.Shadow,
	}
	l.drawSpray(smoke, l.progress)
	at := chest.Add(0, -220*l.unit*l.progress)
	l.drawEffect(spriteUse{
		name:    l.style.sprite,
		at:      at,
		size:    1.2 + 0.7*l.progress,
		opacity: l.fadeOut(),
		stretch: -l.side,
	})
}

// drawRipples draws a ring that spreads over the target and takes its enchantments away in sparks.
func drawRipples(l landing) {
	size := 0.6 + 1.3*scene.EaseOut(l.progress)
	l.drawEffect(spriteUse{
		name:    l.style.sprite,
		at:      l.target.chest(),
		size:    size,
		opacity: l.fadeOut(),
		angle:   70 * l.progress,
	})
	l.sprayFrom(l.target.chest(), "spark", 10, 520)
}

// drawShockwave draws the ripples of Dispel Magic, and rings that sweep on across the whole stage.
func drawShockwave(l landing) {
	for i := range 2 {
		diameter := 2 * l.area.W * max(0, l.progress-0.12*float64(i))
		ring := l.target.chest().Around(diameter, diameter*0.45)
		l.gui.Shape(scene.Ring, ring, scene.Fade(l.style.colour, 0.6*l.fadeOut()))
	}
	drawRipples(l)
}

// drawFumes draws a sickly cloud round the target's head, and the spell's picture in it.
func drawFumes(l landing) {
	fumes := spray{sprite: "smoke", count: 8, from: l.target.head(), spread: allRound, reach: 260, rise: 90, size: 1.7}
	fumes.tint = l.style.colour
	l.drawSpray(fumes, l.progress)
	l.drawRisingPicture()
}

// drawHealing draws a cross that rises through the target among sparks.
func drawHealing(l landing) {
	chest := l.target.chest()
	size := mix(1.1, 1.5, min(1, float64(spells.Healing(l.spell)-1))) * l.popIn()
	l.drawEffect(spriteUse{
		name:    l.style.sprite,
		at:      chest.Add(0, -130*l.unit*l.progress),
		size:    size,
		opacity: l.fadeOut(),
	})
	drawGlitter(l)
}

// drawGlitter draws sparks that rise from the target.
func drawGlitter(l landing) {
	glitter := spray{
		sprite: "spark",
		count:  12,
		from:   l.target.chest(),
		spread: allRound,
		reach:  330,
		rise:   300,
		size:   1.3,
	}
	l.drawSpray(glitter, l.progress)
}

// drawVortex draws a spiral that spins on the target's head, and the spell's own icon rising from it.
func drawVortex(l landing) {
	head := l.target.head()
	l.drawEffect(spriteUse{
		name:    l.style.sprite,
		at:      head,
		size:    1.25 * l.popIn(),
		opacity: 0.9 * l.fadeOut(),
		angle:   540 * l.progress,
	})
	if narrate.SpellPicture(l.spell) != string(narrate.Mind) {
		l.drawSpellPicture(l.spell, spriteUse{at: head, size: 0.7 * l.popIn(), opacity: l.fadeOut()})
	}
}

// drawEmblem draws the spell's picture rising in front of the target, among sparks.
func drawEmblem(l landing) {
	drawGlitter(l)
	l.drawRisingPicture()
}

func (l landing) drawRisingPicture() {
	at := l.target.chest().Add(l.target.directionTo(nil)*90*l.unit, -(40+150*l.progress)*l.unit)
	l.gui.Shape(scene.Glow, at.Square(700*l.unit), scene.Fade(l.style.colour, 0.8*l.fadeOut()))
	picture := spriteUse{name: l.style.sprite, at: at, size: 1.1 * l.popIn(), opacity: l.fadeOut()}
	l.drawSpellPicture(l.spell, picture)
}

// drawDust draws the cloud that a falling being raises.
func drawDust(l landing) {
	at := l.target.home.Feet.Add(0, -30*l.unit)
	for _, direction := range []float64{-0.15, math.Pi + 0.15} {
		dust := spray{
			sprite:    "smoke",
			count:     4,
			from:      at,
			direction: direction,
			spread:    0.5,
			reach:     380,
			rise:      70,
			size:      1.1,
		}
		l.drawSpray(dust, l.progress)
	}
}
