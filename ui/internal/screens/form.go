package screens

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const maxPasswordLength = 200

// The measures of a form's rows.
const (
	formRowHeight     = 58
	formControlHeight = 38
	formLabelWidth    = 236
	formNoteHeight    = 17
	// controlGap is the space under a control in a portrait window.
	controlGap = 8
)

// drawFormRow cuts a row off the top of a form, and draws its label with an optional note beneath. It returns the
// rectangle for the row's control. The row is lower than usual if the form has no more room. In a portrait window, the
// label, the note and the control lie one above another.
func drawFormRow(gui *widget.GUI, form *scene.Rect, label, note string) scene.Rect {
	if gui.IsPortrait() {
		drawFormLabel(gui, form.CutTop(26), label)
		DrawNote(gui, form, note)
		return cutControl(form)
	}
	control, labelRect := cutFormRow(form)
	if note != "" {
		gui.Text(labelRect.CutBottom(formNoteHeight), note, scene.Regular.At(12), gui.Colours.Quiet, widget.Left)
	}
	drawFormLabel(gui, labelRect, label)
	return control
}

// cutControl cuts a row that is high enough for a finger off the top of a form, and a gap after that row.
func cutControl(form *scene.Rect) scene.Rect {
	control := form.CutTop(widget.TouchTarget)
	form.CutTop(controlGap)
	return control
}

// DrawSectionHeading cuts a row off the top of a sheet's body, and draws a heading in it.
func DrawSectionHeading(gui *widget.GUI, body *scene.Rect, heading string) {
	widget.DrawHeading(gui, body.CutTop(32), heading, 16)
}

// DrawNote wraps a remark, unless it is empty, and cuts its lines off the top of a form.
func DrawNote(gui *widget.GUI, form *scene.Rect, note string) {
	if note == "" {
		return
	}
	top := form.Y
	widget.DrawParagraph(gui, form, note, 13, gui.Colours.Quiet, widget.Left)
	used := form.Y - top
	form.CutTop(math.Ceil(used) - used + 4) // What follows begins at a whole point, so that its edges are sharp.
}

// cutFormRow cuts a row off the top of a form, and returns the rectangles for its control and for its label and note.
func cutFormRow(form *scene.Rect) (control, label scene.Rect) {
	row := form.CutTop(min(formRowHeight, form.H))
	control = row.Centre().Around(row.W, formControlHeight)
	label = control.CutLeft(formLabelWidth)
	return control, label
}

func drawFormLabel(gui *widget.GUI, r scene.Rect, label string) {
	gui.Text(r, label, scene.Caps.At(17), gui.Colours.Text, widget.Left)
}

// drawCheckbox draws a tick or an empty ring at the left of r, and returns the rest of r. It adds no zone.
func drawCheckbox(gui *widget.GUI, r scene.Rect, isOn bool) scene.Rect {
	const side = 16
	disc := r.CutLeft(side + 10).Centre().Square(side)
	if isOn {
		widget.DrawCheckMark(gui, disc)
	} else {
		gui.Shape(scene.Disc, disc, gui.Colours.Field)
		gui.Outline(disc, side/2, 1, gui.Colours.Outline)
	}
	return r
}

// DrawSwitch draws a pair of buttons, for off and on. A click on either calls set. The name is that of their IDs.
func DrawSwitch(gui *widget.GUI, r scene.Rect, name, offLabel, onLabel string, isOn bool, set func(isOn bool)) {
	chosen := 0
	if isOn {
		chosen = 1
	}
	widget.DrawChoices(gui, r, name, []string{offLabel, onLabel}, chosen, func(i int) { set(i == 1) })
}

// drawToggle is like DrawSwitch, for a value that is kept in a variable.
func drawToggle(gui *widget.GUI, r scene.Rect, name, offLabel, onLabel string, value *bool) {
	DrawSwitch(gui, r, name, offLabel, onLabel, *value, func(isOn bool) { *value = isOn })
}

// DrawNumberChoices draws a button for each number from first to last inclusive, which calls set with that number.
// The name is that of their IDs.
func DrawNumberChoices(gui *widget.GUI, r scene.Rect, name string, first, last, current int, set func(int)) {
	var labels []string
	for n := first; n <= last; n++ {
		labels = append(labels, strconv.Itoa(n))
	}
	widget.DrawChoices(gui, r, name, labels, current-first, func(i int) { set(first + i) })
}

// newNameField returns a text field for a wizard's name.
func newNameField(id, wizardName string) widget.TextField {
	return widget.NewTextField(id, wizardName, "Type a name", safetext.MaxNameLength)
}

// readOwnName returns the name that the player has typed for himself, or else an error to show him.
func readOwnName(field *widget.TextField) (string, error) {
	if strings.TrimSpace(field.Text()) == "" {
		return "", errors.New("please type your name first, so that the others know who you are")
	}
	return safetext.Name(field.Text())
}

func newPasswordField(password, placeholder string) widget.TextField {
	field := widget.NewTextField("password", password, placeholder, maxPasswordLength)
	field.Secret = true
	return field
}
