package gameui

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// spellTooltipWidth is the width of the text in a spell's tooltip, unless the window is too narrow.
const spellTooltipWidth = 330

// UseRules makes the spell tooltips of the build in progress follow a rule set. They follow the classic rules until a
// screen calls it.
func UseRules(gui *widget.GUI, rules *rulesets.Ruleset) { gui.HelpContext = string(rules.Name()) }

// AddSpellTooltip makes a part of the screen explain a spell while the pointer is on it.
func AddSpellTooltip(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	gui.AddZone(widget.Zone{Rect: r, Tooltip: func() { DrawSpellTooltip(gui, r, spell, "") }})
}

// DrawSpellTooltip draws a popup near the anchor with a spell's name and gestures, then the remark unless it is
// empty, then what the spell does and what stops it.
func DrawSpellTooltip(gui *widget.GUI, anchor scene.Rect, spell duel.Spell, remark string) {
	const size = widget.TooltipFontSize
	width := min(spellTooltipWidth, gui.Bounds.W-44)
	var remarkLines []widget.RichText
	if remark != "" {
		remarkLines = widget.Wrap(gui, widget.Plain(remark), size, width)
	}
	rules := rulesets.NamedOrClassic(duel.Rules(gui.HelpContext))
	help := narrate.HelpFor(rules, spell)
	effect := widget.Wrap(gui, widget.Plain(help.Effect), size, width)
	stoppedBy := widget.Wrap(gui, widget.Plain("Stopped by: "+help.StoppedBy), size, width)
	lineCount := len(remarkLines) + len(effect) + len(stoppedBy)
	box := widget.PlaceNear(gui, anchor, width+28, float64(lineCount)*size*widget.LineHeight+56)
	widget.DrawPopup(gui, box)

	inner := box.Inset(14, 10)
	drawSpellHeading(gui, inner.CutTop(26), rules, spell)
	inner.CutTop(5)
	widget.DrawLines(gui, &inner, remarkLines, size, gui.Colours.Accent, widget.Left)
	widget.DrawLines(gui, &inner, effect, size, gui.Colours.Text, widget.Left)
	inner.CutTop(3)
	widget.DrawLines(gui, &inner, stoppedBy, size, gui.Colours.Quiet, widget.Left)
}

// drawSpellHeading draws a spell's name on the left of r, and each sequence of gestures that casts it on the right.
func drawSpellHeading(gui *widget.GUI, r scene.Rect, rules *rulesets.Ruleset, spell duel.Spell) {
	const tileSide = 18
	if !rules.Spells().Has(spell) {
		gui.Text(r.CutRight(60), "Banned", scene.Bold.At(13), gui.Colours.Danger, widget.Right)
	}
	for _, steps := range slices.Backward(rules.Matcher().Sequences(spell)) {
		DrawSteps(gui, r.CutRight(StepsWidth(len(steps), tileSide)), tileSide, steps, 0, gui.Colours.Popup)
		r.CutRight(8)
	}
	font := widget.ShrinkToFit(gui, spells.Name(spell), scene.Caps.At(16), r.W, 12)
	gui.Text(r, spells.Name(spell), font, gui.Colours.Accent, widget.Left)
}
