package prover

// This file settles positions without a search, where a wizard cannot be killed in time.

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// reachOfBoth returns the spells that either wizard can complete within some sets of gestures.
func (p *Prover) reachOfBoth(game *rules.Game, sets int) spells.Set {
	return p.hands.reachOf(game.Being(1).Prefixes(), sets) | p.hands.reachOf(game.Being(2).Prefixes(), sets)
}

// mayHaveExtraSets reports whether the turns that are left may hold more than one set of gestures or of attacks each.
func (p *Prover) mayHaveExtraSets(game *rules.Game) bool {
	_, phase := game.Turn()
	if phase != duel.NormalTurn || p.reachOfBoth(game, p.turnsLeft(game))&spells.SetOf(duel.Haste, duel.TimeStop) != 0 {
		return true
	}
	for wizard := duel.ID(1); wizard <= 2; wizard++ {
		if being := game.Being(wizard); being.IsUnder(duel.Haste) || being.Secrets().Bank != duel.NoSpell {
			return true
		}
	}
	for monster := range game.Monsters {
		if monster.IsUnder(duel.Haste) {
			return true
		}
	}
	return false
}

// isOutOfDanger reports whether a wizard is sure to outlast the turns that are left by a fixed defence: he casts Shield
// on himself if his hands stay free, and otherwise makes no gestures. He aims anything else at nobody.
func (p *Prover) isOutOfDanger(game *rules.Game, wizard duel.ID) bool {
	turns := p.turnsLeft(game)
	victim := game.Being(wizard)
	// A bound hand may force an elemental on its wizard, since that summons cannot be aimed at nobody.
	if p.mayHaveExtraSets(game) || p.hands.reachOf(victim.Prefixes(), turns).Has(duel.SummonElemental) {
		return false
	}
	for spell, turnsAfterThis := range victim.Enchantments {
		if spells.IsSickness(spell) && turnsAfterThis < turns {
			return false
		}
	}

	key := damageKeyOf(game.Being(otherWizard(wizard)), turns)
	key.isShielded = p.canAlwaysShield(game, wizard)
	damage := p.hands.maxDamage(key)
	if !key.isShielded {
		for monster := range game.Monsters {
			if monster.State() == duel.Alive {
				damage += monster.Kind().MaxHP() * turns
			}
		}
	}
	return damage < victim.HP()
}

// canAlwaysShield reports whether nothing can stop a wizard from having a Shield in each of the turns that are left.
// A mind spell could bind his hands, Dispel Magic would cancel the Shield, and Delayed Effect would bank it.
func (p *Prover) canAlwaysShield(game *rules.Game, wizard duel.ID) bool {
	turns := p.turnsLeft(game)
	victim := game.Being(wizard)
	attacker := game.Being(otherWizard(wizard)).Prefixes()
	binding, _ := victim.Binding()
	if binding.Spell != duel.NoSpell || victim.IsUnder(duel.DelayedEffect) {
		return false
	}
	for spell := range p.hands.reachOf(attacker, turns-1).All {
		if spells.IsMind(spell) || spell == duel.DelayedEffect {
			return false
		}
	}
	return game.Rules().Spells().Set().Has(duel.Shield) && !p.hands.reachOf(attacker, turns).Has(duel.DispelMagic)
}
