package server

// This file keeps each client away from the tables whose rules it does not know.

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/wire"
)

// rules returns the name of the table's rule set, which never changes. It needs no mutex.
func (t *table) rules() duel.Rules { return t.status.Load().Rules }

// knowsRules reports whether the client that has sent a Hello can follow a duel by a rule set.
func knowsRules(hello wire.Hello, name duel.Rules) bool {
	return len(rulesets.UnknownWords(name, hello.KnownRules)) == 0
}

// checkKnowsRules returns a refusal unless the client, which has sent the Hello, can follow a duel by a rule set.
// The reason is written for a player, since a program from before there were rule sets can only show it.
func checkKnowsRules(c *client, hello wire.Hello, name duel.Rules) error {
	if knowsRules(hello, name) {
		return nil
	}
	words := strings.Join(rulesets.UnknownWords(name, hello.KnownRules), ", ")
	reason := "the table has rules that your program does not know (%s), so update it or choose a classic table"
	if !c.codec.capabilities().RuleSets {
		reason = "the table has rules that the hackfest dialect does not know (%s), since it is classic only"
	}
	return refusal(wire.UnknownRules, fmt.Sprintf(reason, words))
}
