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
	if active := f.fields.active(); active != nil && f.area.H >= minAimPromptHeight && f.formation.namesMonsters {
		f.drawAimPrompt(active.Aim)
	}
}

// drawAimPrompt says in the top left corner what a click would aim, unless a being stands in the way.
func (f *arenaFrame) drawAimPrompt(aim *plan.Aim) {
	aimed := narrate.Spell(aim.Spell)
	if aim.Spell == duel.NoSpell {
		aimed = f.model.narrator().Name(aim.From)
	}
	text, font := "Click a being to aim "+aimed.String(), scene.Regular.At(12)
	line := scene.Rect{X: f.area.X + 14, Y: f.area.Y + 6, W: f.gui.Width(text, font), H: 16}
	for _, place := range f.formation.places {
		if overlaps(place, line) {
			return
		}
	}
	f.gui.Text(line, text, font, f.gui.Colours.Quiet, widget.Left)
}

// drawAimArrow draws a solid arrow to the subject of a spell, or a dashed one to the victim of a monster.
// It draws none for a being that aims at itself, or that is not fully alive on the screen.
func (f *arenaFrame) drawAimArrow(aim *plan.Aim) {
	m, gui := f.model, f.gui
	source, target := f.places[aim.From], f.places[aim.To]
	life, _ := m.timeline.Life(m.view.Being(aim.From))
	if life < 1 || aim.From == aim.To || source.Empty() || target.Empty() {
		return
	}

	// The arrow runs between the shoulders that face each other, and arches as high as the arena allows.
	shoulder := math.Copysign(0.36, target.X-source.X)
	a := arrow{
		from:       source.Centre().Add(source.W*shoulder, -source.H*0.3),
		to:         target.Centre().Add(-target.W*shoulder, -target.H*0.34),
		headLength: min(15, 6+target.W/8),
	}
	headroom := (a.from.Y+a.to.Y)/2 - f.area.Y - min(26, f.area.H/14)
	a.lift = max(0, min(math.Abs(a.to.X-a.from.X)/7, headroom))
	if aim.Spell == duel.NoSpell {
		a.drawDashed(gui, 2.5, gameui.SideColour(gui, m.view.You))
	} else {
		a.drawSolid(gui, 3, gui.Colours.Accent)
	}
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
