package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A mindSpell is a mind spell that has taken hold of a being. The zero mindSpell is none.
type mindSpell struct {
	spell     duel.Spell
	permanent bool
	// hand is the wizard's hand that Confusion, Charm Person or Paralysis moves.
	hand duel.Hand
	// gesture is what Confusion or Charm Person makes that hand do.
	gesture duel.Gesture
	// fixed says that hand, gesture and victim are not to be rolled or asked for again.
	// A permanent spell is fixed once it has first worked.
	fixed bool
	// victim is whom Confusion makes a monster attack.
	victim duel.ID
	caster duel.ID
	// from is the turn in which the spell binds, or the first such turn if it is permanent.
	from int
	// landedIn is the turn in which the spell took hold.
	landedIn int
}

// A mindSlot is an index into being.mindSpells. A being has at most one mind spell in each slot.
type mindSlot int

const (
	thisTurnSlot  mindSlot = iota // binds in the current turn only, and overrides a permanent spell
	nextTurnSlot                  // binds in the next turn only
	permanentSlot                 // binds in every turn from mindSpell.from onwards
	mindSlotCount
)

// effect returns the spell in the form that events use. It leaves out the hand, which is a secret.
func (m *mindSpell) effect() duel.Effect {
	if m.permanent {
		return duel.Effect{Spell: m.spell, From: m.from, Permanent: true}
	}
	return duel.Effect{Spell: m.spell, From: m.from, Until: m.from}
}

// isUnfixed reports whether m is the given spell, and has yet to have its roll or its gesture fixed. m may be nil.
func (m *mindSpell) isUnfixed(s duel.Spell) bool { return m != nil && m.spell == s && !m.fixed }

// hasMindSpell reports whether any mind spell lies on the being.
func (b *being) hasMindSpell() bool {
	return b.mindSpells[thisTurnSlot].spell|b.mindSpells[nextTurnSlot].spell|b.mindSpells[permanentSlot].spell != 0
}

// activeMindSpell returns the mind spell that binds the being in the current set under the classic rules, or nil.
func (b *being) activeMindSpell(now moment) *mindSpell {
	switch {
	case !spells.MindSpellsBindIn(now.phase):
		return nil
	case b.mindSpells[thisTurnSlot].spell != duel.NoSpell:
		return &b.mindSpells[thisTurnSlot]
	case b.mindSpells[permanentSlot].spell != duel.NoSpell && b.mindSpells[permanentSlot].from <= now.turn:
		return &b.mindSpells[permanentSlot]
	default:
		return nil
	}
}

// endMindSpell ends the mind spell in a slot, if there is one.
func (b *being) endMindSpell(log *eventLog, slot mindSlot, cause duel.Cause) {
	if m := &b.mindSpells[slot]; m.spell != duel.NoSpell {
		emit(log, duel.Disenchanted{Subject: b.id, Effect: m.effect(), Cause: cause})
		*m = mindSpell{}
	}
}

// advanceMindSpells ends this turn's mind spell, and moves the next turn's into its place.
func (b *being) advanceMindSpells(log *eventLog) {
	b.endMindSpell(log, thisTurnSlot, duel.CauseExpired)
	if next := &b.mindSpells[nextTurnSlot]; next.spell != duel.NoSpell {
		b.mindSpells[thisTurnSlot] = *next
		*next = mindSpell{}
	}
}
