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

// AddPhraseTooltip makes a part of the screen show paragraphs on hover.
func AddPhraseTooltip(s *GUI, r scene.Rect, paragraphs ...narrate.Phrase) {
	s.AddZone(Zone{Rect: r, Tooltip: func() { DrawPhraseTooltip(s, r, paragraphs...) }})
}

// DrawPhraseTooltip draws paragraphs in a popup near an anchor.
func DrawPhraseTooltip(s *GUI, anchor scene.Rect, paragraphs ...narrate.Phrase) {
	var lines []narrate.Phrase
	width := 0.0
	for _, p := range paragraphs {
		lines = append(lines, WrapPhrase(s, p, tipSize, tipWidth+90)...)
	}
	for _, line := range lines {
		width = max(width, PhraseWidth(s, line, tipSize))
	}
	box := PlaceNear(s, anchor, width+24, float64(len(lines))*tipSize*LineHeight+16)
	DrawPopup(s, box)
	inner := box.Inset(12, 8)
	DrawLines(s, &inner, lines, tipSize, s.Colours.Text, Left)
}

// BannerLines returns the lines that Float breaks news into.
func BannerLines(s *GUI, over scene.Rect, text narrate.Phrase) []narrate.Phrase {
	return WrapPhrase(s, text, floatSize, min(over.W-36, 820))
}

// DrawBanner draws news at the top of a part of the screen, in at most so many lines.
func DrawBanner(s *GUI, over scene.Rect, text narrate.Phrase, most int, edge color.NRGBA) {
	lines := BannerLines(s, over, text)
	lines, width := lines[:min(len(lines), most)], 0.0
	for _, line := range lines {
		width = max(width, PhraseWidth(s, line, floatSize))
	}
	box := over.Centre().Around(width+36, float64(len(lines))*floatSize*LineHeight+14)
	box.Y = over.Y + 6
	DrawPopup(s, box)
	s.Outline(box, 12, 1, edge)
	inner := box.Inset(16, 7)
	DrawLines(s, &inner, lines, floatSize, s.Colours.Text, Centre)
}

// AddSpellTooltip makes a part of the screen explain a spell on hover.
func AddSpellTooltip(s *GUI, r scene.Rect, spell duel.Spell) {
	s.AddZone(Zone{Rect: r, Tooltip: func() { DrawSpellTooltip(s, r, spell, "") }})
}

// DrawSpellTooltip draws a spell's gestures, what it does and what stops it, after a remark if there is one.
func DrawSpellTooltip(s *GUI, anchor scene.Rect, spell duel.Spell, remark string) {
	wrap := func(text string) []narrate.Phrase { return WrapPhrase(s, narrate.Text(text), tipSize, tipWidth) }
	lore := narrate.HelpFor(spell)
	does, stops := wrap(lore.Effect), wrap("Stopped by: "+lore.StoppedBy)
	var lead []narrate.Phrase
	if remark != "" {
		lead = wrap(remark)
	}
	box := PlaceNear(s, anchor, tipWidth+28, float64(len(slices.Concat(lead, does, stops)))*tipSize*LineHeight+56)
	DrawPopup(s, box)
	inner := box.Inset(14, 10)
	head := inner.CutTop(26)
	for _, way := range slices.Backward(hands.Sequences(spell)) {
		DrawSteps(s, head.CutRight(StepsWidth(len(way), 18)), 18, way, 0, s.Colours.Popup)
		head.CutRight(8)
	}
	s.Text(head, spells.Name(spell), scene.Caps.At(16), s.Colours.Accent, Left)
	inner.CutTop(5)
	DrawLines(s, &inner, lead, tipSize, s.Colours.Good, Left)
	DrawLines(s, &inner, does, tipSize, s.Colours.Text, Left)
	inner.CutTop(3)
	DrawLines(s, &inner, stops, tipSize, s.Colours.Quiet, Left)
}
