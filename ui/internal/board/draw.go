package board

// This file holds the drawing and text-fitting functions that several components use.

import (
	"image/color"
	"math"
	"strings"

	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// fallenTint is the tint of a being that is dead or has surrendered.
var fallenTint = color.NRGBA{R: 0x90, G: 0x90, B: 0x90, A: 0x90}

// drawRaisedPanel draws a panel that stands out from the others, as the coach's and the archmage's words do.
func drawRaisedPanel(gui *widget.GUI, area scene.Rect, border color.NRGBA) {
	gui.GradientBox(area, widget.PanelShape, scene.Downwards, gui.Colours.Popup, gui.Shades.PopupFoot)
	gui.OutlineBox(area, widget.PanelShape, 1.4, border)
	gui.Frame("frame-popup", area)
}

// drawReadyTile draws a face-down tile with a check mark, for a gesture that is chosen but secret.
func drawReadyTile(gui *widget.GUI, tile scene.Rect) {
	gameui.DrawUnseenTile(gui, tile)
	side := max(10, math.Round(tile.H*0.38))
	widget.DrawCheckMark(gui, scene.Rect{X: tile.Right() - side + 2, Y: tile.Y - 2, W: side, H: side})
}

// drawForcedBadge puts a badge on the tile of a gesture that a mind spell forces.
func drawForcedBadge(gui *widget.GUI, tile scene.Rect) {
	side := max(9, math.Round(tile.H*0.34))
	badge := scene.Rect{X: tile.Right() - side + 1, Y: tile.Y - 1, W: side, H: side}
	gui.Shape(scene.Disc, badge, gui.Colours.Badge)
	gui.Shape(scene.Spark, badge.Inset(1, 1), scene.Mix(gui.Colours.Mind, gui.Colours.OnBadge, 0.4))
}

// fitName fits a name to a width, and returns its lines and their font.
// It shrinks the font first. If that is not enough and mayBreak is true, it breaks the name into two lines.
func fitName(gui *widget.GUI, name string, fontSize, width float64, mayBreak bool) ([]string, scene.Font) {
	font := widget.ShrinkToFit(gui, name, scene.Bold.At(fontSize), width, 11)
	if gui.Width(name, font) <= width || !mayBreak {
		return []string{name}, widget.ShrinkToFit(gui, name, font, width, 10)
	}
	// Break at the space that leaves the longer line shortest, or in the middle if no space makes both lines fit.
	runes := []rune(name)
	breakAt, bestWidth := len(runes)/2, width
	for i, r := range runes {
		if r != ' ' {
			continue
		}
		longerLine := max(gui.Width(string(runes[:i]), font), gui.Width(string(runes[i+1:]), font))
		if longerLine <= bestWidth {
			breakAt, bestWidth = i, longerLine
		}
	}
	return []string{string(runes[:breakAt]), strings.TrimSpace(string(runes[breakAt:]))}, font
}

// linesHeight returns the height of wrapped text.
func linesHeight(lines []widget.RichText, fontSize float64) float64 {
	return float64(len(lines)) * fontSize * widget.LineHeight
}

func overlaps(a, b scene.Rect) bool { return !a.Intersect(b).Empty() }

// enlargedForFinger returns a rectangle that has the same centre, and is large enough for a finger.
func enlargedForFinger(r scene.Rect) scene.Rect {
	return r.Centre().Around(max(r.W, widget.TouchTarget), max(r.H, widget.TouchTarget))
}

// buttonHeight returns the height of a button that floats over a panel.
func buttonHeight(gui *widget.GUI) float64 {
	if gui.IsPortrait() {
		return widget.TouchTarget
	}
	return 28
}
