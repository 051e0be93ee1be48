package screens

import (
	"fmt"
	"slices"
	"strconv"

	"spellcast/internal/settings"
	"spellcast/internal/solo/lesson"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Lessons is the dialog that lists the lessons of the tutorial.
type Lessons struct {
	// Prefs says which lessons the player has passed.
	Prefs *settings.Settings
	// Start begins the lesson at an index in [lesson.All].
	Start func(index int)
	Back  func()

	sheet widget.Sheet
}

// Build implements [widget.Screen].
func (d *Lessons) Build(gui *widget.GUI) {
	const title, portraitCardHeight = "Tutorial", 70
	lessons := lesson.All()
	buttons := []widget.Button{d.primaryButton()}
	if d.nextLesson() >= 0 {
		buttons = append(buttons, widget.Button{Label: "Back", Click: d.Back})
	}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:        title,
			Header:       func(r scene.Rect) { d.drawProgress(gui, r) },
			HeaderHeight: 20,
			Body: func(body *scene.Rect) {
				for i, card := range CutGrid(body, len(lessons), 1, portraitCardHeight, 6) {
					d.buildCard(gui, card, i, lessons[i])
				}
			},
			Buttons: buttons,
		})
		return
	}

	body := widget.DrawDialog(gui, title, 880, 440)
	rows := (len(lessons) + 1) / 2 // The lessons run down the left column, and then down the right.
	for i, l := range lessons {
		card := body.Column(i/rows, 2, 10)
		card.Y += float64(i%rows) * 60
		card.H = 54
		d.buildCard(gui, card, i, l)
	}
	footer := DrawFooter(gui, &body, buttons...)
	d.drawProgress(gui, footer.CutLeft(264))
}

// drawProgress says how many lessons are passed, and draws a bar across the rest of r.
func (d *Lessons) drawProgress(gui *widget.GUI, r scene.Rect) {
	passed, total := 0, len(lesson.All())
	for _, l := range lesson.All() {
		if d.Prefs.HasPassed(l.ID) {
			passed++
		}
	}
	progress := fmt.Sprintf("%d of %d passed", passed, total)
	gui.Text(r.CutLeft(104), progress, scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
	widget.DrawProgressBar(gui, r.Centre().Around(r.W, 7), float64(passed)/float64(total))
}

// buildCard builds the control that begins a lesson. It has the lesson's number, or a tick once it is passed, and
// its title and goal.
func (d *Lessons) buildCard(gui *widget.GUI, r scene.Rect, index int, l *lesson.Lesson) {
	id := widget.ID{Name: "lesson", N: index}
	gui.AddZone(widget.Zone{ID: id, Rect: r, TabOrder: contentTabOrder, Click: func() { d.Start(index) }})
	widget.DrawWell(gui, r, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
	if index == d.nextLesson() {
		gui.OutlineBox(r, widget.ControlShape, 1, gui.Colours.Accent)
	}

	badge := r.CutLeft(58).Centre().Square(34)
	if d.Prefs.HasPassed(l.ID) {
		widget.DrawCheckMark(gui, badge)
	} else {
		gui.Shape(scene.Disc, badge, gui.Colours.Field)
		gui.Outline(badge, badge.H/2, 1.4, gui.Shades.Brass)
		gui.Text(badge, strconv.Itoa(index+1), scene.Bold.At(18), gui.Colours.Accent, widget.Centre)
	}

	text := r.Inset(0, 6)
	text.CutRight(8)
	font := widget.ShrinkToFit(gui, l.Title, scene.Caps.At(18), text.W, minTextSize)
	gui.Text(text.CutTop(23), l.Title, font, gui.Colours.Text, widget.Left)
	drawCaption(gui, text, l.Goal.String(), 13, minTextSize, gui.Colours.Quiet)
}

// nextLesson returns the index of the first lesson that is not yet passed, or -1.
func (d *Lessons) nextLesson() int {
	return slices.IndexFunc(lesson.All(), func(l *lesson.Lesson) bool { return !d.Prefs.HasPassed(l.ID) })
}

// primaryButton returns the button that begins the first lesson not yet passed, or closes the dialog if all are.
func (d *Lessons) primaryButton() widget.Button {
	next := d.nextLesson()
	if next < 0 {
		return widget.Button{Label: "Done", Primary: true, Click: d.Back}
	}
	return widget.Button{Label: fmt.Sprint("Begin lesson ", next+1), Primary: true, Click: func() { d.Start(next) }}
}

// Key implements [widget.Screen].
func (d *Lessons) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.primaryButton().Click, d.Back)
}
