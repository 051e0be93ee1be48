package screens

import (
	"image/color"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// drawRules describes a rule set in one line, as fully as r has room for, and returns the line's width. A tooltip gives
// the whole description, and names the banned spells.
func drawRules(
	gui *widget.GUI, r scene.Rect, name duel.Rules, font scene.Font, colour color.NRGBA, align widget.Align,
) float64 {
	ruleset, err := rulesets.Parse(name)
	if err != nil {
		return gui.Text(r, "Needs a newer Spellcast", font, colour, align)
	}
	options := ruleset.Options()
	summary := narrate.RulesSummaryThatFits(options, func(text string) bool { return gui.Width(text, font) <= r.W })
	width := gui.Text(r, summary, font, colour, align)

	line := scene.Rect{X: r.X + float64(align)*(r.W-width), Y: r.Y, W: width, H: r.H}
	whole := narrate.RulesSummary(options)
	if bans := narrate.UnnamedBans(options); bans != nil {
		widget.AddTooltip(gui, line, widget.Plain(whole+"."), widget.Plain(bans.String()))
	} else if summary != whole {
		widget.AddTooltip(gui, line, widget.Plain(whole+"."))
	}
	return width
}

func sortedByName(set spells.Set) []duel.Spell {
	list := set.List()
	slices.SortFunc(list, func(a, b duel.Spell) int { return strings.Compare(spells.Name(a), spells.Name(b)) })
	return list
}
