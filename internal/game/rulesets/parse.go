package rulesets

import (
	"cmp"
	"fmt"
	"sync"

	"spellcast/duel"
)

// maxCachedRulesets limits the memory that a server spends on the house rules of its tables.
const maxCachedRulesets = 256

// rulesetCache holds the rule sets that have been parsed, by the text that named them.
var rulesetCache = struct {
	sync.Mutex
	byName map[duel.Rules]*Ruleset
}{byName: map[duel.Rules]*Ruleset{}}

// Parse returns the rule set that some words name, in any order and any letter case, and separated by commas or spaces.
// docs/rules.md lists the words. The rules are the classic ones unless a word says otherwise.
func Parse(name duel.Rules) (*Ruleset, error) {
	if name == "" {
		return Classic, nil
	}
	rulesetCache.Lock()
	defer rulesetCache.Unlock()
	if r, ok := rulesetCache.byName[name]; ok {
		return r, nil
	}
	options, err := parseOptions(string(name))
	if err != nil {
		return nil, err
	}
	if len(rulesetCache.byName) == maxCachedRulesets {
		clear(rulesetCache.byName)
	}
	rulesetCache.byName[name] = newRuleset(options)
	return rulesetCache.byName[name], nil
}

// CheckName returns an error unless a text is exactly the [Ruleset.Name] of some rule set, as the rules in an event, a
// table or a record must be.
func CheckName(name duel.Rules) error {
	r, err := Parse(name)
	if err == nil && r.name != name {
		return fmt.Errorf("the rules %.100q should be written %q", name, r.name)
	}
	return err
}

// Of returns the rule set of a view. Whatever reads events from a connection or a file must first have called
// [CheckName], since Of takes rules that it does not know for the classic rules.
func Of(v *duel.View) *Ruleset { return NamedOrClassic(v.Rules) }

// NamedOrClassic returns the rule set that has a name, or the classic rules if [Parse] refuses the name.
func NamedOrClassic(name duel.Rules) *Ruleset {
	r, _ := Parse(name)
	return cmp.Or(r, Classic)
}
