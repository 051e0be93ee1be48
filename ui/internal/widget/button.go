package widget

import (
	"image/color"
	"math"

	"spellcast/ui/internal/scene"
)

const (
	// defaultTabOrder is the [Zone.TabOrder] of a control that is given none.
	defaultTabOrder = 1
	// minLabelSize is the smallest font size to which a control's label shrinks before it is cut short.
	minLabelSize = 11
)

// A Button is a control with a label. A button with neither Click nor Menu is disabled, and drawn dim.
type Button struct {
	// ID defaults to one that is named after the label. Give an ID to a button whose label changes or is not unique.
	ID    ID
	Label string
	// Primary marks the button that the user most likely wants.
	Primary bool
	// Ornate gives a button that is not primary pointed ends and small capitals, as on the title screen.
	Ornate bool
	// Chosen highlights the button, as the current one in a row of choices is. Primary takes precedence.
	Chosen bool
	// Click and Menu are as in [Zone].
	Click func()
	Menu  func() *Menu
	// TabOrder is as in [Zone], except that 0 means 1.
	TabOrder int
}

// IsEnabled reports whether the button does anything.
func (b Button) IsEnabled() bool { return b.Click != nil || b.Menu != nil }

// A buttonStyle is the shape, the colours and the font of a button.
type buttonStyle struct {
	shape scene.BoxShape
	// top and bottom are the ends of the background's gradient.
	top, bottom  color.NRGBA
	border, text color.NRGBA
	font         scene.Font
}

// style returns how the button looks at the given height, when it is not hovered.
func (b Button) style(gui *GUI, height float64) buttonStyle {
	style := buttonStyle{
		shape:  ControlShape,
		top:    gui.Colours.Panel,
		bottom: gui.Colours.Panel,
		border: scene.Mix(gui.Colours.Edge, gui.Colours.Outline, 0.4),
		text:   gui.Colours.Text,
		font:   scene.Regular.At(14),
	}
	pointed := scene.Pointed(math.Round(height * 0.32))
	switch {
	case b.Primary:
		style.shape = pointed
		style.font = scene.Bold.At(max(13, min(26, math.Round(height*0.44))))
	case b.Ornate:
		style.shape = pointed
		style.top = gui.Shades.PanelFoot
		style.bottom = gui.Shades.PanelFoot
		style.border = gui.Shades.Brass
		style.font = scene.Caps.At(max(14, min(19, math.Round(height*0.5))))
	case height >= 44:
		style.font.Size = 16
	}
	switch {
	case !b.IsEnabled():
		style.top = gui.Shades.PanelFoot
		style.bottom = gui.Shades.PanelFoot
		style.border = gui.Colours.Edge
		if b.Primary {
			style.border = scene.Mix(gui.Shades.Brass, gui.Colours.Edge, 0.4)
		}
		style.text = scene.Mix(gui.Colours.Quiet, gui.Shades.PanelFoot, 0.15)
	case b.Primary:
		style.top = gui.Shades.AccentLight
		style.bottom = gui.Shades.AccentDark
		style.text = gui.Colours.OnAccent
	case b.Chosen:
		style.top = gui.Colours.Highlight
		style.bottom = scene.Mix(gui.Colours.Highlight, gui.Colours.Panel, 0.4)
		style.border = gui.Colours.Accent
		if !b.Ornate {
			style.font.Face = scene.Bold
		}
	}
	return style
}

