package spells

import "spellcast/duel"

// BindsHand reports whether a spell takes control of one of a wizard's hands.
func BindsHand(s duel.Spell) bool { return s == duel.Paralysis || s == duel.CharmPerson }

// MindSpellsBindIn reports whether mind spells control their subjects in a phase. In a stopped turn they do not.
func MindSpellsBindIn(phase duel.Phase) bool { return phase != duel.StoppedTurn }

// A MindSubject is what the classic rules of mind spells need to know about the being that they land on.
type MindSubject struct {
	Kind duel.Kind
	// Paralysed says that a wizard has a paralysed hand in this turn.
	Paralysed bool
}

// IsImmuneTo reports whether a mind spell does nothing to this kind of being.
func (m MindSubject) IsImmuneTo(s duel.Spell) bool { return Classic.IsImmune(m.Kind, s) }

// NeedsHandNamed reports whether the caster of a spell must name which of the subject's hands it binds.
// Paralysis of a wizard who is already paralysed holds the same hand again, so its caster is not asked.
func (m MindSubject) NeedsHandNamed(s duel.Spell) bool {
	holdsSameHand := s == duel.Paralysis && m.Paralysed
	return m.Kind == duel.Wizard && BindsHand(s) && !holdsSameHand
}

// Clash reports whether two spells that land on the subject together cancel each other. Different
// mind spells always do. Two of the same mind spell count as one, unless their casters could disagree
// about a hand or a master. Clash takes no account of immunity.
func (m MindSubject) Clash(a, b duel.Spell) bool {
	if !IsMind(a) || !IsMind(b) {
		return false
	}
	return a != b || a == duel.CharmPerson || a == duel.CharmMonster || m.NeedsHandNamed(a)
}

// BindingOrderFor returns the order about the bound hand of a subject, and reports whether the orders, which may be
// nil, hold one. If they do not, it returns the usual order, which names the left hand.
func BindingOrderFor(orders *duel.Orders, subject duel.ID) (order duel.BindingOrder, isGiven bool) {
	if orders != nil {
		for _, given := range orders.Bindings {
			if given.Subject == subject {
				return given, true
			}
		}
	}
	return duel.BindingOrder{Subject: subject, Hand: duel.Left}, false
}
