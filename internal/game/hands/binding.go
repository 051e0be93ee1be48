package hands

import "spellcast/duel"

// ConfusedGestures are those that Confusion rolls among.
var ConfusedGestures = [...]duel.Gesture{duel.Clap, duel.Digit, duel.Fingers, duel.Palm, duel.Snap, duel.Wave}

// A Binding is the hold that a mind spell has on one set of a wizard's
// gestures. The zero Binding leaves him free.
type Binding struct {
	Spell duel.Spell
	// Hand is the one that Confusion, Charm Person or Paralysis moves, or NoHand if that is not known.
	Hand duel.Hand
	// Gesture is what Confusion or Charm Person has it make, or Unseen if that is not known.
	Gesture duel.Gesture
	// Last is the gestures that he last really made.
	Last duel.Gestures
}

// Apply returns what the hands really do when the wizard picks those gestures,
// and which of them the spell moved.
func (b Binding) Apply(g duel.Gestures) (made duel.Gestures, forced duel.Hand) {
	switch b.Spell {
	case duel.Amnesia:
		g, forced = b.Last, duel.BothHands
	case duel.Confusion, duel.CharmPerson:
		g, forced = g.With(b.Hand, b.Gesture), b.Hand
	case duel.Paralysis:
		g, forced = g.With(b.Hand, stiffened(b.Last.Of(b.Hand))), b.Hand
	case duel.Fear:
		// Every idle hand is marked, lest the mark betray what he had picked.
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if BlockedByFear(g.Of(hand)) || g.Of(hand) == duel.Nothing {
				g, forced = g.With(hand, duel.Nothing), forced|hand
			}
		}
	default:
	}
	if g.Left == duel.Knife && g.Right == duel.Knife {
		g.Right = duel.Nothing
	}
	return g, forced
}

// allows reports whether the hands can come to make those gestures, for some
// pick and some value of whatever is not known.
func (b Binding) allows(made duel.Gestures) bool {
	holds := func(hand duel.Hand) bool {
		last, g := b.Last.Of(hand), made.Of(hand)
		switch b.Spell {
		case duel.Amnesia:
			return last == duel.Unseen || g == last
		case duel.Paralysis:
			return g == stiffened(last) || last == duel.Unseen && g == stiffened(g)
		case duel.Fear:
			return !BlockedByFear(g)
		case duel.Confusion:
			return g == b.Gesture || b.Gesture == duel.Unseen && g != duel.Nothing && g != duel.Knife
		case duel.CharmPerson:
			return g == b.Gesture || b.Gesture == duel.Unseen
		default:
			return true
		}
	}
	switch {
	case b.Spell == duel.Amnesia || b.Spell == duel.Fear:
		return holds(duel.Left) && holds(duel.Right)
	case b.Hand == duel.NoHand:
		return holds(duel.Left) || holds(duel.Right)
	default:
		return holds(b.Hand)
	}
}

// BlockedByFear reports whether Fear turns a gesture into nothing.
func BlockedByFear(g duel.Gesture) bool {
	return g == duel.Clap || g == duel.Digit || g == duel.Fingers || g == duel.Snap
}

func stiffened(g duel.Gesture) duel.Gesture {
	switch g {
	case duel.Clap:
		return duel.Fingers
	case duel.Snap:
		return duel.Digit
	case duel.Wave:
		return duel.Palm
	default:
		return g
	}
}

// Surrenders reports whether the gestures are both palms.
func Surrenders(g duel.Gestures) bool { return g.Left == duel.Palm && g.Right == duel.Palm }

// MightSurrender reports whether picking those gestures could end in both
// palms, whatever the unknown parts of the binding turn out to be.
func (b Binding) MightSurrender(g duel.Gestures) bool {
	if b.Gesture == duel.Unseen {
		b.Gesture = duel.Palm
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		guess := b
		if guess.Hand == duel.NoHand {
			guess.Hand = hand
		}
		if made, _ := guess.Apply(g); Surrenders(made) {
			return true
		}
	}
	return false
}
