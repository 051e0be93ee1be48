package worstcase

// This file bounds what the viewer loses in a haste turn or a stopped turn that another wizard takes before the viewer
// gestures again. No monster attacks in such a turn and the viewer casts nothing, so the bound is a simple sum.

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// extraTurnSpells holds the spells that give a wizard an extra turn, and a monster an extra attack.
var extraTurnSpells = spells.SetOf(duel.Haste, duel.TimeStop)

// An extraTurn describes the set of gestures that follows the coming one, if the viewer takes no part in it.
type extraTurn struct {
	// isTaken is true if the caster gestures in that set.
	isTaken bool
	// isFollowed is true if the caster's haste turn may come after that set.
	isFollowed bool
	// shield is the spell that shields the viewer through that set, or NoSpell.
	shield duel.Spell
	// enchantments holds the enchantments that work on the viewer in that set.
	enchantments spells.Set
}

// extraTurnIn returns the extra turn that a caster has in a game which has just played the view's coming set.
// isGivenTurn says that Haste or Time Stop was cast at him.
func extraTurnIn(game *rules.Game, view *duel.View, c *caster, isGivenTurn bool) extraTurn {
	_, phase := game.Turn()
	wizard, viewer := game.Being(c.wizard.ID), game.Being(view.You)
	switch {
	case wizard.State() == duel.Surrendered:
		return extraTurn{}
	case wizard.State() == duel.Dead || game.Over():
		// Trials leave out the spells with which a wizard only keeps himself alive, so the worst is assumed.
		return extraTurn{isTaken: c.awaitsHasteTurn || isGivenTurn, isFollowed: isGivenTurn}
	case phase == duel.NormalTurn || game.MakesGestures(view.You):
		return extraTurn{}
	}
	turn := extraTurn{isTaken: game.MakesGestures(c.wizard.ID)}
	if game.Rules().SuspendsEffects(phase) {
		turn.isFollowed = wizard.IsUnder(duel.Haste) && !views.HasHadHasteTurn(view)
		return turn
	}
	turn.shield = viewer.LastingShield()
	for enchantment := range viewer.Enchantments {
		turn.enchantments |= spells.SetOf(enchantment)
	}
	return turn
}

// lossInExtraTurn bounds what the viewer loses in a caster's extra turn, after the caster has made a choice and cast
// some spells with it. It notes whether there is such a turn, and whether another may follow.
func (p *orderedPosition) lossInExtraTurn(c *caster, option *choice, cast casts, result outcome) int {
	turn := result.extraTurn
	p.hasOmittedExtraTurn = p.hasOmittedExtraTurn || turn.isFollowed
	if !turn.isTaken || p.ignoresExtraTurns {
		return 0
	}
	next, bank := c.nextOffer(option), spells.SetOf(option.banked)
	if cast[bankSlot].spell == duel.NoSpell {
		bank |= spells.SetOf(c.wizard.Bank)
	}
	all := next.Left | next.Right | next.Both | bank
	p.hasMetExtraTurn = true
	p.hasOmittedExtraTurn = p.hasOmittedExtraTurn || all&extraTurnSpells != 0

	if all.Has(duel.RemoveEnchantment) {
		turn.enchantments &= spells.SetOf(duel.Invisibility)
	}
	hardest := func(set spells.Set) int { return turn.hardestBlow(set, c.isFriend) }
	// Only one of the two hands can stab.
	knife := spells.SetOf(duel.Stab)
	ofEachHand := max(hardest(next.Left&^knife)+hardest(next.Right), hardest(next.Left)+hardest(next.Right&^knife))
	loss := max(ofEachHand, hardest(next.Both)) + hardest(bank)
	if all.Has(duel.DispelMagic) { // It ends every defence, and cancels everything but a stab.
		loss = max(loss, extraTurn{}.hardestBlow(all&knife, c.isFriend))
	}
	return loss
}

// hardestBlow returns the most that any one of some spells can cost the viewer in the extra turn. A team-mate is
// trusted not to aim at him.
func (t extraTurn) hardestBlow(set spells.Set, isFromFriend bool) int {
	hardest := 0
	for spell := range set.All {
		switch {
		case !spells.IsStorm(spell) && (isFromFriend || t.enchantments.Has(duel.Invisibility)):
		case spell == duel.FingerOfDeath:
			return deathLoss
		case !t.stops(spell):
			hardest = max(hardest, spells.Damage(spell))
		}
	}
	return hardest
}

// stops reports whether the viewer's shield or enchantments keep a spell's damage from him.
func (t extraTurn) stops(spell duel.Spell) bool {
	switch {
	case t.shield == duel.CounterSpell:
		return true
	case spell == duel.Missile || spell == duel.Stab:
		return t.shield != duel.NoSpell || t.enchantments.Has(duel.Protection)
	case spell == duel.Fireball:
		return t.enchantments.Has(duel.ResistHeat)
	default:
		return spells.IsStorm(spell) && t.enchantments.Has(spells.Resistance(spell))
	}
}
