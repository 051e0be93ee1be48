package online

import (
	"errors"
	"strings"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A field is a text field of a [form], with its label and what is wrong with its text.
type field struct {
	widget.TextField
	// label may be empty, and the field then has the whole row.
	label string
	// missing is the problem with an empty field. It is "" if the field may be empty.
	missing string
	// code is that of the failures that are about this field.
	code    clubwire.Code
	problem error
}

// newField returns an empty field. The name is that of its ID.
func newField(name, label, placeholder string, maxLength int) *field {
	return &field{TextField: widget.NewTextField(name, "", placeholder, maxLength), label: label}
}

func newNameField(label, placeholder string, code clubwire.Code) *field {
	f := newField("name", label, placeholder, safetext.MaxNameLength)
	f.missing = "type a name"
	f.code = code
	return f
}

// newPasswordField has room for one character too many, so that a long password is refused rather than cut short.
func newPasswordField(name, label, placeholder string) *field {
	f := newField(name, label, placeholder, clubwire.MaxPasswordLength+1)
	f.Secret = true
	f.missing = "type the password"
	f.code = clubwire.BadPassword
	return f
}

// value returns the field's text, without the spaces round it unless it is a password.
func (f *field) value() string {
	if f.Secret {
		return f.Text()
	}
	return strings.TrimSpace(f.Text())
}

// build cuts the field's row off the top of a body, and then its problem.
func (f *field) build(gui *widget.GUI, body *scene.Rect) {
	row := cutControl(gui, body)
	labelWidth := 130.0
	if gui.IsPortrait() {
		labelWidth = 96
	}
	if f.label != "" {
		label := row.CutLeft(labelWidth)
		label.CutRight(gap)
		drawFitted(gui, label, f.label, scene.Caps.At(17), gui.Colours.Text)
	}
	widget.DrawTextField(gui, row, &f.TextField)
	if f.problem == nil {
		return
	}
	gui.OutlineBox(row, widget.ControlShape, 1.5, gui.Colours.Danger)
	below := *body
	if !gui.IsPortrait() {
		below.CutLeft(row.X - body.X)
	}
	drawProblem(gui, &below, f.problem)
	body.CutTop(below.Y - body.Y)
}

// checkNewPassword returns the field that keeps a new password and its repetition from being used, and why.
// The error is nil if they can be used.
func checkNewPassword(password, again *field) (*field, error) {
	switch length := len([]rune(password.value())); {
	case length < clubwire.MinPasswordLength:
		return password, clubwire.Failf(clubwire.BadPassword, "a password needs at least %d characters",
			clubwire.MinPasswordLength)
	case length > clubwire.MaxPasswordLength:
		return password, clubwire.Failf(clubwire.BadPassword, "a password may have at most %d characters",
			clubwire.MaxPasswordLength)
	case again.value() != password.value():
		return again, errors.New("the two passwords differ")
	default:
		return nil, nil
	}
}
