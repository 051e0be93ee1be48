package rules

// This file defines the Warlocks rules as their differences from the classic rules. The steps that differ are in the
// other warlocks_*.go files, and docs/warlocks.md describes them for players.

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// warlocksSteps is the order of every set of gestures, extra turns included.
var warlocksSteps = []step{
	carryOver,
	askGestures,
	makeOrderedGestures,
	revealGestures,
	castOrderedSpells,
	landWarlocksSpells,
	summonOrderedMonsters,
	resolveWarlocksElements,
	landWarlocksEnchantments,
	failMissedStabs,
	healFirst,
	harmAndHeal,
	attackStandingVictims,
	reckonWarlocks,
	endWarlocksSet,
}

// warlocksVariant is the rules of docs/warlocks.md.
var warlocksVariant = variant{
	steps: [...][]step{
		duel.NormalTurn: warlocksSteps, duel.HasteTurn: warlocksSteps, duel.StoppedTurn: warlocksSteps,
	},
	chooseNextSet:  chooseWarlocksSet,
	promptGestures: promptOrders,
	witnessesOf:    warlocksWitnessesOf,
	bindingOf:      warlocksBindingOf,
	restoreBinding: restoreWarlocksBinding,
}

// chooseWarlocksSet moves on to the next set of gestures. Extra turns come after the normal turn.
func chooseWarlocksSet(g *Game) {
	phase := nextWarlocksPhase(g)
	g.now = moment{turn: g.now.turn, phase: phase, suspendsEffects: g.rules.SuspendsEffects(phase)}
	switch phase {
	case duel.NormalTurn:
		g.now.turn++
		g.hasHadHasteTurn = false
	case duel.HasteTurn:
		g.hasHadHasteTurn = true
	case duel.StoppedTurn:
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

// healFirst settles the spells that heal, before all the damage of this set. Each reports only the hit points that its
// subject has room for.
func healFirst(g *Game) {
	for c := range g.casts.pending {
		if healing := spells.Healing(c.spell); healing > 0 {
			subject := g.roster.being(c.subject)
			room := g.rules.MaxHP(subject.kind) - subject.hp - subject.tally.healing
			applyDamageAndHealing(g, subject, c, outcome{healing: min(healing, room)})
		}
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
