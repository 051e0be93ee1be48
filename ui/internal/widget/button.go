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

// A buttonStyle is the colours and the font of a button.
type buttonStyle struct {
	background, border, text color.NRGBA
	font                     scene.Font
}

// style returns how the button looks at the given height, when it is not hovered.
func (b Button) style(gui *GUI, height float64) buttonStyle {
	style := buttonStyle{
		background: gui.Colours.Panel,
		border:     gui.Colours.Edge,
		text:       gui.Colours.Text,
		font:       scene.Regular.At(14),
	}
	if b.Primary {
		style.font = scene.Bold.At(min(18, math.Round(height*0.42)))
	} else if height >= 44 {
		style.font.Size = 16
	}
	switch {
	case !b.IsEnabled():
		style.background = gui.Colours.Edge
		style.text = gui.Colours.Quiet
	case b.Primary:
		style.background = gui.Colours.Accent
		style.border = gui.Colours.Accent
		style.text = gui.Colours.OnAccent
	case b.Chosen:
		style.background = gui.Colours.Highlight
		style.border = gui.Colours.Accent
		style.font.Face = scene.Bold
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
	gui.Fill(r, 9, HoverColour(gui, button.ID, style.background))
	gui.Outline(r, 9, 1, style.border)
	font := ShrinkToFit(gui, button.Label, style.font, r.W-12, minLabelSize)
	gui.Text(r.Inset(6, 0), button.Label, font, style.text, Centre)
}

// HoverColour returns a control's background colour, moved a little towards the text colour if the control is hovered.
func HoverColour(gui *GUI, id ID, background color.NRGBA) color.NRGBA {
	if gui.IsHovered(id) {
		return scene.Mix(background, gui.Colours.Text, 0.09)
	}
	return background
}

// DrawChoices draws a row of buttons, of which the one at index chosen is highlighted. A click calls choose with
// the button's index. Each button's ID consists of the name and that index.
func DrawChoices(gui *GUI, r scene.Rect, name string, labels []string, chosen int, choose func(int)) {
	for i, label := range labels {
		DrawButton(gui, r.Column(i, len(labels), 6), Button{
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
	gui.AddZone(Zone{
		ID:       id,
		Rect:     r,
		TabOrder: defaultTabOrder,
		Menu:     func() *Menu { return NewListMenu(gui, title, max(r.W, minMenuWidth), labels, chosen, choose) },
	})
	gui.Fill(r, 8, HoverColour(gui, id, gui.Colours.Panel))
	gui.Outline(r, 8, 1, gui.Colours.Edge)
	inner := r.Inset(12, 0)
	DrawChevron(gui, inner.CutRight(14).Centre().Add(2, 0))
	font := ShrinkToFit(gui, labels[chosen], scene.Regular.At(14), inner.W, minLabelSize)
	gui.Text(inner, labels[chosen], font, gui.Colours.Text, Left)
}
