package rules

import "spellcast/duel"

// A step is one part of a turn. Any questions that a step opens are all answered before the next step runs.
type step func(*Game)

// fullTurnSteps is the order of a normal turn, and of a stopped turn. The numbers are those of docs/rules.md.
var fullTurnSteps = append([]step{
	askGestures,              // 1. Gesture.
	makeGestures,             //    Mind spells rewrite the gestures.
	askChoices,               // 2. Choose and aim, in secret.
	revealGestures,           // 3. Reveal.
	commitChoices,            //    Spells enter and leave the bank.
	landSpells,               // 4. Spells land.
	askElements,              // 5. Monsters appear.
	summonMonsters,           //
	resolveElementsAndBanish, // 6. Elements meet.
	landEnchantments,         // 7. Enchantments take hold.
	bindNamedHands,           //
	harmAndHeal,              // 8. Spells harm and heal.
}, stepsFromAttacks...)

// stepsFromAttacks is the end of fullTurnSteps.
var stepsFromAttacks = []step{
	askVictims,     // 9. Monsters attack.
	resolveAttacks, //
	reckon,         // 10. The reckoning.
	endSet,
}

// hasteTurnSteps is the order of a haste turn. Its spells are held, and land in the normal turn that follows.
var hasteTurnSteps = []step{
	askGestures,
	makeGestures,
	askChoices,
	revealGestures,
	commitChoices,
	endSet,
}

// A moment identifies a set of gestures by its turn number and phase.
type moment struct {
	turn  int
	phase duel.Phase
	// suspendsEffects is true if no lasting effect counts in this set, as in a stopped turn under the Warlocks rules.
	suspendsEffects bool
}

// beginSet starts the next set of gestures: it decides what kind of set that is and who takes
// part, and schedules the steps.
func beginSet(g *Game) {
	g.variant.chooseNextSet(g)

	var actors []duel.ID
	listsActors := g.log != nil && g.now.phase != duel.NormalTurn
	for i := range g.roster.beings {
		b := &g.roster.beings[i]
		b.acts = b.state == duel.Alive && takesPart(b, g.now)
		b.stopsTime = false
		b.tally = tally{}
		if b.acts && listsActors {
			actors = append(actors, b.id)
		}
	}
	emit(g.log, duel.TurnBegan{Turn: g.now.turn, Phase: g.now.phase, Actors: actors})
	g.steps = g.variant.steps[g.now.phase]
}

// chooseClassicSet moves on to the next set of gestures. A haste turn comes before its normal turn, and stopped turns
// come after it.
func chooseClassicSet(g *Game) {
	switch {
	case g.now.phase == duel.HasteTurn:
		g.now.phase = duel.NormalTurn
	case g.roster.hasTimeStopper():
		g.now.phase = duel.StoppedTurn
	default:
		beginNewTurn(g)
	}
}

// beginNewTurn moves on to the next turn number, which starts with a haste turn if any wizard is hasted.
func beginNewTurn(g *Game) {
	g.now = moment{turn: g.now.turn + 1, phase: duel.NormalTurn}
	for i := range g.roster.wizards {
		g.roster.wizards[i].paralysedHand = duel.NoHand
		if g.roster.beings[i].isUnder(duel.Haste, g.now) {
			g.now.phase = duel.HasteTurn
		}
	}
}

// takesPart reports whether a living being gestures or attacks in the set that is beginning.
func takesPart(b *being, now moment) bool {
	switch now.phase {
	case duel.HasteTurn:
		return b.kind == duel.Wizard && b.isUnder(duel.Haste, now)
	case duel.StoppedTurn:
		return b.stopsTime
	default:
		return true
	}
}

// endSet is the last step of every set of gestures.
func endSet(g *Game) {
	if g.now.phase != duel.HasteTurn {
		g.casts = g.casts[:0]
		if !g.over && !g.roster.hasTimeStopper() {
			endTurn(g)
		}
	}
	announceEndOfSet(g)
}

// announceEndOfSet logs the end of a set of gestures, and that of the duel if it is over.
func announceEndOfSet(g *Game) {
	emit(g.log, duel.TurnEnded{})
	if g.over && g.log != nil {
		emit(g.log, duel.Ended{Winners: g.Winners()})
	}
}

// endTurn runs after the last set of gestures that bears a turn's number. Only then
// do enchantments expire, and only then can the turn limit end the duel.
func endTurn(g *Game) {
	g.over = g.now.turn >= g.limit
	for b := range g.roster.living {
		b.endEnchantments(g.log, g.now.turn, duel.CauseExpired)
		b.advanceMindSpells(g.log)
	}
}
