package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// makeOrderedGestures lets mind spells rewrite the gestures that were ordered.
func makeOrderedGestures(g *Game) {
	freeParalysedHands(g)
	for b, w := range g.roster.actingWizards {
		m := &w.move
		m.gestures, m.forced = bindGestures(g, b, w)
		m.witnesses = warlocksWitnessesOf(g, b)
		w.last = m.gestures
		w.history = w.history.After(m.gestures)
		if hands.IsSurrender(m.gestures) {
			w.surrendering = true
		}
		emitSecret(g.log, m.event(b.id), only(b.id), everyone)
	}
}

// freeParalysedHands lets a paralyser who does not gesture in this set choose a hand afresh the next time.
func freeParalysedHands(g *Game) {
	for i := range g.roster.wizards {
		if w := &g.roster.wizards[i]; !g.MakesGestures(w.paralyser) {
			w.paralyser = duel.Nobody
		}
	}
}

// bindingMindSpell returns the mind spell that binds a wizard in this set of gestures, or nil. In a haste turn that is
// the spell which is waiting for the next normal turn, and in a stopped turn there is none.
func (b *being) bindingMindSpell(now moment) *mindSpell {
	slot := thisTurnSlot
	if now.phase == duel.HasteTurn {
		slot = nextTurnSlot
	}
	switch {
	case now.suspendsEffects:
		return nil
	case b.mindSpells[permanentSlot].spell != duel.NoSpell:
		return &b.mindSpells[permanentSlot]
	case b.mindSpells[slot].spell != duel.NoSpell:
		return &b.mindSpells[slot]
	default:
		return nil
	}
}

// bindGestures returns what a wizard's hands really do, and which of them a mind spell moves.
func bindGestures(g *Game, b *being, w *wizard) (made duel.Gestures, forced duel.Hand) {
	picked, m := w.move.gestures, b.bindingMindSpell(g.now)
	last := w.history.At(0) // After an Anti-spell, the last gestures count as nothing.
	heldBy := w.paralyser
	if g.now.phase != duel.StoppedTurn {
		w.paralyser = duel.Nobody
	}
	if m == nil || spells.BindsHand(m.spell) && !g.MakesGestures(m.caster) {
		return picked, duel.NoHand
	}
	switch m.spell {
	case duel.Amnesia:
		return last, duel.BothHands
	case spells.Maladroitness:
		return duel.Gestures{Left: picked.Right, Right: picked.Right}, duel.BothHands
	case duel.Confusion:
		hand, gesture := g.roller.confusedGesture(b.id, g.rules.confusedGestures)
		return picked.With(hand, gesture), hand
	case duel.CharmPerson:
		order := bindingOrderOf(g, m.caster, b.id)
		g.orders[b.id-1].use.CharmedGesture = true
		return picked.With(order.Hand, order.Gesture), order.Hand
	case duel.Paralysis:
		if heldBy != m.caster {
			w.paralysedHand = bindingOrderOf(g, m.caster, b.id).Hand
		}
		w.paralyser = m.caster
		return picked.With(w.paralysedHand, g.rules.paralysed[last.Of(w.paralysedHand)]), w.paralysedHand
	default:
		return hands.Frighten(picked)
	}
}

// bindingOrderOf returns a caster's order about the wizard whom he has paralysed or charmed, or the usual order.
func bindingOrderOf(g *Game, caster, subject duel.ID) BindingOrder {
	g.orders[subject-1].use.BoundHand = true
	var found BindingOrder
	for _, order := range g.orders[caster-1].Bindings {
		if order.Subject == subject {
			found = order
		}
	}
	if found.Hand == duel.NoHand {
		found.Hand = duel.Left
	}
	return found
}

// warlocksWitnessesOf returns the viewers who see the gestures that a wizard makes in this set. In a stopped turn, the
// wizards who act see each other.
func warlocksWitnessesOf(g *Game, maker *being) ViewerSet {
	if g.now.phase == duel.StoppedTurn {
		return g.gesturers
	}
	return viewersWhoSee(g, maker, (*being).isSightAffected)
}
