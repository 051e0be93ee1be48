package widget

import (
	"math"

	"spellcast/ui/internal/scene"
)

// DrawProgressBar draws a bar with round ends, filled from the left by a fraction between 0 and 1.
func DrawProgressBar(gui *GUI, r scene.Rect, fraction float64) {
	gui.Fill(r, r.H/2, gui.Colours.Edge)
	filled := r
	filled.W = math.Round(r.W * fraction)
	if filled.W >= filled.H { // A shorter bar has no room for its round ends.
		gui.GradientBox(filled, scene.Rounded(r.H/2), scene.Rightwards, gui.Shades.AccentDark, gui.Shades.AccentLight)
	}
}

// DrawKnob draws the diamond that a slider with the given ID is dragged by.
func DrawKnob(gui *GUI, centre scene.Point, id ID) {
	gui.FillBox(centre.Square(24), scene.Cut(12), scene.Fade(gui.Colours.Shadow, 0.6))
	top, bottom := HoverColour(gui, id, gui.Shades.AccentLight), HoverColour(gui, id, gui.Shades.AccentDark)
	gui.GradientBox(centre.Square(20), scene.Cut(10), scene.Downwards, top, bottom)
}

// DrawCheckMark draws a tick on a disc that fills the square r.
func DrawCheckMark(gui *GUI, r scene.Rect) {
	centre, side := r.Centre(), r.H
	gui.Shape(scene.Disc, r, gui.Colours.Good)
	gui.Line(side/8, gui.Colours.OnAccent,
		centre.Add(-side*0.22, 0), centre.Add(-side*0.05, side*0.18), centre.Add(side*0.23, -side*0.17))
}

// DrawChevron draws the downward arrow of a control that opens a menu.
func DrawChevron(gui *GUI, centre scene.Point) {
	gui.Line(2, gui.Colours.Quiet, centre.Add(-5, -2.5), centre.Add(0, 3), centre.Add(5, -2.5))
}

// DrawBadge draws a count or a few words on a small bright plate at the right of r, and returns the plate's width.
func DrawBadge(gui *GUI, r scene.Rect, text string, size float64) float64 {
	font, height := scene.Bold.At(size), size+6
	width := math.Ceil(max(height, gui.Width(text, font)+size*0.8))
	plate := r.CutRight(width).Centre().Around(width, height)
	gui.Fill(plate, height/2, gui.Colours.Accent)
	gui.Text(plate, text, font, gui.Colours.OnAccent, Centre)
	return width
}
