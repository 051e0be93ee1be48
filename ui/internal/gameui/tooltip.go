package gameui

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const spellTooltipWidth = 330

// AddSpellTooltip makes a part of the screen explain a spell on hover.
func AddSpellTooltip(s *widget.GUI, r scene.Rect, spell duel.Spell) {
	s.AddZone(widget.Zone{Rect: r, Tooltip: func() { DrawSpellTooltip(s, r, spell, "") }})
}

// DrawSpellTooltip draws a spell's gestures, what it does and what stops it, after a remark if there is one.
func DrawSpellTooltip(s *widget.GUI, anchor scene.Rect, spell duel.Spell, remark string) {
	wrap := func(text string) []widget.RichText {
		return WrapPhrase(s, narrate.Text(text), widget.TooltipFontSize, spellTooltipWidth)
	}
	lore := narrate.HelpFor(spell)
	does, stops := wrap(lore.Effect), wrap("Stopped by: "+lore.StoppedBy)
	var lead []widget.RichText
	if remark != "" {
		lead = wrap(remark)
	}
	box := widget.PlaceNear(s, anchor, spellTooltipWidth+28, float64(len(slices.Concat(lead, does, stops)))*widget.TooltipFontSize*widget.LineHeight+56)
	widget.DrawPopup(s, box)
	inner := box.Inset(14, 10)
	head := inner.CutTop(26)
	for _, way := range slices.Backward(hands.Sequences(spell)) {
		DrawSteps(s, head.CutRight(StepsWidth(len(way), 18)), 18, way, 0, s.Colours.Popup)
		head.CutRight(8)
	}
	s.Text(head, spells.Name(spell), scene.Caps.At(16), s.Colours.Accent, widget.Left)
	inner.CutTop(5)
	widget.DrawLines(s, &inner, lead, widget.TooltipFontSize, s.Colours.Good, widget.Left)
	widget.DrawLines(s, &inner, does, widget.TooltipFontSize, s.Colours.Text, widget.Left)
	inner.CutTop(3)
	widget.DrawLines(s, &inner, stops, widget.TooltipFontSize, s.Colours.Quiet, widget.Left)
}
