package hands

import (
	"slices"

	"spellcast/duel"
)

// A Binding is the control that a mind spell has over one set of a wizard's
// gestures. A Binding with no spell leaves the wizard free.
type Binding struct {
	Spell duel.Spell
	// Hand is the hand that Confusion, Charm Person or Paralysis moves, or NoHand if that is not known.
	Hand duel.Hand
	// Gesture is the gesture that Confusion or Charm Person forces on Hand, or Unseen if that is not known.
	Gesture duel.Gesture
	// Last is the gestures that the wizard last really made, which Amnesia and Paralysis repeat.
	Last  duel.Gestures
	Rules GestureRules
}

// Apply returns what the hands really do when the wizard picks the given gestures, and which
// hands the mind spell moved. It also applies the rule that a wizard has only one knife. Maladroitness makes both
// hands do what he picked for the right.
func (b Binding) Apply(picked duel.Gestures) (made duel.Gestures, forced duel.Hand) {
	made = picked
	switch b.Spell {
	case duel.Amnesia:
		made, forced = b.Last, duel.BothHands
	case duel.Confusion, duel.CharmPerson:
		made, forced = picked.With(b.Hand, b.Gesture), b.Hand
	case duel.Paralysis:
		made, forced = picked.With(b.Hand, b.Rules.Paralysed(b.Last.Of(b.Hand))), b.Hand
	case duel.Maladroitness:
		made, forced = picked.With(duel.Left, picked.Right), duel.BothHands
	case duel.Fear:
		made, forced = Frighten(picked)
	default:
	}
	if made == twoKnives && !b.Rules.AllowsTwoKnives {
		made.Right = duel.Nothing
	}
	return made, forced
}

// allows reports whether the hands can end up making the given gestures, for some
// pick by the wizard and some value of the binding's unknown parts.
func (b Binding) allows(made duel.Gestures) bool {
	switch {
	case b.Spell == duel.Maladroitness:
		return made.Left == made.Right
	case b.Spell == duel.Amnesia || b.Spell == duel.Fear:
		return b.boundHandAllows(duel.Left, made) && b.boundHandAllows(duel.Right, made)
	case b.Hand == duel.NoHand:
		return b.boundHandAllows(duel.Left, made) || b.boundHandAllows(duel.Right, made)
	default:
		return b.boundHandAllows(b.Hand, made)
	}
}

// boundHandAllows reports whether a hand can make its part of the gestures, supposing that the spell binds that hand.
func (b Binding) boundHandAllows(hand duel.Hand, made duel.Gestures) bool {
	last, g := b.Last.Of(hand), made.Of(hand)
	switch b.Spell {
	case duel.Amnesia:
		return couldBe(last, g)
	case duel.Paralysis:
		return g == b.Rules.Paralysed(last) || last == duel.Unseen && g == b.Rules.Paralysed(g)
	case duel.Fear:
		return !IsBlockedByFear(g)
	case duel.Confusion:
		return g == b.Gesture || b.Gesture == duel.Unseen && slices.Contains(b.Rules.ConfusedGestures(), g)
	case duel.CharmPerson:
		return couldBe(b.Gesture, g)
	default:
		return true
	}
}

// Frighten returns what the hands of a wizard under Fear really do, and which of them Fear moved. A hand that was idle
// anyway counts as forced too, so that others cannot tell what the wizard picked.
func Frighten(picked duel.Gestures) (made duel.Gestures, forced duel.Hand) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if g := picked.Of(hand); IsBlockedByFear(g) || g == duel.Nothing {
			forced |= hand
		}
	}
	return picked.With(forced, duel.Nothing), forced
}

// IsBlockedByFear reports whether Fear turns a gesture into nothing.
func IsBlockedByFear(g duel.Gesture) bool {
	return g == duel.Clap || g == duel.Digit || g == duel.Fingers || g == duel.Snap
}

// IsSurrender reports whether the gestures are both palms.
func IsSurrender(g duel.Gestures) bool { return g.Left == duel.Palm && g.Right == duel.Palm }

// MightSurrender reports whether picking the given gestures could end in both
// palms, for some value of the binding's unknown parts.
func (b Binding) MightSurrender(picked duel.Gestures) bool {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		worst := b
		if worst.Gesture == duel.Unseen {
			worst.Gesture = duel.Palm
		}
		if worst.Hand == duel.NoHand {
			worst.Hand = hand
		}
		if made, _ := worst.Apply(picked); IsSurrender(made) {
			return true
		}
	}
	return false
}

// WouldSurrender reports whether the picked gestures come out as two palms. If it is not known which hand Paralysis
// binds, it reports whether they do with either hand bound.
func (b Binding) WouldSurrender(picked duel.Gestures) bool {
	made, _ := b.Apply(picked)
	return IsSurrender(made) || b.Spell == duel.Paralysis && b.MightSurrender(picked)
}
