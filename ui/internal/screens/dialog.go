package screens

import (
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// enterOrEscape is the keyboard of every dialog. Either action may be nil.
func enterOrEscape(e input.Event, enter, escape func()) bool {
	action := map[input.Kind]func(){input.Enter: enter, input.Escape: escape}[e.Kind]
	if action != nil {
		action()
	}
	return action != nil
}

// footer draws a dialog's buttons from the right, and takes their line off r. It returns the rest of that line.
func footer(s *widget.GUI, r *scene.Rect, buttons ...widget.Button) scene.Rect {
	line := r.CutBottom(44)
	r.CutBottom(8)
	for _, button := range buttons {
		button.TabOrder = 2
		widget.DrawButton(s, line.CutRight(max(120, s.Width(button.Label, scene.Bold.At(18))+40)), button)
		line.CutRight(10)
	}
	return line
}

// complain shows an error, if there is one, in as many lines as there is room for.
func complain(s *widget.GUI, r scene.Rect, err error) {
	const size = 14
	if err != nil {
		text := narrate.Text(ErrorText(err))
		lines := gameui.WrapPhrase(s, text, size, r.W)
		if room := max(1, int(r.H/(size*widget.LineHeight))); len(lines) > room {
			lines = lines[:room]
			gameui.AddPhraseTooltip(s, r, text)
		}
		widget.DrawLines(s, &r, lines, size, s.Colours.Danger, widget.Left)
	}
}

// setting draws the label of one row of a form, and returns the room for its control.
func setting(s *widget.GUI, r *scene.Rect, label, remark string) scene.Rect {
	row := r.CutTop(58)
	words := row.CutLeft(236)
	if remark != "" {
		words = words.Inset(0, 10)
		s.Text(words.CutBottom(17), remark, scene.Regular.At(12), s.Colours.Quiet, widget.Left)
	}
	s.Text(words, label, scene.Regular.At(16), s.Colours.Text, widget.Left)
	return row.Inset(0, 10)
}

// toggle draws two choices for a switch.
func toggle(s *widget.GUI, r scene.Rect, name, off, on string, value *bool) {
	chosen := 0
	if *value {
		chosen = 1
	}
	widget.DrawChoices(s, r, name, []string{off, on}, chosen, func(i int) { *value = i == 1 })
}

// A Notice says something, and offers a way on and perhaps a second.
type Notice struct {
	Title, Text string
	// Main is also what Enter does, and Esc unless there is an Escape.
	Main, Other widget.Button
	Escape      func()
}

// Build implements [widget.Screen].
func (n *Notice) Build(s *widget.GUI) {
	const width, size = 600, 15
	lines := gameui.WrapPhrase(s, narrate.Text(n.Text), size, width-56)
	r := widget.DrawDialog(s, n.Title, width, 156+float64(len(lines))*size*widget.LineHeight)
	buttons := []widget.Button{n.Main, n.Other}
	if buttons[0].Primary = true; n.Other.Label == "" {
		buttons = buttons[:1]
	}
	footer(s, &r, buttons...)
	widget.DrawLines(s, &r, lines, size, s.Colours.Text, widget.Left)
}

// Key implements [widget.Screen].
func (n *Notice) Key(_ *widget.GUI, e input.Event) bool {
	return enterOrEscape(e, n.Main.Click, n.Escape) || enterOrEscape(e, nil, n.Main.Click)
}

// ErrorText turns an error into something to show the player.
func ErrorText(err error) string { return narrate.ErrorSentence(err).String() }
