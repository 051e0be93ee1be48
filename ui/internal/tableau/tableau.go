// Package tableau draws the parts of a posed scene, as on the title screen and the end screen: wizards who hold one
// pose, the sprites of spells, drifting particles, rays and large lettering. Package stage draws scenes that are acted.
package tableau

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// framesPerSecond is how often a tableau moves. Its figures are large, and so are slow to repaint in software.
const framesPerSecond = 15

// Time returns the time of idle motion in steps, so that nothing is repainted between one step and the next.
func Time(gui *widget.GUI) float64 {
	return math.Floor(gui.IdleTime()*framesPerSecond) / framesPerSecond
}

// A Wizard is a figure, holding a pose.
type Wizard struct {
	puppet.Puppet
	// Tint multiplies the figure. NewWizard makes it white.
	Tint      color.NRGBA
	placement puppet.Placement
}

// NewWizard poses a figure, which breathes in its seat's rhythm while idle motion is on. If hands is nil, the hands are
// as the pose has them.
func NewWizard(
	gui *widget.GUI, figure *art.Figure, seat duel.ID, pose string, hands *duel.Gestures, placement puppet.Placement,
) Wizard {
	idleTime := Time(gui) + puppet.IdleOffset(seat)
	act := puppet.Act{Track: puppet.Holding(pose, hands), IdleTime: idleTime}
	posed := puppet.New(figure, act, placement)
	posed.LimitToCurrentPose()
	return Wizard{Puppet: posed, Tint: scene.White, placement: placement}
}

// DrawShadow draws the wizard's shadow on the floor, so many canvas units wide.
func (w *Wizard) DrawShadow(gui *widget.GUI, width float64) {
	width *= w.placement.Scale
	gui.Shape(scene.Disc, w.placement.Feet.Around(width, width*0.12), scene.Fade(gui.Colours.Shadow, 0.45))
}

// DrawFigure draws the wizard.
func (w *Wizard) DrawFigure(gui *widget.GUI, shading scene.Shading) {
	w.Draw(&gui.Scene, scene.Point{}, scene.Paint{Resolution: w.placement.Scale, Tint: w.Tint, Shading: shading})
}

// Effects draws the theme's effect sprites.
type Effects struct {
	GUI *widget.GUI
	// Unit is the number of points to a canvas unit.
	Unit float64
}

// Draw draws a sprite under a transform, in which a length of 1 is a canvas unit and the origin is at a point.
func (e Effects) Draw(name string, at scene.Point, transform art.Matrix, tint color.NRGBA) {
	sprite := e.GUI.Theme.Art().Effects.Lone(name)
	transform = scene.At(at).Scale(e.Unit, e.Unit).Times(transform)
	e.GUI.Sprite(sprite, transform, scene.Paint{Resolution: e.Unit, Tint: tint})
}

// Scaled returns the transform that only stretches a sprite.
func Scaled(x, y float64) art.Matrix { return art.Translation(0, 0).Scale(x, y) }

// DrawHandRing draws the ring that goes behind a hand which makes a gesture.
func (e Effects) DrawHandRing(palm scene.Point, gesture duel.Gesture) {
	colour := gameui.GestureColour(e.GUI.Colours, gesture)
	e.GUI.Shape(scene.Glow, palm.Square(300*e.Unit), scene.Fade(colour, 0.4))
	e.Draw("hand-ring", palm, Scaled(0.85, 0.85), colour)
}

// DrawDrift draws particles that appear within an area, rise, and fade while idle motion is on. The size is the scale
// of the largest.
func (e Effects) DrawDrift(name string, area scene.Rect, count int, size float64) {
	const lifetime, riseShare = 3.2, 0.35
	now := Time(e.GUI)
	for i := range count {
		// The multiples of these irrational numbers spread the particles evenly, with no pattern to be seen.
		across, down, phase := fraction(i, 0.7548777), fraction(i, 0.5698403), fraction(i, math.Sqrt2)
		_, age := math.Modf(now/lifetime + phase)
		at := scene.Point{
			X: area.X + area.W*across + 10*e.Unit*math.Sin(5*age+float64(i)),
			Y: area.Bottom() - area.H*(down*(1-riseShare)+age*riseShare),
		}
		scale := size * (0.45 + 0.55*fraction(i, math.Pi))
		e.Draw(name, at, Scaled(scale, scale), scene.Fade(scene.White, scene.FadeInOut(age, 0.2, 0.4)))
	}
}

// fraction returns the fractional part of the ith multiple of a step, counted from 0.
func fraction(i int, step float64) float64 { return math.Mod(float64(i+1)*step, 1) }

// DrawLettering draws a large heading within r: the sprite or, if that is nil, the text on a plate.
func DrawLettering(gui *widget.GUI, r scene.Rect, sprite *art.Sprite, text string, colour color.NRGBA) {
	if sprite != nil {
		gui.FitSprite(sprite, r, scene.White, scene.Shading{})
		return
	}
	height := math.Round(r.H * 0.72)
	font := scene.Caps.At(math.Round(height * 0.68))
	plate := r.Centre().Around(gui.Width(text, font)+1.4*height, height)
	widget.DrawPlate(gui, plate, gui.Colours.Background, colour)
	gui.OutlineBox(plate.Inset(6, 5), scene.Pointed(math.Round((height-10)*0.3)), 1, gui.Shades.Brass)
	gui.Text(plate, text, font, colour, widget.Centre)
}
