package gameui

import (
	"image/color"
	"math"
	"strconv"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// DrawDamageBurst draws an amount of damage on a red burst that fills the square r, whose side should be at least 16.
func DrawDamageBurst(gui *widget.GUI, r scene.Rect, amount int) {
	gui.Shape(scene.Burst, r, gui.Shades.Alarm)
	figure := strconv.Itoa(amount)
	font := widget.ShrinkToFit(gui, figure, scene.Bold.At(max(11, math.Round(r.H*0.58))), r.W*0.72, 9)
	gui.Text(r, figure, font, gui.Shades.OnAlarm, widget.Centre)
}

// A HealthBar is the state of a being's hit points.
type HealthBar struct {
	// FullHP is the hit points that the being started with. Some rules let HP be more.
	HP, FullHP int
	// AtRisk is how many of the hit points that are left could be lost in this turn.
	AtRisk int
	// Colour is that of the being's side.
	Colour color.NRGBA
}

// Segments returns how many hit points the bar has places for.
func (bar HealthBar) Segments() int { return max(bar.HP, bar.FullHP) }

// A segmentKind says what a place in a health bar stands for.
type segmentKind uint8

const (
	segmentHeld segmentKind = iota
	segmentExtra
	segmentAtRisk
	segmentLost
)

// kindAt returns the kind of the bar's segment at an index.
func (bar HealthBar) kindAt(index int) segmentKind {
	switch {
	case index >= bar.HP:
		return segmentLost
	case index >= bar.HP-bar.AtRisk:
		return segmentAtRisk
	case index >= bar.FullHP:
		return segmentExtra
	default:
		return segmentHeld
	}
}

// DrawHealthBar draws a slanted segment for each hit point. The segments that are at risk are hatched, and any beyond
// full health have the colour of healing. Segments too narrow to be told apart are joined to those of their kind.
func DrawHealthBar(gui *widget.GUI, r scene.Rect, bar HealthBar) {
	const minSeparateStep = 4
	count := bar.Segments()
	if count <= 0 {
		return
	}
	lean := math.Round(r.H / 4)
	step := (r.W - lean + 1) / float64(count)
	if step >= 6 {
		step = math.Floor(step) // Segments look even only if they are a whole number of points apart.
	}
	gap := min(2, step/5)
	joinsSegments := step < minSeparateStep && count > duel.Wizard.MaxHP()
	for first, end := 0, 1; first < count; first, end = end, end+1 {
		for joinsSegments && end < count && bar.kindAt(end) == bar.kindAt(first) {
			end++
		}
		segment := r
		segment.X = math.Round(r.X) + float64(first)*step
		segment.W = float64(end-first)*step - gap + lean
		switch bar.kindAt(first) {
		case segmentLost:
			gui.FillBox(segment, scene.Slanted(lean), gui.Colours.Edge)
		case segmentAtRisk:
			DrawAtRisk(gui, segment, lean)
		case segmentExtra:
			gui.FillBox(segment, scene.Slanted(lean), gui.Colours.Good)
		case segmentHeld:
			gui.FillBox(segment, scene.Slanted(lean), bar.Colour)
		}
	}
}

// DrawAtRisk draws the hatching that stands for hit points at risk, in a parallelogram that leans so far.
func DrawAtRisk(gui *widget.GUI, r scene.Rect, lean float64) {
	gui.FillBox(r, scene.Slanted(lean), gui.Shades.DangerWash)
	gui.FillBox(r, scene.Hatched(lean), gui.Colours.Danger)
	gui.OutlineBox(r, scene.Slanted(lean), 1, gui.Colours.Danger)
}
