package hands

import (
	"iter"

	"spellcast/duel"
)

// This file says what a hand may have begun, when some of its gestures were not seen.

// UnseenGestures is a pair of gestures that the viewer missed.
var UnseenGestures = duel.Gestures{Left: duel.Unseen, Right: duel.Unseen}

// IsUnseen reports whether the viewer missed either of a pair of gestures.
func IsUnseen(pair duel.Gestures) bool { return pair.Left == duel.Unseen || pair.Right == duel.Unseen }

// VisibleGestures returns a pair of gestures that was seen, and two empty gestures for a pair that was not.
func VisibleGestures(pair duel.Gestures) duel.Gestures {
	if IsUnseen(pair) {
		return duel.Gestures{}
	}
	return pair
}

// unseenBits has Unseen in the place of every gesture. Unseen is a single bit that no other gesture has.
const unseenBits = 0x11111111 * packedGestures(duel.Unseen)

// unseenMask returns a mask that covers the gestures that are Unseen.
func (p packedGestures) unseenMask() packedGestures {
	return (p & unseenBits) / packedGestures(duel.Unseen) * gestureMask
}

// HasUnseen reports whether any gesture of the history is Unseen.
func (h History) HasUnseen() bool { return (h.left|h.right)&unseenBits != 0 }

// FittingPrefixes yields each prefix that a hand's latest gestures end with, if the unseen ones were the right ones.
// The longest comes first, and the empty prefix last. The second value says that the prefix needs an unseen gesture.
func (m *Matcher) FittingPrefixes(h History, hand duel.Hand) iter.Seq2[Prefix, bool] {
	return func(yield func(Prefix, bool) bool) {
		own, other := h.split(hand)
		ownUnseen, otherUnseen := own.unseenMask(), other.unseenMask()
		for _, prefix := range m.prefixes {
			p := &prefixPatterns[prefix]
			// Each unseen gesture is replaced with the gesture that the pattern wants.
			fits := p.matches(own&^ownUnseen|p.gestures&ownUnseen, other&^otherUnseen|p.gestures&otherUnseen)
			if fits && !yield(prefix, p.ownMask&ownUnseen != 0) {
				return
			}
		}
	}
}

// LongestPrefix returns the longest prefix that a hand may have. If it is not uncertain, the hand does have it.
func (m *Matcher) LongestPrefix(h History, hand duel.Hand) (longest Prefix, uncertain bool) {
	for prefix, usesUnseen := range m.FittingPrefixes(h, hand) {
		return prefix, usesUnseen
	}
	return 0, false
}

// IsUncertain reports whether unseen gestures leave the prefix of either hand in doubt.
func (m *Matcher) IsUncertain(h History) bool {
	if !h.HasUnseen() {
		return false
	}
	_, left := m.LongestPrefix(h, duel.Left)
	_, right := m.LongestPrefix(h, duel.Right)
	return left || right
}

// MostStepsMade returns how many of a spell's steps a hand may have made, short of finishing it.
func (m *Matcher) MostStepsMade(h History, hand duel.Hand, spell duel.Spell) int {
	most := 0
	for _, p := range m.bySpell[spell] {
		for made := len(p.steps) - 1; made > most; made-- {
			if matches, _ := h.endsWith(hand, p.steps[:made]); matches {
				most = made
			}
		}
	}
	return most
}

// WithPrefix returns the history in which a hand's latest gestures are those of a prefix. The other hand's gestures
// change only where the prefix needs both hands.
func (h History) WithPrefix(hand duel.Hand, prefix Prefix) History {
	p := &prefixPatterns[prefix]
	own, other := h.split(hand)
	own = own&^p.ownMask | p.gestures
	other = other&^p.otherMask | p.gestures&p.otherMask
	if hand == duel.Right {
		return History{left: other, right: own}
	}
	return History{left: own, right: other}
}
