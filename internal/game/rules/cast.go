package rules

import (
	"cmp"
	"slices"

	"spellcast/duel"
)

// A cast is one spell or stab on its way to its subject. It is pending until a step
// settles it, by deciding and logging its outcome. Every cast is settled exactly once.
type cast struct {
	// caster and subject change places if a mirror returns the spell.
	caster, subject duel.ID
	// aimedHand is a hand of the wizard aimedWizard, if the spell is aimed at whatever that hand summons. The subject
	// is Nobody until monsters have appeared.
	aimedWizard duel.ID
	aimedHand   duel.Hand

	spell duel.Spell
	// hand is the hand or hands that cast the spell, or NoHand if it was released from the bank.
	hand duel.Hand
	// phase is that of the set of gestures in which the spell was cast.
	phase duel.Phase
	// witnesses are the viewers who saw those gestures, and so may know hand and phase.
	witnesses ViewerSet
	// redaction says what the other viewers may know.
	redaction Redaction
	// permanent says that Permanency took the spell.
	permanent bool
	// returned says that a mirror sent the spell back.
	returned bool
	settled  bool

	// element is the kind of elemental that Summon Elemental brings.
	element duel.Kind
	// boundHand is the subject's hand that a successful Charm Person or Paralysis is to bind.
	boundHand duel.Hand
}

// isFrom reports whether the wizard made the cast in the given phase of this turn. In a normal turn that
// tells the casts which he is aiming from those which are held from the haste turn.
func (c *cast) isFrom(wizard duel.ID, phase duel.Phase) bool {
	return c.caster == wizard && c.phase == phase
}

// maker returns the wizard who cast the spell, whether or not a mirror has returned it.
func (c *cast) maker() duel.ID {
	if c.returned {
		return c.subject
	}
	return c.caster
}

// An outcome is how a cast turned out. The zero outcome is a success with no damage or healing.
type outcome struct {
	failure         duel.Cause
	damage, healing int
}

// settle marks the cast as settled, and logs its outcome.
func (c *cast) settle(log *eventLog, result outcome) {
	c.settled = true
	if log != nil {
		emitRedacted(log, c.event(result), c.witnesses, c.redaction)
	}
}

// succeed settles the cast as one that worked, with no damage or healing.
func (c *cast) succeed(log *eventLog) { c.settle(log, outcome{}) }

// fail settles the cast as one that did nothing.
func (c *cast) fail(log *eventLog, cause duel.Cause) { c.settle(log, outcome{failure: cause}) }

// event returns the event that reports the cast. It names the original caster and subject of a returned spell.
func (c *cast) event(result outcome) duel.Cast {
	event := duel.Cast{
		Caster:    c.caster,
		Spell:     c.spell,
		Subject:   c.subject,
		Hand:      c.hand,
		Held:      c.phase == duel.HasteTurn,
		Released:  c.hand == duel.NoHand,
		Permanent: c.permanent,
		Returned:  c.returned,
		Failure:   result.failure,
		Damage:    result.damage,
		Healing:   result.healing,
	}
	if c.returned {
		event.Caster, event.Subject = event.Subject, event.Caster
	}
	return event
}

// A castList holds the casts of the current set of gestures, and those held from the haste turn before it.
type castList []cast

// pending yields the casts that are not yet settled.
func (list castList) pending(yield func(*cast) bool) {
	for i := range list {
		if c := &list[i]; !c.settled && !yield(c) {
			return
		}
	}
}

// hasPending reports whether a spell is among the pending casts.
func (list castList) hasPending(s duel.Spell) bool {
	for c := range list.pending {
		if c.spell == s {
			return true
		}
	}
	return false
}

// sort orders the casts by facts that every viewer will learn. If they stayed in the order in which
// they were chosen, their events would reveal which hand, or which set of gestures, made each.
func (list castList) sort() {
	slices.SortStableFunc(list, func(a, b cast) int {
		// This shortcut settles most comparisons, and a search makes millions.
		if first, second := a.publicCaster(), b.publicCaster(); first != second {
			return cmp.Compare(first, second)
		}
		return cmp.Or(
			cmp.Compare(a.spell, b.spell),
			cmp.Compare(a.subject, b.subject),
			cmp.Compare(a.tieBreak(), b.tieBreak()),
		)
	})
}

// publicCaster returns the caster if every viewer will learn who that is, and otherwise Nobody.
func (c *cast) publicCaster() duel.ID {
	if c.redaction == RedactCaster && c.witnesses != everyone {
		return duel.Nobody
	}
	return c.caster
}

// tieBreak orders casts that are otherwise alike: plain ones first, then permanent ones, then released ones.
func (c *cast) tieBreak() int {
	switch {
	case c.hand == duel.NoHand:
		return 2
	case c.permanent:
		return 1
	default:
		return 0
	}
}
