package hands

import "spellcast/duel"

// GestureRules holds the ways in which rule sets move a wizard's hands differently. The zero GestureRules is that of
// the classic rules.
type GestureRules struct {
	// ParaFC makes a paralysed F a C, and leaves a paralysed C as it is.
	ParaFC bool
	// AllowsTwoKnives lets both hands make the stab's gesture, though only the right hand then stabs.
	AllowsTwoKnives bool
	// ConfusesAnyGesture lets Confusion also roll a stab, or no gesture.
	ConfusesAnyGesture bool
	// AntiSpellErasesLast makes Amnesia and Paralysis repeat no gesture after an Anti-spell.
	AntiSpellErasesLast bool
}

// A roll of Confusion is an index into one of these lists, so their order must not change.
var (
	spellGestures = []duel.Gesture{duel.Clap, duel.Digit, duel.Fingers, duel.Palm, duel.Snap, duel.Wave}
	allGestures   = []duel.Gesture{
		duel.Nothing, duel.Fingers, duel.Palm, duel.Snap, duel.Wave, duel.Digit, duel.Clap, duel.Knife,
	}
)

// ConfusedGestures returns the gestures that Confusion can force on a hand. The caller must not change the result.
func (r GestureRules) ConfusedGestures() []duel.Gesture {
	if r.ConfusesAnyGesture {
		return allGestures
	}
	return spellGestures
}

// Paralysed returns the gesture that a paralysed hand makes, given the gesture that it made last.
func (r GestureRules) Paralysed(last duel.Gesture) duel.Gesture {
	switch {
	case last == duel.Snap:
		return duel.Digit
	case last == duel.Wave:
		return duel.Palm
	case last == duel.Fingers && r.ParaFC:
		return duel.Clap
	case last == duel.Clap && !r.ParaFC:
		return duel.Fingers
	default:
		return last
	}
}
