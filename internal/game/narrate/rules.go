package narrate

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// maxBansNamed is the most banned spells that [RulesSummary] names. It only counts more.
const maxBansNamed = 2

// VariantName returns "Classic" or "Warlocks".
func VariantName(options rulesets.Options) string {
	if options.Warlocks {
		return "Warlocks"
	}
	return "Classic"
}

// DescribeRules is like [RulesSummary] for the name of a rule set, which may come from a later version.
func DescribeRules(name duel.Rules) string {
	ruleset, err := rulesets.Parse(name)
	if err != nil {
		return "rules of a newer Spellcast"
	}
	return RulesSummary(ruleset.Options())
}

// RulesSummary describes a rule set in one line, such as "Warlocks, ParaFC, Maladroit, 20 hit points, no Haste".
func RulesSummary(options rulesets.Options) string {
	parts := []string{VariantName(options)}
	add := func(applies bool, part string) {
		if applies {
			parts = append(parts, part)
		}
	}
	add(options.Warlocks && options.ParaFC, "ParaFC")
	add(options.Warlocks && options.Maladroit, "Maladroit")
	add(options.Warlocks && options.ParaFDF, "ParaFDF")
	add(options.HP != 0, Count(options.HP, "hit point"))

	banned := (options.Banned & options.Spells().Set()).List()
	if len(banned) > maxBansNamed {
		return strings.Join(append(parts, Count(len(banned), "spell")+" banned"), ", ")
	}
	for _, spell := range banned {
		parts = append(parts, "no "+spells.Name(spell))
	}
	return strings.Join(parts, ", ")
}
