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
	summaries := rulesSummaries(options)
	fitting := slices.IndexFunc(summaries, func(text string) bool { return gui.Width(text, font) <= r.W })
	if fitting < 0 {
		fitting = len(summaries) - 1
	}
	width := gui.Text(r, summaries[fitting], font, colour, align)

	line := scene.Rect{X: r.X + float64(align)*(r.W-width), Y: r.Y, W: width, H: r.H}
	if options.Banned != 0 {
		widget.AddTooltip(gui, line, widget.Plain(summaries[0]+"."), widget.Plain(narrate.BanList(options).String()))
	} else if fitting > 0 {
		widget.AddTooltip(gui, line, widget.Plain(summaries[0]+"."))
	}
	return width
}

// rulesSummaries returns ever shorter descriptions of a rule set.
func rulesSummaries(options rulesets.Options) []string {
	withoutHouseRules := rulesets.Options{Warlocks: options.Warlocks, WarlocksOptions: options.WarlocksOptions}
	houseRules := ""
	if options != withoutHouseRules {
		houseRules = ", house rules"
	}
	return []string{
		narrate.RulesSummary(options),
		narrate.RulesSummary(withoutHouseRules) + houseRules,
		narrate.VariantName(options) + houseRules,
	}
}

func sortedByName(set spells.Set) []duel.Spell {
	list := set.List()
	slices.SortFunc(list, func(a, b duel.Spell) int { return strings.Compare(spells.Name(a), spells.Name(b)) })
	return list
}
