package spellbook

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
)

// A catalogue holds the spells that the book lists under one rule set. The banned spells are among them, so that a
// player who looks for one learns that it is banned.
type catalogue struct {
	rules *rulesets.Ruleset
	// base is the same rule set without its house rules.
	base *rulesets.Ruleset
}

func newCatalogue(rules *rulesets.Ruleset) catalogue {
	return catalogue{rules: rules, base: rulesetOf(rules.Options().WithoutHouseRules())}
}

// rulesetOf returns the rule set of a variant and its options.
func rulesetOf(options rulesets.Options) *rulesets.Ruleset {
	return rulesets.NamedOrClassic(options.Name())
}

func (c catalogue) isBanned(spell duel.Spell) bool { return !c.rules.Spells().Has(spell) }

// letters returns each sequence of gestures that makes a spell, in letters.
func (c catalogue) letters(spell duel.Spell) []string { return c.base.Spells().Sequences(spell) }

// sequences returns each sequence of gestures that makes a spell.
func (c catalogue) sequences(spell duel.Spell) [][]hands.Step {
	return c.base.Matcher().Sequences(spell)
}

func (c catalogue) help(spell duel.Spell) narrate.SpellHelp { return narrate.HelpFor(c.rules, spell) }

// A tag marks a spell that is not as in the classic rules.
type tag struct {
	label string
	// tooltip says how the spell differs.
	tooltip string
}

// tagOf returns a spell's tag, or false if its gestures and its effect are those of the classic rules.
func (c catalogue) tagOf(spell duel.Spell) (tag, bool) {
	classicLetters := rulesets.Classic.Spells().Sequences(spell)
	classicEffect := narrate.HelpFor(rulesets.Classic, spell).Effect
	var differences []string
	if !slices.Equal(classicLetters, c.letters(spell)) {
		differences = append(differences, "The gestures are "+strings.Join(classicLetters, " or ")+".")
	}
	if classicEffect != narrate.HelpFor(c.base, spell).Effect {
		differences = append(differences, classicEffect)
	}
	switch {
	case c.isBanned(spell):
		return tag{label: "banned", tooltip: "A house rule bans this spell. Its gestures do not cast it."}, true
	case len(classicLetters) == 0:
		return tag{label: "new", tooltip: "The classic rules have no such spell."}, true
	default:
		return tag{label: "differs", tooltip: "Classic: " + strings.Join(differences, " ")}, len(differences) > 0
	}
}
