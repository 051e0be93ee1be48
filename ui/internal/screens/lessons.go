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

// Lessons lists the tutorial.
type Lessons struct {
	Prefs *settings.Settings
	// Start is given a lesson's index.
	Start func(int)
	Back  func()
}

// onward begins the first lesson that has not been passed, or leaves if there is none.
func (d *Lessons) onward() widget.Button {
	next := slices.IndexFunc(lesson.All(), func(l *lesson.Lesson) bool { return !d.Prefs.HasPassed(l.ID) })
	if next < 0 {
		return widget.Button{Label: "Done", Primary: true, Click: d.Back}
	}
	return widget.Button{Label: fmt.Sprint("Begin lesson ", next+1), Primary: true, Click: func() { d.Start(next) }}
}

// Build implements [widget.Screen].
func (d *Lessons) Build(s *widget.GUI) {
	r, all, passed := widget.DrawDialog(s, "Tutorial", 880, 440), lesson.All(), 0
	rows := (len(all) + 1) / 2
	for i, l := range all {
		id, box := widget.ID{Name: "lesson", N: i}, r.Column(i/rows, 2, 10)
		box.Y, box.H = box.Y+float64(i%rows)*73, 65
		s.AddZone(widget.Zone{ID: id, Rect: box, TabOrder: 1, Click: func() { d.Start(i) }})
		s.Fill(box, 9, widget.HoverColour(s, id, s.Colours.Field))
		s.Outline(box, 9, 1, s.Colours.Edge)
		if badge := box.CutLeft(54).Centre().Square(30); d.Prefs.HasPassed(l.ID) {
			widget.DrawCheckMark(s, badge)
			passed++
		} else {
			s.Text(badge, strconv.Itoa(i+1), scene.Caps.At(24), s.Colours.Accent, widget.Centre)
		}
		box = box.Inset(0, 11)
		box.W -= 8
		s.Text(box.CutTop(23), l.Title, scene.Bold.At(16), s.Colours.Text, widget.Left)
		s.Text(box, l.Goal.String(), widget.ShrinkToFit(s, l.Goal.String(), scene.Regular.At(13), box.W, 11), s.Colours.Quiet, widget.Left)
	}
	buttons := []widget.Button{d.onward(), {Label: "Back", Click: d.Back}}
	if passed == len(all) {
		buttons = buttons[:1]
	}
	s.Text(footer(s, &r, buttons...), fmt.Sprint(passed, " of ", len(all), " passed"), scene.Regular.At(14), s.Colours.Quiet, widget.Left)
}

// Key implements [widget.Screen].
func (d *Lessons) Key(_ *widget.GUI, e input.Event) bool {
	return enterOrEscape(e, d.onward().Click, d.Back)
}
