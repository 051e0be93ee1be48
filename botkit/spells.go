package botkit

import (
	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A Spell is one row of a rule set's spell table.
type Spell struct {
	ID duel.Spell `json:"id"`
	// Name is the name that players read, such as "Finger of Death".
	Name string `json:"name"`
	// Sequences lists the runs of gestures that make the spell, such as "WDDc". A lower-case letter needs both hands.
	Sequences []string `json:"sequences"`
	// Damage is the hit points that the spell takes from a being if nothing stops it. It is 0 for a spell that kills
	// outright, and for a summons.
	Damage int `json:"damage,omitzero"`
	// Healing is the hit points that the spell gives a living being.
	Healing int `json:"healing,omitzero"`
}

// Spells returns the spells that can be cast under some rules, in the order of the manual and with the stab last. It
// leaves out those that a house rule bans. It returns an error if it does not know the rules.
func Spells(rules duel.Rules) ([]Spell, error) {
	ruleset, err := rulesets.Parse(rules)
	if err != nil {
		return nil, err
	}
	table := []Spell{}
	for id := range ruleset.Spells().All {
		table = append(table, Spell{
			ID:        id,
			Name:      spells.Name(id),
			Sequences: ruleset.Spells().Sequences(id),
			Damage:    spells.Damage(id),
			Healing:   spells.Healing(id),
		})
	}
	return table, nil
}
