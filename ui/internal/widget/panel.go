package widget

import "spellcast/ui/internal/scene"

// popupGap is the space between a popup and its anchor, and the least between a popup and the edge of the window.
const popupGap = 8

// DrawPanel draws the background and border of one part of a screen.
func DrawPanel(gui *GUI, r scene.Rect) {
	gui.Fill(r, 12, gui.Colours.Panel)
	gui.Outline(r, 12, 1, gui.Colours.Edge)
}

// DrawPopup draws the shadow, background and border of something that floats above the screen.
func DrawPopup(gui *GUI, r scene.Rect) {
	gui.Fill(r.Inset(-3, -2).Add(0, 5), 15, scene.Fade(gui.Colours.Shadow, 0.55))
	gui.Fill(r, 12, gui.Colours.Popup)
	gui.Outline(r, 12, 1, gui.Colours.Outline)
}

// DimBackground dims everything that has been built so far, and removes its zones so that it takes no input.
func DimBackground(gui *GUI) {
	gui.zones = gui.zones[:0]
	gui.Fill(gui.Bounds, 0, scene.Fade(gui.Colours.Background, 0.78))
}

// DrawDialog dims the background and draws a titled box in the middle of the window. The box shrinks if the window
// is too small for the given size. DrawDialog returns the area below the title, for the dialog's contents.
func DrawDialog(gui *GUI, title string, width, height float64) scene.Rect {
	DimBackground(gui)
	box := gui.Bounds.Centre().Around(min(width, gui.Bounds.W-2*popupGap), min(height, gui.Bounds.H-2*popupGap))
	DrawPopup(gui, box)
	inner := box.Inset(28, 20)
	gui.Text(inner.CutTop(36), title, scene.Caps.At(26), gui.Colours.Accent, Left)
	inner.CutTop(10)
	return inner
}

// PlaceNear returns a rectangle of the given size that lies next to the anchor and inside the window. It takes the
// first side of the anchor that has room, in the order below, above, right and left.
func PlaceNear(gui *GUI, anchor scene.Rect, width, height float64) scene.Rect {
	room := gui.Bounds.Inset(popupGap, popupGap)
	r := scene.Rect{X: anchor.Centre().X - width/2, Y: anchor.Bottom() + popupGap, W: width, H: height}
	if r.Bottom() > room.Bottom() {
		switch {
		case anchor.Y-popupGap-height >= room.Y:
			r.Y = anchor.Y - popupGap - height
		case anchor.Right()+popupGap+width <= room.Right():
			r.X = anchor.Right() + popupGap
		default:
			r.X = anchor.X - popupGap - width
		}
	}
	return r.Within(room)
}
