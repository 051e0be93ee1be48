package rules

// This file defines the Warlocks rules as their differences from the classic rules. The steps that differ are in the
// other warlocks_*.go files, and docs/warlocks.md describes them for players.

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// warlocksSteps is the order of every set of gestures, extra turns included.
var warlocksSteps = []step{
	askOrders,
	makeOrderedGestures,
	revealGestures,
	castOrderedSpells,
	landWarlocksSpells,
	summonOrderedMonsters,
	resolveWarlocksElements,
	landWarlocksEnchantments,
	failMissedStabs,
	harmAndHeal,
	capHealing,
	attackStandingVictims,
	reckonWarlocks,
	endWarlocksSet,
}

// newWarlocks returns the Warlocks rules with some options.
func newWarlocks(name string, options spells.WarlocksOptions) *Ruleset {
	r := *Classic
	r.name = name
	for phase := range r.steps {
		r.steps[phase] = warlocksSteps
	}
	r.chooseNextSet = chooseWarlocksSet
	r.matcher = hands.NewMatcher(spells.WarlocksSequences(options))
	r.extraHP = 1

	r.lifetimes[duel.Protection] = lifetime{last: 2}
	r.lifetimes[duel.Haste] = lifetime{last: 2}
	r.lifetimes[duel.Disease] = lifetime{last: 6}
	r.lifetimes[duel.Poison] = lifetime{last: 6}

	r.confusedGestures = nil
	for gesture := range duel.Unseen {
		r.confusedGestures = append(r.confusedGestures, gesture)
		r.paralysed[gesture] = gesture
	}
	r.paralysed[duel.Snap] = duel.Digit
	r.paralysed[duel.Wave] = duel.Palm
	if options.ParaFC {
		r.paralysed[duel.Fingers] = duel.Clap
	} else {
		r.paralysed[duel.Clap] = duel.Fingers
	}
	return &r
}

// chooseWarlocksSet moves on to the next set of gestures. Extra turns come after the normal turn.
func chooseWarlocksSet(g *Game) {
	switch phase := nextWarlocksPhase(g); phase {
	case duel.NormalTurn:
		g.now = moment{turn: g.now.turn + 1, phase: phase}
		g.hasHadHasteTurn = false
	case duel.HasteTurn:
		g.now = moment{turn: g.now.turn, phase: phase}
		g.hasHadHasteTurn = true
	case duel.StoppedTurn:
		g.now = moment{turn: g.now.turn, phase: phase, suspendsEffects: true}
	}
}

// nextWarlocksPhase returns the kind of the set of gestures that follows the current one.
func nextWarlocksPhase(g *Game) duel.Phase {
	if g.roster.hasTimeStopper() {
		return duel.StoppedTurn
	}
	for b := range g.roster.living {
		if b.kind == duel.Wizard && b.isUnder(duel.Haste, g.now) && !g.hasHadHasteTurn {
			return duel.HasteTurn
		}
	}
	return duel.NormalTurn
}

// isSightAffected reports whether Blindness or Invisibility works on a being. Either begins with the very next set of
// gestures after it lands, even if that is an extra turn with the same number.
func (b *being) isSightAffected(s duel.Spell, now moment) bool {
	return b.enchantments.Has(s) && !b.tally.newEnchantments.Has(s) && !now.suspendsEffects
}

// capHealing limits each being's healing as if it had come before all the damage of this set.
func capHealing(g *Game) {
	for b := range g.roster.living {
		b.tally.healing = min(b.tally.healing, g.rules.maxHP(b.kind)-b.hp)
	}
}

// reckonWarlocks is the classic reckoning, except that a Charm Person outlasts its caster, and then binds nobody.
func reckonWarlocks(g *Game) {
	applyTallies(g)
	remaining, surrendered := removeLeavingWizards(g)
	decideWinners(g, remaining, surrendered)
}

// endWarlocksSet is the last step of every set of gestures. Effects expire only after a turn's last extra turn.
func endWarlocksSet(g *Game) {
	g.casts = g.casts[:0]
	if g.now.phase == duel.NormalTurn {
		for b := range g.roster.living {
			b.lastingShield = b.tally.shieldedBy
		}
	}
	if !g.over && nextWarlocksPhase(g) == duel.NormalTurn {
		endTurn(g)
	}
	announceEndOfSet(g)
}
