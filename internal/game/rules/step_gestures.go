package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
)

// askGestures begins step 1: each wizard picks two gestures, and each charmer picks the gesture of a charmed hand.
func askGestures(g *Game) {
	g.gesturers = 0
	for b := range g.roster.actingWizards {
		g.gesturers |= only(b.id)
	}
	promptGestures(g, everyone)
}

// promptGestures opens the questions of step 1 for the given wizards, and discards any earlier answers
// to them. It leaves alone the questions that are still open.
func promptGestures(g *Game, wizards ViewerSet) {
	for b, w := range g.roster.actingWizards {
		p := Prompt{Wizard: b.id, topic: topicGestures}
		if wizards.has(p.Wizard) && !g.prompts.has(p) {
			w.move = move{}
			g.prompts.add(p)
		}
	}
	for b := range g.roster.actingWizards {
		m := b.activeMindSpell(g.now)
		if !m.isUnfixed(duel.CharmPerson) {
			continue
		}
		p := Prompt{Wizard: m.caster, topic: topicCharmedGesture, index: int(b.id - 1)}
		if wizards.has(p.Wizard) && !g.prompts.has(p) {
			m.gesture = duel.Nothing
			g.prompts.add(p)
		}
	}
}

// makeGestures finishes step 1: mind spells rewrite the gestures that were picked, and
// each wizard alone is shown what his own hands really did.
func makeGestures(g *Game) {
	for b, w := range g.roster.actingWizards {
		m := &w.move
		m.gestures, m.forced = resolveBinding(g, b, w).Apply(m.gestures)
		m.witnesses = witnessesOf(g, b)
		w.last = m.gestures
		if hasEnemyAmong(g, b.id, m.witnesses) {
			w.seen = w.seen.After(m.gestures)
		} else {
			w.seen = w.seen.After(hands.UnseenGestures)
		}
		w.prefixes, m.choice.Offer = w.prefixes.After(m.gestures, w.spentLightning)
		if hands.IsSurrender(m.gestures) {
			w.surrendering = true
		}
		emitSecret(g.log, m.event(b.id), only(b.id), everyone)
	}
}

// resolveBinding decides what a mind spell does to a wizard's gestures in this set. It rolls
// for Confusion, notes a paralysed hand, and fixes a permanent spell so that it repeats itself.
func resolveBinding(g *Game, b *being, w *wizard) hands.Binding {
	m := b.activeMindSpell(g.now)
	if m == nil {
		return hands.Binding{}
	}
	if m.isUnfixed(duel.Confusion) {
		m.hand, m.gesture = g.roller.confusedGesture(b.id, g.rules.confusedGestures)
	}
	if m.spell == duel.Paralysis {
		w.paralysedHand = m.hand
	}
	m.fixed = m.permanent
	return hands.Binding{Spell: m.spell, Hand: m.hand, Gesture: m.gesture, Last: w.last}
}

// witnessesOf returns the viewers who see the gestures that a wizard makes in this set.
func witnessesOf(g *Game, maker *being) ViewerSet {
	if g.now.phase == duel.StoppedTurn {
		return only(maker.id)
	}
	return viewersWhoSee(g, maker, (*being).isUnder)
}

// viewersWhoSee returns the viewers from whom neither Invisibility nor Blindness hides a wizard's gestures. isUnder
// says whether one of those spells works on a being. Spectators see the gestures only if every wizard does.
func viewersWhoSee(g *Game, maker *being, isUnder func(*being, duel.Spell, moment) bool) ViewerSet {
	if isUnder(maker, duel.Invisibility, g.now) {
		return only(maker.id)
	}
	witnesses := everyone
	for i := range g.roster.wizards {
		if b := &g.roster.beings[i]; b != maker && isUnder(b, duel.Blindness, g.now) {
			witnesses &^= only(b.id) | only(duel.Nobody)
		}
	}
	return witnesses
}

// hasEnemyAmong reports whether a living enemy of a wizard is among the witnesses of his gestures.
func hasEnemyAmong(g *Game, wizard duel.ID, witnesses ViewerSet) bool {
	if witnesses == everyone {
		return true
	}
	for id := range g.roster.wizardIDs {
		if witnesses.has(id) && g.roster.IsAlive(id) && !g.AreAllies(wizard, id) {
			return true
		}
	}
	return false
}

// revealGestures is step 3: the other viewers are told of each wizard's move, and its witnesses see the gestures.
func revealGestures(g *Game) {
	if g.log == nil {
		return
	}
	for b, w := range g.roster.actingWizards {
		emitSecret(g.log, w.move.event(b.id), allBut(b.id), w.move.witnesses)
	}
}

// event returns the event that shows the gestures of a wizard's move.
func (m *move) event(wizard duel.ID) duel.Gestured {
	return duel.Gestured{Wizard: wizard, Gestures: m.gestures, Forced: m.forced}
}
