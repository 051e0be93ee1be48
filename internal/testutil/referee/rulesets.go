package referee

import (
	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/dueltest"
)

// Rules returns the rule set with a name. A name that is not valid is fatal.
func Rules(tb TB, name duel.Rules) *rulesets.Ruleset {
	tb.Helper()
	ruleset, err := rulesets.Parse(name)
	if err != nil {
		tb.Fatal(err)
	}
	return ruleset
}

// RulesFor returns one of the rule sets of [dueltest.RuleNames]. Consecutive seeds go through them all.
func RulesFor(tb TB, seed uint64) *rulesets.Ruleset {
	tb.Helper()
	return Rules(tb, dueltest.RuleNames[seed%uint64(len(dueltest.RuleNames))])
}
