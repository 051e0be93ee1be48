package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// carryOver begins a set of gestures by settling and announcing what holds over from earlier sets: the hand that a
// paralyser goes on holding, and the shields that last through a haste turn.
func carryOver(g *Game) {
	for i := range g.roster.wizards {
		// A paralyser who does not gesture in this set chooses a hand afresh the next time.
		if w := &g.roster.wizards[i]; !g.roster.isActingWizard(w.paralyser) {
			w.paralyser = duel.Nobody
		}
	}
	if g.log == nil {
		return
	}
	for b := range g.roster.living {
		event := duel.CarriedOver{Being: b.id, Shield: g.Being(b.id).LastingShield()}
		if binding, _ := warlocksBindingOf(g, b); b.acts && binding.Spell == duel.Paralysis {
			event.HeldHand = binding.Hand
		}
		if event != (duel.CarriedOver{Being: b.id}) {
			emit(g.log, event)
		}
	}
}

// makeOrderedGestures lets mind spells rewrite the gestures that were ordered.
func makeOrderedGestures(g *Game) {
	for b, w := range g.roster.actingWizards {
		binding := resolveOrderedBinding(g, b, w)
		makeBoundGestures(g, b, w, binding, false)
		if binding.Hand != duel.NoHand { // Everyone is told which hand was bound.
			w.move.redaction = RedactOnlyGestures
		}
	}
}

// bindingMindSpell returns the mind spell that binds a being in this set of gestures, or nil. In a haste turn that is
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

// warlocksBindingOf returns the control that a mind spell has over a being in this set, as far as it is settled before
// the orders are given. If the spell's caster names a wizard's hand with his orders, it returns that caster too.
func warlocksBindingOf(g *Game, b *being) (binding hands.Binding, controller duel.ID) {
	m := b.bindingMindSpell(g.now)
	if m == nil {
		return hands.Binding{}, duel.Nobody
	}
	binding = hands.Binding{Spell: m.spell, Gesture: duel.Unseen}
	if b.kind != duel.Wizard || !spells.BindsHand(m.spell) {
		return binding, duel.Nobody
	}
	if !g.roster.isActingWizard(m.caster) {
		return hands.Binding{}, duel.Nobody
	}
	if w := g.roster.wizard(b.id); m.spell == duel.Paralysis && w.paralyser == m.caster {
		binding.Hand = w.paralysedHand
		return binding, duel.Nobody
	}
	return binding, m.caster
}

// resolveOrderedBinding decides what a mind spell does to a wizard's gestures in this set. It follows the caster's
// order, rolls for Confusion, and notes a paralysed hand.
func resolveOrderedBinding(g *Game, b *being, w *wizard) hands.Binding {
	binding, controller := g.Being(b.id).Binding()
	if controller != duel.Nobody {
		order, _ := spells.BindingOrderFor(g.orders[controller-1].Orders, b.id)
		binding.Hand, binding.Gesture = order.Hand, order.Gesture
		g.orders[b.id-1].use.BoundHand = true
		g.orders[b.id-1].use.CharmedGesture = binding.Spell == duel.CharmPerson
	}
	switch m := b.bindingMindSpell(g.now); {
	case binding.Spell == duel.Paralysis:
		w.paralysedHand = binding.Hand
		w.paralyser = m.caster
		return binding
	case binding.Spell != duel.Confusion:
	case m.fixed: // A search has picked the roll, for this set alone.
		binding.Hand, binding.Gesture = m.hand, m.gesture
		m.hand, m.gesture, m.fixed = duel.NoHand, duel.Nothing, false
	default:
		binding.Hand, binding.Gesture = g.roller.confusedGesture(b.id, g.rules.ConfusedGestures())
	}
	if g.now.phase != duel.StoppedTurn {
		w.paralyser = duel.Nobody
	}
	return binding
}

// warlocksWitnessesOf returns the viewers who see the gestures that a wizard makes in this set. In a stopped turn, the
// wizards who act see each other.
func warlocksWitnessesOf(g *Game, maker *being) ViewerSet {
	if g.now.phase == duel.StoppedTurn {
		return g.gesturers
	}
	return viewersWhoSee(g, maker)
}
