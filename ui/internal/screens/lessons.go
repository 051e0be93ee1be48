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
}

// Build implements [widget.Screen].
func (d *Lessons) Build(gui *widget.GUI) {
	body := widget.DrawDialog(gui, "Tutorial", 880, 440)
	lessons := lesson.All()
	rows := (len(lessons) + 1) / 2 // The lessons run down the left column, and then down the right.
	passed := 0
	for i, l := range lessons {
		card := body.Column(i/rows, 2, 10)
		card.Y += float64(i%rows) * 60
		card.H = 54
		d.buildCard(gui, card, i, l)
		if d.Prefs.HasPassed(l.ID) {
			passed++
		}
	}

	buttons := []widget.Button{d.primaryButton()}
	if passed < len(lessons) {
		buttons = append(buttons, widget.Button{Label: "Back", Click: d.Back})
	}
	footer := drawFooter(gui, &body, buttons...)
	progress := fmt.Sprintf("%d of %d passed", passed, len(lessons))
	gui.Text(footer.CutLeft(104), progress, scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
	widget.DrawProgressBar(gui, footer.CutLeft(160).Centre().Around(160, 7), float64(passed)/float64(len(lessons)))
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
	gui.Text(text.CutTop(23), l.Title, scene.Caps.At(18), gui.Colours.Text, widget.Left)
	goal := l.Goal.String()
	font := widget.ShrinkToFit(gui, goal, scene.Regular.At(13), text.W, minTextSize)
	gui.Text(text, goal, font, gui.Colours.Quiet, widget.Left)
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
	return handleDialogKey(event, d.primaryButton().Click, d.Back)
}
