package screens

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// These are the spells of the two wizards on the title screen. A plain Shield would not stop a Fireball.
const (
	titleAttack  = duel.Fireball
	titleDefence = duel.CounterSpell
)

// These are the wizards' gestures. Each left hand makes the last gesture of its wizard's spell.
var (
	attackerHands = duel.Gestures{Left: duel.Digit, Right: duel.Fingers}
	defenderHands = duel.Gestures{Left: duel.Palm, Right: duel.Snap}
)

// drawTitleBackdrop draws the theme's backdrop, over a sky that shows until the backdrop has been rasterised. If the
// backdrop ends above the bottom of the window, it fades into the background.
func drawTitleBackdrop(gui *widget.GUI, r scene.Rect) {
	square, background := scene.Rounded(0), gui.Colours.Background
	gui.GradientBox(r, square, scene.Downwards, gui.Colours.Highlight, background)
	gui.Backdrop(gui.Theme.Art().Title, r)
	if r.Bottom() < gui.Bounds.Bottom() {
		fade := r.CutBottom(math.Round(r.H * 0.1))
		gui.GradientBox(fade, square, scene.Downwards, scene.Fade(background, 0), background)
	}
}

// drawTitleDuel draws one wizard casting a fireball, and the other holding it off.
func drawTitleDuel(gui *widget.GUI, layout titleLayout) {
	unit, figures := 0.66*layout.scale, gui.Theme.Art().Figures
	attacker := tableau.NewWizard(gui, figures[0], 1, art.PoseCast, &attackerHands,
		puppet.Placement{Feet: layout.attackerFeet.Add(-16*unit, 0), Scale: unit, Facing: 1})
	defender := tableau.NewWizard(gui, figures[1], 2, art.PoseShow, &defenderHands,
		puppet.Placement{Feet: layout.defenderFeet, Scale: unit, Facing: -1})
	effects := tableau.Effects{GUI: gui, Unit: 0.8 * layout.scale}
	impact := layout.defenderFeet.Add(-440*unit, -505*unit)

	fireLight := impact.Add(-190*unit, 0)
	gui.Shape(scene.Glow, fireLight.Around(1300*unit, 880*unit), scene.Fade(gui.Shades.DangerWash, 0.95))
	gui.Shape(scene.Glow, fireLight.Around(1000*unit, 720*unit), gui.Shades.Alarm)
	gui.Shape(scene.Glow, fireLight.Around(700*unit, 480*unit), gui.Colours.Fire)
	gui.Shape(scene.Glow, impact.Add(130*unit, 0).Around(480*unit, 640*unit), scene.Fade(gui.Colours.Ward, 0.6))
	pool := layout.attackerFeet.Add(330*unit, -20*unit)
	gui.Shape(scene.Glow, pool.Around(900*unit, 130*unit), scene.Fade(gui.Colours.Fire, 0.7))

	drawTitleSpells(effects, impact)
	attacker.DrawShadow(gui, 520)
	defender.DrawShadow(gui, 440)
	drawDuellist(effects, &attacker, attackerHands)
	drawDuellist(effects, &defender, defenderHands)
}

// drawTitleSpells draws the shield, the fireball that strikes it at a point, and the embers that fly off.
func drawTitleSpells(effects tableau.Effects, impact scene.Point) {
	now, unit := tableau.Time(effects.GUI), effects.Unit
	effects.DrawDrift("ember", impact.Add(-150*unit, -30*unit).Around(380*unit, 300*unit), 11, 0.42)
	effects.DrawDrift("spark", impact.Add(-90*unit, 0).Around(480*unit, 330*unit), 16, 0.36)
	flicker := 0.6*math.Sin(now*9) + 0.4*math.Sin(now*14.3)
	shield := 1.45 + 0.012*math.Sin(now*4)
	effects.Draw("shield", impact.Add(64*unit, 0), tableau.Scaled(shield, shield), scene.White)
	flames := tableau.Scaled(1, 1).Rotate(-12).Scale(0.82+0.03*flicker, 0.86-0.025*flicker)
	effects.Draw("fireball", impact.Add(-48*unit, 10*unit), flames, scene.White)
	flash := 1.9 + 0.2*flicker
	effects.Draw("spark", impact, tableau.Scaled(flash, flash).Rotate(20*now), scene.White)
}

// drawDuellist draws a wizard. A puppet also has a ring behind its raised hand.
func drawDuellist(effects tableau.Effects, wizard *tableau.Wizard, gestures duel.Gestures) {
	if wizard.HasHands() {
		effects.DrawHandRing(wizard.Landmark(art.LandmarkRightPalm), gestures.Right)
	}
	wizard.DrawFigure(effects.GUI, scene.Shading{})
}
