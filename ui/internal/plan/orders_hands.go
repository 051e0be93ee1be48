package plan

// This file works out what a hand stands for as a target: the monster that it may summon in this set of gestures.

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// SummonableKinds returns the kinds of monster that a hand may summon in this set of gestures, as far as the player
// knows. His own hands follow the plan, unless a mind spell may change them.
func (p *Plan) SummonableKinds(hand duel.Target) []duel.Kind {
	view := p.player.view
	if hand.Being == p.player.id() && !p.IsBoundHandUnknown() {
		return p.plannedKinds(hand.Hand)
	}
	if !views.AwaitsGestures(view, hand.Being) {
		return nil
	}
	return p.kindsWithinReach(rulesets.HandState(view, hand.Being), hand.Hand)
}

// kindsWithinReach returns the kinds of monster that a hand's next gesture can summon.
func (p *Plan) kindsWithinReach(state hands.State, hand duel.Hand) []duel.Kind {
	var kinds []duel.Kind
	for spell := range p.player.rules().Spells().All {
		if !spells.IsSummons(spell) {
			continue
		}
		if prospect, ok := state.Progress(hand, spell); ok && len(prospect.Needs()) == 1 {
			kinds = append(kinds, spells.SummonedKind(spell))
		}
	}
	return kinds
}

// plannedKinds returns the kind of monster that the plan has one of the player's hands summon, or nil.
func (p *Plan) plannedKinds(hand duel.Hand) []duel.Kind {
	spell := p.Spells(p.expectedOffer()).Of(hand)
	isBanked := p.wantedBank() == hand && p.player.isUnder(duel.DelayedEffect)
	if !spells.IsSummons(spell) || isBanked {
		return nil
	}
	return []duel.Kind{spells.SummonedKind(spell)}
}

// isIdleHand reports whether a target is a hand that cannot summon in this set, and so stands for nobody.
func (p *Plan) isIdleHand(target duel.Target) bool {
	return target.Hand != duel.NoHand && len(p.SummonableKinds(target)) == 0
}

// kindsOf returns the kinds of being that a target may turn out to be. There are none for nobody.
func (p *Plan) kindsOf(target duel.Target) []duel.Kind {
	switch {
	case target.Hand != duel.NoHand:
		return p.SummonableKinds(target)
	case target.Being == duel.Nobody:
		return nil
	default:
		return []duel.Kind{p.player.view.Being(target.Being).Kind}
	}
}

// TargetName names a target briefly, as in "Red" or "Red's new ogre". It names the hand only if the wizard's other hand
// may summon too.
func (p *Plan) TargetName(target duel.Target) narrate.Phrase {
	if target.Hand == duel.NoHand {
		return p.player.narrator().Name(target.Being)
	}
	return narrate.Format("{} new "+p.newMonsterName(target), p.player.narrator().Possessive(target.Being))
}

// newMonsterName names the monster that a hand may summon, as in "ogre" or "monster (left)".
func (p *Plan) newMonsterName(hand duel.Target) string {
	name := "monster"
	if kinds := p.SummonableKinds(hand); len(kinds) == 1 {
		name = narrate.KindName(kinds[0])
	}
	if otherHand := (duel.Target{Being: hand.Being, Hand: hand.Hand.Other()}); !p.isIdleHand(otherHand) {
		name += " (" + hand.Hand.String() + ")"
	}
	return name
}
