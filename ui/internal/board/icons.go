package board

import (
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file draws the square buttons of a portrait layout. An icon fits in 24 points round its centre.

const iconStroke = 1.8

// An iconDrawer draws an icon round a point.
type iconDrawer func(gui *widget.GUI, centre scene.Point, colour color.NRGBA)

// buildIconButton builds a button that has an icon in place of a label, and its name in a tooltip.
func buildIconButton(gui *widget.GUI, square scene.Rect, button widget.Button, name string, draw iconDrawer) {
	button.TabOrder = tabHeader
	widget.DrawButton(gui, square, button)
	widget.AddTooltip(gui, square, widget.Plain(name))
	colour := gui.Colours.Text
	if !button.IsEnabled() {
		colour = gui.Colours.Outline
	}
	draw(gui, square.Centre(), colour)
}

// buildCloseButton builds a button with a cross.
func buildCloseButton(gui *widget.GUI, square scene.Rect, name string, click func()) {
	buildIconButton(gui, square, widget.Button{ID: widget.ID{Name: name}, Click: click}, name, drawCrossIcon)
}

func drawCrossIcon(gui *widget.GUI, centre scene.Point, colour color.NRGBA) {
	gui.Line(iconStroke, colour, centre.Add(-7, -7), centre.Add(7, 7))
	gui.Line(iconStroke, colour, centre.Add(-7, 7), centre.Add(7, -7))
}

func drawMenuIcon(gui *widget.GUI, centre scene.Point, colour color.NRGBA) {
	for _, y := range []float64{-7, 0, 7} {
		gui.Fill(centre.Add(0, y).Around(20, 2), 1, colour)
	}
}

func drawBulbIcon(gui *widget.GUI, centre scene.Point, colour color.NRGBA) {
	const segments, radius, firstAngle, sweep = 14, 8, 0.72 * math.Pi, 1.56 * math.Pi
	outline := []scene.Point{centre.Add(-3.5, 7)}
	for i := range segments + 1 {
		outline = append(outline, centre.Add(0, -4).Polar(radius, firstAngle+sweep*float64(i)/segments))
	}
	gui.Line(iconStroke, colour, append(outline, centre.Add(3.5, 7), outline[0])...)
	gui.Line(iconStroke, colour, centre.Add(-2.5, 11), centre.Add(2.5, 11))
}

func drawBookIcon(gui *widget.GUI, centre scene.Point, colour color.NRGBA) {
	for _, side := range []float64{-1, 1} {
		gui.Line(iconStroke, colour,
			centre.Add(0, -6), centre.Add(4*side, -8.5), centre.Add(11.5*side, -8.5),
			centre.Add(11.5*side, 7.5), centre.Add(4*side, 7.5), centre.Add(0, 10))
	}
	gui.Line(iconStroke, colour, centre.Add(0, -6), centre.Add(0, 10))
}

func drawPageIcon(gui *widget.GUI, centre scene.Point, colour color.NRGBA) {
	gui.Outline(centre.Around(18, 22), 2, iconStroke, colour)
	for i, length := range []float64{8, 8, 5} {
		start := centre.Add(-4, float64(i-1)*4.5)
		gui.Line(iconStroke, colour, start, start.Add(length, 0))
	}
}
