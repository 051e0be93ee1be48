package board

// This file shows a turn that is half played. The view has hit points only as they were last reckoned, and does not
// say who is shielded, so the model's tally supplies both.

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// shieldChip returns the chip for a spell that shields a being for the rest of this turn.
func shieldChip(shield duel.Spell) chip {
	return chip{
		label:       "Shielded",
		shortLabel:  "Shielded",
		description: "Shielded in this turn, by " + spells.Name(shield) + ".",
		spell:       shield,
	}
}

// describeTarget returns the note beside a living being in a menu of targets: what guards it, and its hit points.
func describeTarget(m *model, being *duel.Being) string {
	rules, now := rulesets.Of(&m.view), m.view.Now()
	health := fmt.Sprintf("%d / %d", m.tally.HP(being), rules.StartingHP(being.Kind))
	switch {
	case m.tally.Shield(being.ID) != duel.NoSpell, being.Shield != duel.NoSpell:
		return "shielded · " + health
	case rules.SuspendsEffects(now.Phase):
		return health
	case being.Under(duel.Invisibility, now.Turn):
		return "invisible · " + health
	case being.Under(duel.Protection, now.Turn) && now.Phase != duel.StoppedTurn: // It does nothing for the frozen.
		return "protected · " + health
	default:
		return health
	}
}
