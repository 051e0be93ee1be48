package narrate

import (
	"slices"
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

// RulesSummaryThatFits returns the fullest description of a rule set that fits, or else the shortest. The fullest is
// its [RulesSummary].
func RulesSummaryThatFits(options rulesets.Options, fits func(text string) bool) string {
	base, variant := options.WithoutHouseRules(), VariantName(options)
	summaries := []string{RulesSummary(options), variant}
	if options != base {
		const houseRules = ", house rules"
		shortest := variant
		if !options.Warlocks {
			shortest = "House rules"
		}
		summaries = []string{RulesSummary(options), RulesSummary(base) + houseRules, variant + houseRules, shortest}
	}
	if i := slices.IndexFunc(summaries, fits); i >= 0 {
		return summaries[i]
	}
	return summaries[len(summaries)-1]
}

// RulesSummary describes a rule set in one line, such as "Warlocks, ParaFC, Maladroit, 20 hit points, no Haste".
func RulesSummary(options rulesets.Options) string {
	parts := []string{VariantName(options)}
	add := func(applies bool, part string) {
		if applies {
			parts = append(parts, part)
		}
	}
	for _, option := range OptionsOf(&options) {
		add(options.Warlocks && *option.IsOn, option.Name)
	}
	add(options.HP != 0, Count(options.HP, "hit point"))

	banned := bannedSpells(options)
	if len(banned) > maxBansNamed {
		return strings.Join(append(parts, Count(len(banned), "spell")+" banned"), ", ")
	}
	for _, spell := range banned {
		parts = append(parts, "no "+spells.Name(spell))
	}
	return strings.Join(parts, ", ")
}

// bannedSpells lists the spells that a house rule bans, in the order of the manual.
func bannedSpells(options rulesets.Options) []duel.Spell {
	return slices.Collect(options.Spells().Without(spells.Every &^ options.Banned).All)
}

// BanList returns a sentence that names every banned spell, or every allowed spell if those are fewer. It returns nil
// if no spell is banned.
func BanList(options rulesets.Options) Phrase {
	listed, template := bannedSpells(options), "Banned: {}."
	if len(listed) == 0 {
		return nil
	}
	if allowed := slices.Collect(options.Spells().Without(options.Banned).All); len(allowed) < len(listed) {
		listed, template = allowed, "Every spell is banned but {}."
	}
	var names []Phrase
	for _, spell := range listed {
		names = append(names, Spell(spell))
	}
	return Format(template, List(names, "and"))
}

// UnnamedBans returns a rule set's [BanList] if its [RulesSummary] only counts the banned spells, and otherwise nil.
func UnnamedBans(options rulesets.Options) Phrase {
	if len(bannedSpells(options)) <= maxBansNamed {
		return nil
	}
	return BanList(options)
}

// RulesInFull describes a rule set in paragraphs: its summary, what each of its options means, and its [BanList].
func RulesInFull(options rulesets.Options) []Phrase {
	paragraphs := []Phrase{Text("Rules: " + RulesSummary(options) + ".")}
	add := func(applies bool, paragraph Phrase) {
		if applies {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	add(options.Warlocks, Text("All orders are given at once, with the gestures."))
	for _, option := range OptionsOf(&options) {
		add(options.Warlocks && *option.IsOn, Text(option.Name+": "+option.Effect))
	}
	bans := UnnamedBans(options)
	add(bans != nil, bans)
	return paragraphs
}

// An Option is one option of the Warlocks rules, as players know it.
type Option struct {
	Name, Effect string
	// IsOn points at the option's field.
	IsOn *bool
}

// OptionsOf describes the options of the Warlocks rules, each with its field in some Options.
func OptionsOf(options *rulesets.Options) []Option {
	return []Option{
		{Name: "ParaFC", Effect: "a paralysed F becomes C, and a paralysed C stays C.", IsOn: &options.ParaFC},
		{Name: "Maladroit", Effect: "Maladroitness takes the place of Confusion.", IsOn: &options.Maladroit},
		{Name: "ParaFDF", Effect: "Paralysis and Disease have FDF in place of FFF.", IsOn: &options.ParaFDF},
	}
}