// DrawButton draws a button and, if it is enabled, adds its zone.
func DrawButton(gui *GUI, r scene.Rect, button Button) {
	if button.ID == (ID{}) {
		button.ID = ID{Name: button.Label}
	}
	if button.IsEnabled() {
		gui.AddZone(Zone{
			ID:       button.ID,
			Rect:     r,
			Click:    button.Click,
			Menu:     button.Menu,
			TabOrder: max(defaultTabOrder, button.TabOrder),
		})
	}
	style := button.style(gui, r.H)
	label := r.Inset(max(6, style.shape.Size*0.7), 0)
	font := ShrinkToFit(gui, button.Label, style.font, label.W, minLabelSize)
	isGilded := button.Primary && button.IsEnabled()
	if isGilded {
		gui.FillBox(r.Inset(-2, -2), scene.Pointed(style.shape.Size+1), scene.Fade(gui.Colours.Shadow, 0.6))
	}
	top, bottom := HoverColour(gui, button.ID, style.top), HoverColour(gui, button.ID, style.bottom)
	gui.GradientBox(r, style.shape, scene.Downwards, top, bottom)
	if isGilded {
		drawPrimaryOrnament(gui, r, style.shape, gui.Width(button.Label, font))
	} else {
		gui.OutlineBox(r, style.shape, 1, style.border)
	}
	gui.Text(label, button.Label, font, style.text, Centre)
}

// drawPrimaryOrnament draws the engraved line of a primary button, and a spark at each end if the label leaves room.
func drawPrimaryOrnament(gui *GUI, r scene.Rect, shape scene.BoxShape, labelWidth float64) {
	engraving := scene.Mix(gui.Shades.AccentDark, gui.Colours.OnAccent, 0.55)
	gui.OutlineBox(r.Inset(4, 3), scene.Pointed(shape.Size*(r.H-6)/r.H), 1, scene.Fade(engraving, 0.45))
	side := math.Round(r.H * 0.3)
	reach := r.W/2 - shape.Size - side*0.7
	if reach-side > labelWidth/2 {
		gui.Shape(scene.Spark, r.Centre().Add(-reach, 0).Square(side), engraving)
		gui.Shape(scene.Spark, r.Centre().Add(reach, 0).Square(side), engraving)
	}
}

// HoverColour returns a control's background colour, moved a little towards the text colour if the control is hovered.
func HoverColour(gui *GUI, id ID, background color.NRGBA) color.NRGBA {
	if gui.IsHovered(id) {
		return scene.Mix(background, gui.Colours.Text, 0.09)
	}
	return background
}

// DrawWell draws the background and the border of a field or a row of a list, which lies sunk in its panel.
func DrawWell(gui *GUI, r scene.Rect, fill color.NRGBA) {
	gui.FillBox(r, ControlShape, fill)
	gui.OutlineBox(r, ControlShape, 1, gui.Colours.Edge)
}

// DrawChoices draws a row of buttons, of which the one at index chosen is highlighted. A click calls choose with
// the button's index. Each button's ID consists of the name and that index.
func DrawChoices(gui *GUI, r scene.Rect, name string, labels []string, chosen int, choose func(int)) {
	gap := 6.0
	if gui.IsPortrait() {
		gap = 3 // Seven choices are then wide enough for a finger in the narrowest window.
	}
	for i, label := range labels {
		DrawButton(gui, r.Column(i, len(labels), gap), Button{
			ID:     ID{Name: name, N: i},
			Label:  label,
			Chosen: i == chosen,
			Click:  func() { choose(i) },
		})
	}
}

// DrawDropdown draws a control that shows the label at index chosen, and opens a menu of all the labels under the
// given title. The menu calls choose with the index of the new choice.
func DrawDropdown(gui *GUI, r scene.Rect, id ID, title string, labels []string, chosen int, choose func(int)) {
	const minMenuWidth = 200
	DrawMenuField(gui, r, id, labels[chosen], func() *Menu {
		return NewListMenu(gui, title, max(r.W, minMenuWidth), labels, chosen, choose)
	})
}

// DrawMenuField is like [DrawDropdown], for a control that shows a label and opens a menu of any kind.
func DrawMenuField(gui *GUI, r scene.Rect, id ID, label string, menu func() *Menu) {
	gui.AddZone(Zone{ID: id, Rect: r, TabOrder: defaultTabOrder, Menu: menu})
	DrawWell(gui, r, HoverColour(gui, id, gui.Colours.Field))
	inner := r.Inset(12, 0)
	DrawChevron(gui, inner.CutRight(14).Centre().Add(2, 0))
	font := ShrinkToFit(gui, label, scene.Regular.At(14), inner.W, minLabelSize)
	gui.Text(inner, label, font, gui.Colours.Text, Left)
}
