package plan

import (
	"slices"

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

// isInLastTurnOf reports whether an enchantment on the player's wizard runs out after this turn.
func (p player) isInLastTurnOf(s duel.Spell) bool {
	return slices.ContainsFunc(p.wizard().Effects, func(effect duel.Effect) bool {
		return effect.Spell == s && effect.Until == p.view.Now().Turn
	})
}

// feels reports whether an enchantment on a being counts in this set of gestures.
func (p player) feels(being duel.ID, s duel.Spell) bool {
	now := p.view.Now()
	return p.view.Being(being).Under(s, now.Turn) && !p.rules().SuspendsEffects(now.Phase)
}

// ownerOf returns the wizard that a target is, serves or is a hand of. It returns Nobody if there is none.
func (p player) ownerOf(target duel.Target) duel.ID {
	if target.Being >= duel.FirstMonster {
		return p.view.Being(target.Being).Master
	}
	return target.Being
}

// isMasterOf reports whether a target is a monster that serves the player now.
func (p player) isMasterOf(target duel.Target) bool {
	return target.Being >= duel.FirstMonster && p.ownerOf(target) == p.id()
}

func (p player) rules() *rulesets.Ruleset { return rulesets.Of(p.view) }

func (p player) handState() hands.State { return rulesets.HandState(p.view, p.id()) }

func (p player) roster() spells.Roster { return spells.RosterOf(p.view) }

func (p player) enemies() []duel.ID { return spells.Enemies(p.roster(), p.id()) }

func (p player) hasSeveralEnemies() bool { return len(p.enemies()) > 1 }

func (p player) narrator() narrate.Narrator { return narrate.Narrator{View: p.view} }
