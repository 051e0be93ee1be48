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
	g.variant.promptGestures(g, everyone)
}

// promptGestures opens the questions of step 1 for the given wizards, and discards any earlier answers
// to them. It leaves alone the questions that are still open.
func promptGestures(g *Game, wizards ViewerSet) {
	promptOwnGestures(g, wizards)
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

// promptOwnGestures is the part of promptGestures that asks the wizards what their own hands do.
func promptOwnGestures(g *Game, wizards ViewerSet) {
	for b, w := range g.roster.actingWizards {
		p := Prompt{Wizard: b.id, topic: topicGestures}
		if wizards.has(p.Wizard) && !g.prompts.has(p) {
			w.move = move{}
			g.prompts.add(p)
		}
	}
}

// makeGestures finishes step 1: mind spells rewrite the gestures that were picked, and
// each wizard alone is shown what his own hands really did.
func makeGestures(g *Game) {
	for b, w := range g.roster.actingWizards {
		makeBoundGestures(g, b, w, resolveBinding(g, b, w), w.spentLightning)
	}
}

// makeBoundGestures applies a binding to the gestures that a wizard has picked, and notes the spells that they
// complete, less Quick Lightning if that is not to be offered.
func makeBoundGestures(g *Game, b *being, w *wizard, binding hands.Binding, withholdsLightning bool) {
	m := &w.move
	m.gestures, m.forced = binding.Apply(m.gestures)
	m.witnesses = g.variant.witnessesOf(g, b)
	w.last = m.gestures
	w.isBroken = false
	if hasEnemyAmong(g, b.id, m.witnesses) {
		w.seen = w.seen.After(m.gestures)
	} else {
		w.seen = w.seen.After(hands.UnseenGestures)
	}
	w.prefixes, m.choice.Offer = g.rules.Matcher().After(w.prefixes, m.gestures, withholdsLightning)
	if hands.IsSurrender(m.gestures) {
		w.surrendering = true
	}
	emitSecret(g.log, m.event(b.id), only(b.id), everyone)
}

// bindingOf returns the control that a mind spell has over a being in this set, and the charmer who has yet to pick its
// gesture, if there is one.
func bindingOf(g *Game, b *being) (binding hands.Binding, charmer duel.ID) {
	m := b.activeMindSpell(g.now)
	if m == nil {
		return hands.Binding{}, duel.Nobody
	}
	binding = hands.Binding{Spell: m.spell, Hand: m.hand, Gesture: duel.Unseen}
	if m.fixed {
		binding.Gesture = m.gesture
	} else if m.spell == duel.CharmPerson {
		charmer = m.caster
	}
	return binding, charmer
}

// resolveBinding decides what a mind spell does to a wizard's gestures in this set. It rolls
// for Confusion, notes a paralysed hand, and fixes a permanent spell so that it repeats itself.
func resolveBinding(g *Game, b *being, w *wizard) hands.Binding {
	m := b.activeMindSpell(g.now)
	if m == nil {
		return hands.Binding{}
	}
	if m.isUnfixed(duel.Confusion) {
		m.hand, m.gesture = g.roller.confusedGesture(b.id, g.rules.ConfusedGestures())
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
	return viewersWhoSee(g, maker)
}

// viewersWhoSee returns the viewers from whom neither Invisibility nor Blindness hides a wizard's gestures.
// Spectators see the gestures only if every wizard does.
func viewersWhoSee(g *Game, maker *being) ViewerSet {
	if maker.isSightAffected(duel.Invisibility, g.now) {
		return only(maker.id)
	}
	witnesses := everyone
	for i := range g.roster.wizards {
		if b := &g.roster.beings[i]; b != maker && b.isSightAffected(duel.Blindness, g.now) {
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
		m := &w.move
		g.log.add(Entry{Event: m.event(b.id), Told: allBut(b.id), Trusted: m.witnesses, Redaction: m.redaction})
	}
}

// event returns the event that shows the gestures of a wizard's move.
func (m *move) event(wizard duel.ID) duel.Gestured {
	return duel.Gestured{Wizard: wizard, Gestures: m.gestures, Forced: m.forced}
}
