package board

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// minAimPromptHeight is the height of the lowest arena that has room to say what a click would aim.
const minAimPromptHeight = 170

// drawAims draws an arrow for everything that the plan aims, and says what a click would aim.
func (f *arenaFrame) drawAims() {
	for _, field := range f.fields.list {
		if field.Aim != nil {
			f.drawAimArrow(field.Aim)
		}
	}
	for _, hand := range f.markedHands() {
		f.buildHandMarker(hand)
	}
	hasRoom := f.area.H >= minAimPromptHeight && !f.isUnderBanner
	if active := f.fields.active(); active != nil && hasRoom && !f.isTooCrowdedToAim {
		f.drawAimPrompt(active.Aim)
	}
}

// drawAimPrompt says in the top left corner what a click would aim, unless a being or a badge is in the way.
func (f *arenaFrame) drawAimPrompt(aim *plan.Aim) {
	aimed := narrate.Spell(aim.Spell)
	if aim.Spell == duel.NoSpell {
		aimed = f.model.plan.TargetName(aim.From)
	}
	text, font := gameui.ByDevice(f.gui, "Click", "Tap")+" a being to aim "+aimed.String(), scene.Regular.At(12)
	line := scene.Rect{X: f.area.X + 28, Y: f.area.Y + 10, W: f.gui.Width(text, font), H: 16}
	for _, placed := range f.beings {
		if overlaps(placed.Body, line) {
			return
		}
	}
	plate := line.Inset(-12, -2)
	if f.gui.IsPortrait() {
		if badges, _ := f.placeBadges(f.intents()); overlapsAny(plate, badges) {
			return
		}
	}
	widget.DrawPlate(f.gui, plate, f.gui.Colours.Background, f.gui.Colours.Edge)
	f.gui.Text(line, text, font, f.gui.Colours.Quiet, widget.Left)
}

// drawAimArrow draws a solid arrow to the subject of a spell, or a dashed one to the victim of a monster.
// It draws none for a being that aims at itself, or that is not on the stage.
func (f *arenaFrame) drawAimArrow(aim *plan.Aim) {
	gui, source, target := f.gui, f.placeOf(aim.From), f.placeOf(aim.To)
	if aim.From == aim.To || source.Empty() || target.Empty() {
		return
	}
	shoulder := source.Centre().Add(math.Copysign(0.42, target.X-source.X)*source.W, -source.H*0.22)
	a := f.arrowTo(shoulder, aim.To.Being)
	if aim.To.Hand != duel.NoHand {
		nearEnd := target.Centre().Add(math.Copysign(target.W/2+2, shoulder.X-target.Centre().X), 0)
		a = f.arch(shoulder, nearEnd, target.W)
	}
	if aim.Spell == duel.NoSpell {
		a.drawDashed(gui, 2.5, gameui.SideColour(gui, f.model.view.You))
	} else {
		a.drawSolid(gui, 3, gui.Colours.Accent)
	}
}

// placeOf returns the rectangle of a being or of a hand's marker. It is empty if the target is not on the stage.
func (f *arenaFrame) placeOf(target duel.Target) scene.Rect {
	if target.Hand == duel.NoHand {
		return f.body(target.Being)
	}
	return f.handMarker(target)
}

// arrowTo returns an arrow from a point to the nearer side of a being's head.
func (f *arenaFrame) arrowTo(from scene.Point, being duel.ID) arrow {
	target := f.body(being)
	head := target.Centre().Add(math.Copysign(0.36, from.X-target.Centre().X)*target.W, -target.H*0.3)
	return f.arch(from, head, target.W)
}

// arch returns an arrow that arches as high as the stage allows, with a head that suits the width of its target.
func (f *arenaFrame) arch(from, to scene.Point, targetWidth float64) arrow {
	a := arrow{from: from, to: to, headLength: min(15, 6+targetWidth/8)}
	headroom := (a.from.Y+a.to.Y)/2 - f.area.Y - min(26, f.area.H/14)
	a.lift = max(0, min(math.Abs(a.to.X-a.from.X)/7, headroom))
	return a
}

// An arrow is an arc with a head at its end.
type arrow struct {
	from, to scene.Point
	// lift is how far the middle of the arc rises above a straight line.
	lift       float64
	headLength float64
}

// at returns a point on the arc, from its start at t = 0 to its end at t = 1.
func (a arrow) at(t float64) scene.Point { return a.from.Arc(a.to, a.lift, t) }

func (a arrow) drawSolid(gui *widget.GUI, width float64, colour color.NRGBA) {
	const segments = 36
	for i := 0.0; i < segments; i++ {
		gui.Line(width, colour, a.at(i/segments), a.at((i+1)/segments))
	}
	a.drawHead(gui, width, colour)
}

func (a arrow) drawDashed(gui *widget.GUI, width float64, colour color.NRGBA) {
	const dashSpacing, dashShare = 14, 0.4
	dashes := math.Ceil(math.Hypot(a.to.X-a.from.X, a.to.Y-a.from.Y) / dashSpacing)
	for t := 0.0; t < 1-1/dashes; t += 1 / dashes {
		gui.Line(width, colour, a.at(t), a.at(t+dashShare/dashes))
	}
	a.drawHead(gui, width, colour)
}

func (a arrow) drawHead(gui *widget.GUI, width float64, colour color.NRGBA) {
	const spread = 0.5 // This is the angle between the shaft and each barb, in radians.
	behind := a.at(0.97)
	angle := math.Atan2(behind.Y-a.to.Y, behind.X-a.to.X)
	gui.Line(width, colour, a.to.Polar(a.headLength, angle-spread), a.to, a.to.Polar(a.headLength, angle+spread))
}
