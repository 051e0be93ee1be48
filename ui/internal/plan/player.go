package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A player reads facts about the player's own wizard from his view.
type player struct{ view *duel.View }

// id returns the ID of the player's wizard, or Nobody for a spectator.
func (p player) id() duel.ID { return p.view.You }

func (p player) wizard() *duel.Being { return p.view.Being(p.id()) }

// isUnder reports whether an enchantment works on the player's wizard in this turn.
func (p player) isUnder(s duel.Spell) bool { return p.wizard().Under(s, p.view.Now().Turn) }

func (p player) handState() hands.State { return rulesets.HandState(p.view, p.id()) }

func (p player) roster() spells.Roster { return spells.RosterOf(p.view) }

func (p player) enemies() []duel.ID { return spells.Enemies(p.roster(), p.id()) }

func (p player) hasSeveralEnemies() bool { return len(p.enemies()) > 1 }

func (p player) narrator() narrate.Narrator { return narrate.Narrator{View: p.view} }
