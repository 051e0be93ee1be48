package board

import (
	"maps"
	"math"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// arena is the component between the lanes in which the wizards and monsters stand.
// It shows where the plan is aimed, lets the player aim by clicking, and is where the animation plays.
type arena struct {
	model *model
	glide glide
}

// An arenaFrame is the arena as it is in one build. Its methods draw the beings, their labels and the plan's aims.
type arenaFrame struct {
	model *model
	gui   *widget.GUI
	area  scene.Rect
	// formation says where the beings will stand once they have stopped gliding.
	formation formation
	// places says where the beings stand in this frame.
	places anim.Places
	// fields is empty while the plan is hidden.
	fields planFields
}

func (a *arena) reset() { a.glide = glide{} }

// build builds the panel and its contents. While a turn plays out, a click on the panel skips the animation.
func (a *arena) build(gui *widget.GUI, layout *Layout) {
	m, area := a.model, layout.Arena
	frame := arenaFrame{model: m, gui: gui, area: area, formation: newFormation(area, partiesOf(m))}
	isAnimationOn := m.timeline.Speed > 0
	frame.places = a.glide.advance(gui, area, frame.formation.places, isAnimationOn)
	if !m.privacy.hidesPlan() {
		frame.fields = m.fields
	}

	gui.Fill(area, 12, gui.Colours.Panel)
	gui.Outline(area, 12, 1, gui.Colours.Edge)
	if m.timeline.IsPlaying() {
		gui.AddZone(widget.Zone{ID: widget.ID{Name: "skip"}, Rect: area, Click: m.timeline.Skip})
	}
	gui.Clipped(area.Inset(1, 1), frame.build)
	if m.scrollback > 0 {
		rect := scene.Point{X: area.Centre().X, Y: area.Bottom() - 22}.Around(190, 28)
		widget.DrawButton(gui, rect, widget.Button{
			Label:    "Back to the present turn",
			Chosen:   true,
			Click:    func() { m.scrollback = 0 },
			TabOrder: tabSlots,
		})
	}
}

// build builds the contents of the arena, from back to front.
func (f *arenaFrame) build() {
	f.drawFloor()
	for _, party := range f.formation.parties {
		for _, monster := range slices.Backward(party.monsters) {
			f.buildBeing(monster)
		}
		if party.wizard != duel.Nobody {
			f.buildBeing(f.model.view.Being(party.wizard))
		}
	}
	f.drawLabels()
	f.drawAims()
	f.model.timeline.Draw(f.gui, f.area, f.places)
}

// drawFloor draws the duelling circle, as an ellipse with a dashed one inside it. A low arena has no room for it.
func (f *arenaFrame) drawFloor() {
	const segments, minRadius, dashInset = 72, 30, 9
	gui := f.gui
	centre := scene.Point{X: f.area.Centre().X, Y: f.formation.floor}
	radiusX := f.area.W * 0.45
	radiusY := f.area.Bottom() - f.formation.floor - arenaBottomMargin(f.area)
	if radiusY < minRadius {
		return
	}
	angle := func(segment float64) float64 { return segment * 2 * math.Pi / segments }
	point := func(segment, inset float64) scene.Point {
		return centre.Add((radiusX-inset*3)*math.Cos(angle(segment)), (radiusY-inset)*math.Sin(angle(segment)))
	}
	for i := 0.0; i < segments; i++ {
		gui.Line(1.5, scene.Fade(gui.Colours.Outline, 0.7), point(i, 0), point(i+1, 0))
		if isFarSide := math.Sin(angle(i)) < 0.2; isFarSide { // The near side is left clear for the names.
			gui.Line(3, scene.Fade(gui.Colours.Outline, 0.4), point(i, dashInset), point(i+0.35, dashInset))
		}
	}
}

// glideDuration is how long beings take to make room for one that comes or goes.
const glideDuration = 220 * time.Millisecond

// A glide moves beings smoothly from their old places to their new ones.
type glide struct {
	// area is the arena that the places lie in.
	area scene.Rect
	// from is nil if there is nothing to glide from.
	from, to anim.Places
	start    time.Time
}

// advance returns where the beings stand at the GUI's time, on their way to the target, and asks for another frame
// until they arrive. They jump there instead if animated is false, or if the arena has moved or changed size.
func (g *glide) advance(gui *widget.GUI, area scene.Rect, target anim.Places, animated bool) anim.Places {
	if !maps.Equal(g.to, target) {
		g.from, g.to = g.to, target
		g.start = gui.Now
	}
	if !animated || area != g.area {
		g.from = nil
		g.area = area
	}
	progress := float64(gui.Now.Sub(g.start)) / float64(glideDuration)
	if g.from == nil || progress >= 1 {
		return target
	}
	gui.WakeAt(gui.Now)
	eased := progress * progress * (3 - 2*progress) // This is the smoothstep function.
	places := maps.Clone(target)
	for id, from := range g.from {
		if to, stays := target[id]; stays {
			places[id] = from.Towards(to, eased)
		}
	}
	return places
}
