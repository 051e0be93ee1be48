package screens

import (
	"strconv"

	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const maxPasswordLength = 200

// drawFormRow cuts a row off the top of a form, and draws its label with an optional note beneath. It returns the
// rectangle for the row's control.
func drawFormRow(gui *widget.GUI, form *scene.Rect, label, note string) scene.Rect {
	row := form.CutTop(58)
	labelRect := row.CutLeft(236)
	if note != "" {
		labelRect = labelRect.Inset(0, 10)
		gui.Text(labelRect.CutBottom(17), note, scene.Regular.At(12), gui.Colours.Quiet, widget.Left)
	}
	gui.Text(labelRect, label, scene.Caps.At(17), gui.Colours.Text, widget.Left)
	return row.Inset(0, 10)
}

// drawSwitch draws a pair of buttons, for off and on. A click on either calls set. The name is that of their IDs.
func drawSwitch(gui *widget.GUI, r scene.Rect, name, offLabel, onLabel string, isOn bool, set func(isOn bool)) {
	chosen := 0
	if isOn {
		chosen = 1
	}
	widget.DrawChoices(gui, r, name, []string{offLabel, onLabel}, chosen, func(i int) { set(i == 1) })
}

// drawToggle is like drawSwitch, for a value that is kept in a variable.
func drawToggle(gui *widget.GUI, r scene.Rect, name, offLabel, onLabel string, value *bool) {
	drawSwitch(gui, r, name, offLabel, onLabel, *value, func(isOn bool) { *value = isOn })
}

// drawNumberChoices draws a button for each number from first to last inclusive, which sets value to that number.
// The name is that of their IDs.
func drawNumberChoices(gui *widget.GUI, r scene.Rect, name string, first, last int, value *int) {
	var labels []string
	for n := first; n <= last; n++ {
		labels = append(labels, strconv.Itoa(n))
	}
	widget.DrawChoices(gui, r, name, labels, *value-first, func(i int) { *value = first + i })
}

// newNameField returns a text field for a wizard's name.
func newNameField(id, wizardName string) widget.TextField {
	return widget.NewTextField(id, wizardName, "A name", safetext.MaxNameLength)
}

func newPasswordField(password, placeholder string) widget.TextField {
	field := widget.NewTextField("password", password, placeholder, maxPasswordLength)
	field.Secret = true
	return field
}
