package widget

import (
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
)

// These are the shapes of a panel or a popup, and of a control or a row in one.
var (
	PanelShape   = scene.Cut(8)
	ControlShape = scene.Cut(5)
)

// minFramedHeight is the height below which the ornaments of a panel or a popup would crowd its text.
const minFramedHeight = 58

// popupGap is the space between a popup and its anchor, and the least between a popup and the edge of the window.
const popupGap = 8

// DrawPanel draws the background and the frame of one part of a screen.
func DrawPanel(gui *GUI, r scene.Rect) {
	FillPanel(gui, r)
	DrawPanelFrame(gui, r)
}

// FillPanel draws the background of a panel alone, for a caller that tints it before calling [DrawPanelFrame].
func FillPanel(gui *GUI, r scene.Rect) {
	gui.GradientBox(r, PanelShape, scene.Downwards, gui.Colours.Panel, gui.Shades.PanelFoot)
}

// DrawPanelFrame draws the border of a panel, and the ornaments in its corners.
func DrawPanelFrame(gui *GUI, r scene.Rect) {
	gui.OutlineBox(r, PanelShape, 1, gui.Colours.Edge)
	if r.H >= minFramedHeight {
		gui.Frame("frame-panel", r)
	}
}

// DrawWash tints the left of a panel with a colour that fades out over the given width.
func DrawWash(gui *GUI, panel scene.Rect, width float64, colour color.NRGBA) {
	gui.GradientBox(panel.CutLeft(width), PanelShape, scene.Rightwards, colour, scene.Fade(colour, 0))
}

// DrawStageFrame frames a picture that has been drawn in r. It covers the picture's corners with the background.
func DrawStageFrame(gui *GUI, r scene.Rect) {
	gui.Add(scene.Mark{Kind: scene.Offcuts, Rect: r, Radius: PanelShape.Size, Colour: gui.Colours.Background})
	gui.OutlineBox(r, PanelShape, 1.4, gui.Shades.Brass)
	gui.Frame("frame-stage", r)
}

// DrawPlate draws a plate with pointed ends, for a name or a caption.
func DrawPlate(gui *GUI, r scene.Rect, fill, edge color.NRGBA) {
	shape := scene.Pointed(math.Round(r.H * 0.3))
	gui.FillBox(r, shape, fill)
	gui.OutlineBox(r, shape, 1, edge)
}

// DrawPopup draws the shadow, background and frame of something that floats above the screen.
func DrawPopup(gui *GUI, r scene.Rect) {
	gui.FillBox(r.Inset(-3, -2).Add(0, 4), scene.Cut(10), scene.Fade(gui.Colours.Shadow, 0.55))
	gui.GradientBox(r, PanelShape, scene.Downwards, gui.Colours.Popup, gui.Shades.PopupFoot)
	gui.OutlineBox(r, PanelShape, 1, gui.Colours.Outline)
	if r.H >= minFramedHeight {
		gui.Frame("frame-popup", r)
	}
}

// DimBackground dims everything that has been built so far, and removes its zones so that it takes no input.
func DimBackground(gui *GUI) {
	gui.zones = gui.zones[:0]
	gui.Fill(gui.Bounds, 0, scene.Fade(gui.Colours.Background, 0.72))
}

// DrawDialog dims the background and draws a titled box in the middle of the window. The box shrinks if the window
// is too small for the given size. DrawDialog returns the area below the title, for the dialog's contents.
func DrawDialog(gui *GUI, title string, width, height float64) scene.Rect {
	DimBackground(gui)
	box := gui.Bounds.Centre().Around(min(width, gui.Bounds.W-2*popupGap), min(height, gui.Bounds.H-2*popupGap))
	DrawPopup(gui, box)
	inner := box.Inset(28, 20)
	DrawHeading(gui, inner.CutTop(36), title, 26)
	inner.CutTop(10)
	return inner
}

// PlaceNear returns a rectangle of the given size that lies next to the anchor and inside the window. It takes the
// first side of the anchor that has room, in the order below, above, right and left. For a finger it tries above first,
// because the hand hides what lies below.
func PlaceNear(gui *GUI, anchor scene.Rect, width, height float64) scene.Rect {
	room := gui.Bounds.Inset(popupGap, popupGap)
	above := rectAbove(anchor, width, height)
	if gui.isTouch && above.Y >= room.Y {
		return above.Within(room)
	}
	return placeNear(room, anchor, width, height)
}

// rectAbove returns the place of a popup of the given size that is centred above the anchor.
func rectAbove(anchor scene.Rect, width, height float64) scene.Rect {
	return scene.Rect{X: anchor.Centre().X - width/2, Y: anchor.Y - popupGap - height, W: width, H: height}
}

// placeNear is like [PlaceNear], for a popup that must stay within some room.
func placeNear(room, anchor scene.Rect, width, height float64) scene.Rect {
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
