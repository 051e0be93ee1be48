package stage

import (
	"image/color"

	"spellcast/duel"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
)

// drawFloorMarks draws a being's shadow, the ring in its side's colour that it stands in, and any summoning circle.
func (f *Frame) drawFloorMarks(a *actor) {
	gui := f.gui
	width := a.home.body().W * 0.85
	shadow := a.placement.Feet.Around(width*0.9, width*0.15)
	gui.Shape(scene.Disc, shadow, scene.Fade(gui.Colours.Shadow, 0.45*a.opacity))
	if a.being.State == duel.Alive && a.being.Kind != duel.Wizard && a.being.Master != duel.Nobody {
		paint := f.effectPaint(1)
		paint.Tint = scene.Fade(gameui.SideColour(gui, a.being.Master), 0.85*a.opacity)
		const ringWidth = 400 // in the sprite's canvas units
		scale := width / ringWidth
		gui.Sprite(f.art.Effects.Sprite("floor-ring"), scene.At(a.home.Feet).Scale(scale, scale), paint)
	}
	for _, kind := range []anim.BeatKind{anim.Arrival, anim.Rise} {
		if beat := f.beatOn(kind, a.being.ID); beat != nil {
			f.drawSummoningCircle(a, beat)
		}
	}
}

// drawActor draws a wizard or a monster, with the light of a spell on it and any outline.
func (f *Frame) drawActor(a *actor) {
	const outlineWidth = 2
	paint := f.paintOf(a)
	silhouette := func(colour color.NRGBA, offset scene.Point) {
		tint := scene.Fade(scene.White, float64(colour.A)/0xff)
		colour.A = 0xff
		f.drawBody(a, offset, scene.Paint{Resolution: a.resolution, Tint: tint, Shading: scene.Shading{Wash: colour}})
	}
	switch rim, offset := f.rimLight(a); {
	case paint.Tint.A < 0xff: // A silhouette would show through the being.
	case a.being.ID == f.Highlighted:
		silhouette(f.gui.Colours.Accent, scene.Point{X: -outlineWidth, Y: -outlineWidth / 2})
		silhouette(f.gui.Colours.Accent, scene.Point{X: outlineWidth, Y: -outlineWidth / 2})
	case rim.A > 0:
		silhouette(rim, offset)
	}
	f.drawBody(a, scene.Point{}, paint)
}

// drawBody draws the figure of a wizard, or the picture of a monster with its master's colour on its cloth.
func (f *Frame) drawBody(a *actor, offset scene.Point, paint scene.Paint) {
	if a.being.Kind == duel.Wizard {
		a.puppet.Draw(&f.gui.Scene, offset, paint)
		return
	}
	monster := f.art.Monsters[a.being.Kind.String()]
	body, cloth := monster.Standing, monster.StandingCloth
	if a.isStriking && monster.Attacking != nil {
		body, cloth = monster.Attacking, monster.AttackingCloth
	}
	transform := scene.At(offset).Times(a.transform)
	if monster.IsPicture {
		transform = puppet.Unmirrored(transform)
	}
	f.gui.Sprite(body, transform, paint)
	if a.being.Master != duel.Nobody {
		paint.Tint = scene.Fade(gameui.Dye(gameui.SideColour(f.gui, a.being.Master)), float64(paint.Tint.A)/0xff)
	}
	f.gui.Sprite(cloth, transform, paint)
}

// paintOf returns the colours of a being, as its effects, the light and a fresh blow change them.
func (f *Frame) paintOf(a *actor) scene.Paint {
	const ghostOpacity = 0.36
	colours := f.gui.Colours
	paint := scene.Paint{Resolution: a.resolution, Tint: scene.White}
	if a.being.Kind == duel.Wizard {
		paint.Tint = a.look.Tint
		paint.Grey = a.look.Grey
	}
	switch {
	case a.being.State == duel.Dead:
		paint.Grey = max(paint.Grey, 0.55)
	case f.isFrozen(a.being):
		paint.Grey = 1
		paint.Tint = scene.Mix(scene.White, colours.Ice, 0.7)
	case f.hasEffect(a.being, duel.Poison), f.hasEffect(a.being, duel.Disease):
		paint.Grey = max(paint.Grey, 0.3)
		paint.Tint = scene.Mix(paint.Tint, colours.Blight, 0.25)
		paint.Wash = scene.Fade(colours.Blight, 0.2)
	case f.hasEffect(a.being, duel.Fear):
		paint.Grey = max(paint.Grey, 0.5)
	}
	if light := f.lightOn(a); light.A > paint.Wash.A {
		paint.Wash = light
	}
	opacity := a.opacity
	if f.hasEffect(a.being, duel.Invisibility) {
		opacity *= ghostOpacity
		paint.Grey = max(paint.Grey, 0.6)
		paint.Wash = scene.Fade(colours.Ice, 0.25)
	}
	paint.Tint = scene.Fade(paint.Tint, opacity)
	return paint
}
