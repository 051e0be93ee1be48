package online

import (
	"errors"
	"slices"

	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A form is a dialog that may have text fields, and may send a request. It has one layout for both shapes of window:
// a title, a body that scrolls, and buttons.
type form struct {
	club  *Club
	title string
	// body builds the contents, the fields included. It is also called to measure them.
	body func(gui *widget.GUI, body *scene.Rect)
	// fields lists the fields that the body shows.
	fields []*field
	// main is the primary button, which Enter presses. It is left out if it has no label.
	main widget.Button
	// back is the button that Esc presses.
	back widget.Button

	// isBusy is true while a request is on its way.
	isBusy bool
	// problem is a failure that is about no one field.
	problem error
	// nextFocus is the field that the next build gives the keyboard to, or nil.
	nextFocus *field
	sheet     widget.Sheet
}

// newForm returns a form whose back button has a label, and closes it.
func (c *Club) newForm(title, backLabel string, fields ...*field) *form {
	f := &form{club: c, title: title, fields: fields}
	f.back = widget.Button{Label: backLabel, Click: f.close}
	return f
}

// newQuestion returns a form that has a text above its fields. Its main button calls submit if they are filled in.
func (c *Club) newQuestion(title, text, mainLabel string, submit func(*form), fields ...*field) *form {
	f := c.newForm(title, "Cancel", fields...)
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		drawText(gui, body, text)
		body.CutTop(gap)
		f.buildFields(gui, body)
	}
	f.main = widget.Button{Label: mainLabel, Click: f.ifFilledIn(func() { submit(f) })}
	return f
}

func (f *form) close() { f.club.Close(f) }

// ifFilledIn returns a function that clears the form's problems, and calls submit unless a needed field is empty.
func (f *form) ifFilledIn(submit func()) func() {
	return func() {
		f.clearProblems()
		for _, field := range f.fields {
			if field.value() == "" && field.missing != "" {
				f.blame(field, errors.New(field.missing))
				return
			}
		}
		submit()
	}
}

func (f *form) clearProblems() {
	f.problem = nil
	for _, field := range f.fields {
		field.problem = nil
	}
}

// blame shows a problem by a field, and gives that field the keyboard.
func (f *form) blame(field *field, err error) {
	field.problem = err
	field.Selected = field.Secret // What cannot be seen is easier to type again than to correct.
	f.nextFocus = field
}

// fail shows a failure by the field that it is about, or else above the buttons.
func (f *form) fail(err error) {
	failure, _ := errors.AsType[clubwire.Failure](err)
	i := slices.IndexFunc(f.fields, func(field *field) bool { return field.code != "" && field.code == failure.Code })
	if i >= 0 {
		f.blame(f.fields[i], err)
	} else {
		f.problem = err
	}
}

// submit sends a form's request. If the club refuses, the form shows why, and otherwise done gets the reply.
func submit[Reply clubwire.Message](f *form, request clubwire.Message, done func(Reply)) {
	if f.isBusy {
		return
	}
	f.clearProblems()
	f.isBusy = true
	ask(f.club, request, func(reply Reply, err error) {
		f.isBusy = false
		if err != nil {
			f.fail(err)
			return
		}
		done(reply)
	})
}

// submitAndClose sends a request. Once the club has carried it out, it closes the form and shows a toast, if any.
func (f *form) submitAndClose(request clubwire.Message, toast string) {
	submit(f, request, func(clubwire.Done) {
		f.close()
		f.club.Toast(toast)
	})
}

func (f *form) buildFields(gui *widget.GUI, body *scene.Rect) {
	for _, field := range f.fields {
		field.build(gui, body)
	}
}

// buttons returns the form's buttons, the main one first.
func (f *form) buttons() []widget.Button {
	if f.main.Label == "" {
		return []widget.Button{f.back}
	}
	main := f.main
	main.Primary = true
	main.Click = actionIf(!f.isBusy, main.Click)
	return []widget.Button{main, f.back}
}

// Key implements [widget.Screen]. Enter in a field moves on to the next one, if that is empty and needed.
func (f *form) Key(gui *widget.GUI, event input.Event) bool {
	onEnter := f.buttons()[0].Click
	next := slices.IndexFunc(f.fields, func(field *field) bool { return gui.HasFocus(field.ID) }) + 1
	if next > 0 && next < len(f.fields) && f.fields[next].value() == "" && f.fields[next].missing != "" {
		onEnter = func() { gui.Focus(f.fields[next].ID) }
	}
	return screens.HandleDialogKey(event, onEnter, f.back.Click)
}

// Build implements [widget.Screen].
func (f *form) Build(gui *widget.GUI) {
	// The margins are the dialog's room at its sides, and for its title and its buttons.
	const width, sideMargins, heightMargins = 600, 56, 142
	if gui.IsPortrait() {
		place := widget.SheetAtBottom
		if len(f.fields) > 0 {
			place = widget.SheetAtTop
		}
		f.buildSheet(gui, place)
		return
	}
	height := measure(gui, width-sideMargins, func(body *scene.Rect) {
		f.body(gui, body)
		drawProblem(gui, body, f.problem)
	})
	f.buildUnderTitle(gui, widget.DrawDialog(gui, f.title, width, height+heightMargins))
}

func (f *form) buildSheet(gui *widget.GUI, place widget.SheetPlace) {
	f.placeFocus(gui)
	content := widget.SheetContent{Title: f.title, Place: place, Buttons: f.buttons()}
	content.Body = func(body *scene.Rect) { f.body(gui, body) }
	if f.problem != nil {
		content.Error = screens.ErrorText(f.problem)
	}
	f.sheet.Build(gui, content)
}

// buildUnderTitle builds the body, the problem and the buttons in a landscape window.
func (f *form) buildUnderTitle(gui *widget.GUI, area scene.Rect) {
	f.placeFocus(gui)
	screens.DrawFooter(gui, &area, f.buttons()...)
	problem := area.CutBottom(measure(gui, area.W, func(body *scene.Rect) { drawProblem(gui, body, f.problem) }))
	drawProblem(gui, &problem, f.problem)
	buildScrolling(gui, &f.sheet.ScrollArea, area, func(body *scene.Rect) {
		body.CutTop(4) // A focus ring needs this room.
		f.body(gui, body)
	})
}

// placeFocus gives the keyboard to a field that has a new problem, and at first to the first field that is empty.
func (f *form) placeFocus(gui *widget.GUI) {
	if f.nextFocus != nil {
		gui.Focus(f.nextFocus.ID)
		f.nextFocus = nil
	} else if len(f.fields) > 0 {
		gui.FocusFirst(f.firstEmptyField().ID)
	}
}

// firstEmptyField returns the first field if none is empty.
func (f *form) firstEmptyField() *field {
	return f.fields[max(0, slices.IndexFunc(f.fields, func(field *field) bool { return field.value() == "" }))]
}

// measure returns the height that build cuts off a body of some width. Nothing is drawn.
func measure(gui *widget.GUI, width float64, build func(body *scene.Rect)) float64 {
	body := scene.Rect{W: width}
	gui.Clipped(scene.Rect{}, func() { build(&body) })
	return body.Y
}

// buildScrolling builds a body that the wheel, a finger and the keyboard's focus scroll within a viewport.
func buildScrolling(gui *widget.GUI, area *widget.ScrollArea, viewport scene.Rect, build func(body *scene.Rect)) {
	area.Build(gui, viewport, func(body scene.Rect) float64 {
		top := body.Y
		build(&body)
		return body.Y - top
	})
	area.FollowFocus(gui)
}
