package widget

import (
	"image/color"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
)

const (
	tipSize   = 13
	tipWidth  = 330
	floatSize = 14
)

// Explain makes a part of the screen show paragraphs on hover.
func (s *Stage) Explain(r scene.Rect, paragraphs ...narrate.Phrase) {
	s.Zone(Zone{Rect: r, Tip: func() { s.Tip(r, paragraphs...) }})
}

// Tip draws paragraphs in a popup near an anchor.
func (s *Stage) Tip(anchor scene.Rect, paragraphs ...narrate.Phrase) {
	var lines []narrate.Phrase
	width := 0.0
	for _, p := range paragraphs {
		lines = append(lines, s.Wrap(p, tipSize, tipWidth+90)...)
	}
	for _, line := range lines {
		width = max(width, s.PhraseWidth(line, tipSize))
	}
	box := s.Near(anchor, width+24, float64(len(lines))*tipSize*Leading+16)
	s.Popup(box)
	inner := box.Inset(12, 8)
	s.Lines(&inner, lines, tipSize, s.Colours.Text, Left)
}

// FloatLines returns the lines that Float breaks news into.
func (s *Stage) FloatLines(over scene.Rect, text narrate.Phrase) []narrate.Phrase {
	return s.Wrap(text, floatSize, min(over.W-36, 820))
}

// Float draws news at the top of a part of the screen, in at most so many lines.
func (s *Stage) Float(over scene.Rect, text narrate.Phrase, most int, edge color.NRGBA) {
	lines := s.FloatLines(over, text)
	lines, width := lines[:min(len(lines), most)], 0.0
	for _, line := range lines {
		width = max(width, s.PhraseWidth(line, floatSize))
	}
	box := over.Centre().Around(width+36, float64(len(lines))*floatSize*Leading+14)
	box.Y = over.Y + 6
	s.Popup(box)
	s.Outline(box, 12, 1, edge)
	inner := box.Inset(16, 7)
	s.Lines(&inner, lines, floatSize, s.Colours.Text, Centre)
}

// ExplainSpell makes a part of the screen explain a spell on hover.
func (s *Stage) ExplainSpell(r scene.Rect, spell duel.Spell) {
	s.Zone(Zone{Rect: r, Tip: func() { s.SpellTip(r, spell, "") }})
}

// SpellTip draws a spell's gestures, what it does and what stops it, after a remark if there is one.
func (s *Stage) SpellTip(anchor scene.Rect, spell duel.Spell, remark string) {
	wrap := func(text string) []narrate.Phrase { return s.Wrap(narrate.Words(text), tipSize, tipWidth) }
	lore := narrate.LoreOf(spell)
	does, stops := wrap(lore.Does), wrap("Stopped by: "+lore.Stops)
	var lead []narrate.Phrase
	if remark != "" {
		lead = wrap(remark)
	}
	box := s.Near(anchor, tipWidth+28, float64(len(slices.Concat(lead, does, stops)))*tipSize*Leading+56)
	s.Popup(box)
	inner := box.Inset(14, 10)
	head := inner.CutTop(26)
	for _, way := range slices.Backward(hands.Ways(spell)) {
		s.Steps(head.CutRight(StepsWidth(len(way), 18)), 18, way, 0, s.Colours.Popup)
		head.CutRight(8)
	}
	s.Text(head, spells.Name(spell), scene.Caps.At(16), s.Colours.Accent, Left)
	inner.CutTop(5)
	s.Lines(&inner, lead, tipSize, s.Colours.Good, Left)
	s.Lines(&inner, does, tipSize, s.Colours.Text, Left)
	inner.CutTop(3)
	s.Lines(&inner, stops, tipSize, s.Colours.Quiet, Left)
}
