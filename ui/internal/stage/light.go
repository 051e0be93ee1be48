package stage

import (
	"image/color"
	"math"

	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

// lightReach is how far the light of a spell reaches, in canvas units.
const lightReach = 1150

// A light is the glow of a spell. The stage has one at a time, since each being that it lights is drawn twice.
type light struct {
	at     scene.Point
	colour color.NRGBA
	// strength runs from 0 for no light to 1.
	strength float64
}

// brightestLight returns the strongest light among the beats that are under way.
func (f *Frame) brightestLight() light {
	var brightest light
	for _, beat := range f.beats {
		if l := f.lightOf(beat); l.strength > brightest.strength {
			brightest = l
		}
	}
	if f.gui.Motion.IsReduced {
		brightest.strength *= 0.5
	}
	return brightest
}

// lightOf returns the light of one beat, which grows in the caster's hand, travels with the spell and fades after it.
func (f *Frame) lightOf(beat *anim.Beat) light {
	const fadeTime = 0.4
	strength := scene.Progress(f.now, beat.Start, beat.Launch-beat.Start+0.08)
	strength *= 1 - scene.Progress(f.now, beat.Impact, min(fadeTime, beat.End-beat.Impact))
	switch target := f.actor(beat.Target); {
	case beat.Kind == anim.Cast:
		c := f.newCast(beat)
		return light{at: c.position(), colour: c.style.colour, strength: strength * c.style.brightness}
	case beat.Kind == anim.Arrival && target != nil:
		return light{at: target.chest(), colour: f.gui.Colours.Mind, strength: strength * 0.8}
	default:
		return light{}
	}
}

// drawSceneLight draws the weather of a storm, and the glow of a spell on the scenery and in a pool on the floor.
func (f *Frame) drawSceneLight() {
	if tint := f.weatherTint(); tint.A > 0 {
		f.gui.Fill(f.area, 0, tint)
	}
	if f.light.strength == 0 {
		return
	}
	diameter := 1.7 * lightReach * f.unit
	halo := f.light.at.Around(diameter, diameter*0.8)
	f.gui.Shape(scene.Glow, halo, scene.Fade(f.light.colour, 0.95*f.light.strength))
	pool := scene.Point{X: f.light.at.X, Y: f.formation.frontRow - 30*f.unit}
	f.gui.Shape(scene.Glow, pool.Around(diameter*0.9, diameter*0.14), scene.Fade(f.light.colour, 0.8*f.light.strength))
}

// exposure returns how strongly the light falls on a being, from 0 to 1.
func (f *Frame) exposure(a *actor) float64 {
	distance := math.Abs(f.light.at.X - a.placement.Feet.X)
	return f.light.strength * max(0, 1-distance/(lightReach*f.unit))
}

// rimLight returns the colour and the offset of the silhouette that puts a bright edge on the side of a being that
// faces the light. The colour is transparent if the being is not lit.
func (f *Frame) rimLight(a *actor) (color.NRGBA, scene.Point) {
	const minExposure, maxRimmed = 0.2, 2
	exposure, brighter := f.exposure(a), 0
	for i := range f.actors {
		if f.exposure(&f.actors[i]) > exposure {
			brighter++
		}
	}
	if exposure < minExposure || brighter >= maxRimmed {
		return color.NRGBA{}, scene.Point{}
	}
	chest := a.chest()
	angle := math.Atan2(f.light.at.Y-chest.Y, f.light.at.X-chest.X)
	width := min(3, 9*f.unit) * min(1, 2*exposure)
	return scene.Mix(f.light.colour, f.gui.Colours.Shine, 0.45), scene.Point{}.Polar(width, angle)
}

// lightOn returns the wash of colour on a being: the flash of a blow that has just landed, or else the spell's light.
func (f *Frame) lightOn(a *actor) color.NRGBA {
	const flashTime = 0.16
	for _, beat := range f.beats {
		isHit := beat.Outcome.Being == a.being.ID && beat.Outcome.HPChange < 0 && f.now >= beat.Impact
		if flash := 1 - scene.Progress(f.now, beat.Impact, flashTime); isHit && flash > 0 && !f.gui.Motion.IsReduced {
			return scene.Fade(f.gui.Colours.Shine, 0.7*flash)
		}
	}
	if exposure := f.exposure(a); exposure > 0 {
		return scene.Fade(f.light.colour, 0.2*exposure)
	}
	return color.NRGBA{}
}
