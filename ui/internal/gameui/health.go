package gameui

import (
	"image/color"
	"math"
	"strconv"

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
	HP, MaxHP int
	// AtRisk is how many of the hit points that are left could be lost in this turn.
	AtRisk int
	// Colour is that of the being's side.
	Colour color.NRGBA
}

// DrawHealthBar draws a slanted segment for each hit point. The segments that are at risk are hatched.
func DrawHealthBar(gui *widget.GUI, r scene.Rect, bar HealthBar) {
	if bar.MaxHP <= 0 {
		return
	}
	lean := math.Round(r.H / 4)
	step := (r.W - lean + 1) / float64(bar.MaxHP)
	if step >= 6 {
		step = math.Floor(step) // Segments look even only if they are a whole number of points apart.
	}
	gap := min(2, step/5)
	for i := range bar.MaxHP {
		segment := scene.Rect{X: math.Round(r.X) + float64(i)*step, Y: r.Y, W: step - gap + lean, H: r.H}
		switch {
		case i >= bar.HP:
			gui.FillBox(segment, scene.Slanted(lean), gui.Colours.Edge)
		case i >= bar.HP-bar.AtRisk:
			DrawAtRisk(gui, segment, lean)
		default:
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
