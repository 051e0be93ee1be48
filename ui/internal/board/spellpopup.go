package board

import (
	"image/color"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A reach is one row of the popup over a history: a spell, and how far the hand has come with it.
type reach struct {
	spell  duel.Spell
	steps  []hands.Step
	made   int
	note   string
	colour color.NRGBA
}

// drawReaches draws the popup. Under fog nearly every spell is possible, so a long list takes two or three columns of smaller rows.
func drawReaches(s *widget.GUI, anchor scene.Rect, title string, rows []reach, footer string) {
	pitch, side, size, columns := 24.0, 18.0, 14.0, 1
	if len(rows) > 20 {
		pitch, side, size, columns = 17, 13, 11, 3
	} else if len(rows) > 8 {
		pitch, side, size, columns = 21, 16, 13, 2
	}
	var stepsWidth, nameWidth, noteWidth float64
	for _, r := range rows {
		stepsWidth = max(stepsWidth, gameui.StepsWidth(len(r.steps), side)+8)
		nameWidth = max(nameWidth, s.Width(spells.Name(r.spell), scene.Bold.At(size))+8)
		noteWidth = max(noteWidth, s.Width(r.note, scene.Regular.At(size-1)))
	}
	column := stepsWidth + nameWidth + noteWidth + 22
	columns = max(1, min(columns, int((s.Bounds.W-34)/column)))
	perColumn := (len(rows) + columns - 1) / columns
	width := max(400, column*float64(columns)-22, s.Width(title, scene.Caps.At(16)))
	var notes []widget.RichText
	if footer != "" {
		notes = gameui.WrapPhrase(s, narrate.Text(footer), 12, width)
	}

	box := widget.PlaceNear(s, anchor, width+32, 52+float64(perColumn)*pitch+float64(len(notes))*12*widget.LineHeight)
	widget.DrawPopup(s, box)
	inner := box.Inset(16, 8)
	s.Text(inner.CutTop(28), title, scene.Caps.At(16), s.Colours.Accent, widget.Left)
	list := inner.CutTop(float64(perColumn)*pitch + 5)
	for i, r := range rows {
		line := list.Column(i/perColumn, columns, 22)
		line.Y, line.H = line.Y+float64(i%perColumn)*pitch, pitch
		gameui.DrawSteps(s, line.CutLeft(stepsWidth), side, r.steps, r.made, s.Colours.Popup)
		s.Text(line.CutLeft(nameWidth), spells.Name(r.spell), scene.Bold.At(size), s.Colours.Text, widget.Left)
		s.Text(line, r.note, scene.Regular.At(size-1), r.colour, widget.Right)
	}
	widget.DrawLines(s, &inner, notes, 12, s.Colours.Quiet, widget.Left)
}
