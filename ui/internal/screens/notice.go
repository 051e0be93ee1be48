package screens

import (
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A Notice is a dialog with a message and one or two buttons.
type Notice struct {
	Title, Text string
	// Main is the primary button, which Enter also presses.
	Main widget.Button
	// Other is the second button. It is left out unless it is enabled.
	Other widget.Button
	// Escape is called for Esc. If it is nil, Esc presses Main.
	Escape func()

	sheet widget.Sheet
}

// Build implements [widget.Screen].
func (d *Notice) Build(gui *widget.GUI) {
	const width, fontSize = 600, 15
	buttons := []widget.Button{d.Main}
	buttons[0].Primary = true
	if d.Other.IsEnabled() {
		buttons = append(buttons, d.Other)
	}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{Title: d.Title, Buttons: buttons, Body: func(body *scene.Rect) {
			*body = body.Inset(4, 0)
			widget.DrawParagraph(gui, body, d.Text, fontSize, gui.Colours.Text, widget.Left)
			body.CutTop(controlGap)
		}})
		return
	}
	lines := widget.Wrap(gui, widget.Plain(d.Text), fontSize, width-56)
	body := widget.DrawDialog(gui, d.Title, width, 156+float64(len(lines))*fontSize*widget.LineHeight)
	DrawFooter(gui, &body, buttons...)
	widget.DrawLines(gui, &body, lines, fontSize, gui.Colours.Text, widget.Left)
}

// Key implements [widget.Screen].
func (d *Notice) Key(_ *widget.GUI, event input.Event) bool {
	onEscape := d.Escape
	if onEscape == nil {
		onEscape = d.Main.Click
	}
	return HandleDialogKey(event, d.Main.Click, onEscape)
}
