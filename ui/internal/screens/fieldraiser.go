package screens

import (
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A fieldRaiser scrolls a long sheet when a finger chooses one of its text fields, so that the field lies in the upper
// half of the window. An on-screen keyboard may cover the rest.
type fieldRaiser struct {
	// field is the field that a finger has chosen, or nil.
	field    *widget.TextField
	isRaised bool
}

// addRoom lengthens the end of a sheet's body while a field is chosen, so that even the last field can be raised.
func (f *fieldRaiser) addRoom(gui *widget.GUI, body *scene.Rect) {
	if f.field != nil {
		body.CutTop(gui.Bounds.H / 2)
	}
}

// update must be called after each build of the sheet. One build notices the field, and the next, which has the room,
// scrolls to it.
func (f *fieldRaiser) update(gui *widget.GUI, sheet *widget.Sheet) {
	field, r := gui.EditedField()
	switch {
	case !gui.IsTouch():
	case field != f.field:
		*f = fieldRaiser{field: field}
		gui.WakeAt(gui.Now)
	case field != nil && !f.isRaised:
		f.isRaised = true
		sheet.ScrollTo(sheet.Offset() + max(0, r.Y+widget.TouchTarget-gui.Bounds.H/2))
		gui.WakeAt(gui.Now)
	}
}
