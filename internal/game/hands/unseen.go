package hands

import (
	"iter"
	"slices"

	"spellcast/duel"
)

// This file says what a hand may have begun, when some of its gestures were not seen.

// UnseenGestures is a pair of gestures that the viewer missed.
var UnseenGestures = duel.Gestures{Left: duel.Unseen, Right: duel.Unseen}

// unseenBits has Unseen in the place of every gesture. Unseen is a single bit that no other gesture has.
const unseenBits = 0x11111111 * packedGestures(duel.Unseen)

// unseenMask returns a mask that covers the gestures that are Unseen.
func (p packedGestures) unseenMask() packedGestures {
	return (p & unseenBits) / packedGestures(duel.Unseen) * gestureMask
}

// HasUnseen reports whether any gesture of the history is Unseen.
func (h History) HasUnseen() bool { return (h.left|h.right)&unseenBits != 0 }

// prefixPatterns holds the pattern of each Prefix. They are in order of length, like the prefixes.
var prefixPatterns = func() (patterns [PrefixCount]pattern) {
	for prefix, steps := range listPrefixes() {
		patterns[prefix] = newPattern(duel.NoSpell, steps)
	}
	return patterns
}()

// Begins reports whether the prefix is the start of a spell.
func (p Prefix) Begins(spell duel.Spell) bool {
	steps := prefixPatterns[p].steps
	return slices.ContainsFunc(patternsBySpell[spell], func(whole pattern) bool {
		return len(steps) < len(whole.steps) && slices.Equal(steps, whole.steps[:len(steps)])
	})
}

// FittingPrefixes yields each prefix that a hand's latest gestures end with, if the unseen ones were the right ones.
// The longest comes first, and the empty prefix last. The second value says that the prefix needs an unseen gesture.
func (h History) FittingPrefixes(hand duel.Hand) iter.Seq2[Prefix, bool] {
	return func(yield func(Prefix, bool) bool) {
		own, other := h.split(hand)
		ownUnseen, otherUnseen := own.unseenMask(), other.unseenMask()
		for prefix := PrefixCount - 1; prefix >= 0; prefix-- {
			p := &prefixPatterns[prefix]
			// Each unseen gesture is replaced with the gesture that the pattern wants.
			fits := p.matches(own&^ownUnseen|p.gestures&ownUnseen, other&^otherUnseen|p.gestures&otherUnseen)
			if fits && !yield(Prefix(prefix), p.ownMask&ownUnseen != 0) {
				return
			}
		}
	}
}

// LongestPrefix returns the longest prefix that a hand may have. If it is not uncertain, the hand does have it.
func (h History) LongestPrefix(hand duel.Hand) (longest Prefix, uncertain bool) {
	for prefix, usesUnseen := range h.FittingPrefixes(hand) {
		return prefix, usesUnseen
	}
	return 0, false
}

// IsUncertain reports whether unseen gestures leave the prefix of either hand in doubt.
func (h History) IsUncertain() bool {
	if !h.HasUnseen() {
		return false
	}
	_, left := h.LongestPrefix(duel.Left)
	_, right := h.LongestPrefix(duel.Right)
	return left || right
}

// MostStepsMade returns how many of a spell's steps a hand may have made, short of finishing it.
func (h History) MostStepsMade(hand duel.Hand, spell duel.Spell) int {
	most := 0
	for _, p := range patternsBySpell[spell] {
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
