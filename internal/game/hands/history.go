package hands

import (
	"slices"

	"spellcast/duel"
)

// packedGestures holds one hand's latest maxSpellLength gestures, with the latest in the lowest bits.
type packedGestures uint32

const (
	bitsPerGesture = 4
	gestureMask    = 1<<bitsPerGesture - 1
)

// push returns the gestures with g as the latest. The oldest gesture is dropped.
func (p packedGestures) push(g duel.Gesture) packedGestures {
	return p<<bitsPerGesture | packedGestures(g)
}

// pop returns the gestures without the latest.
func (p packedGestures) pop() packedGestures { return p >> bitsPerGesture }

func (p packedGestures) latest() duel.Gesture { return duel.Gesture(p & gestureMask) }

// A History is as many of a wizard's latest gestures as can still count towards a
// spell. The zero History is that of a wizard who has made none.
type History struct {
	left, right packedGestures
}

// HistoryOf returns the history that a wizard's moves leave.
func HistoryOf(moves []duel.Move) History {
	var h History
	for _, move := range RecentMoves(moves) {
		h = h.After(move.Gestures)
	}
	return h
}

// RecentMoves returns those of a wizard's moves that can still count towards a spell.
func RecentMoves(moves []duel.Move) []duel.Move {
	moves = moves[max(0, len(moves)-maxSpellLength):]
	for i, move := range slices.Backward(moves) {
		if move.Broken {
			return moves[i+1:]
		}
	}
	return moves
}

// After returns the history with one more set of gestures.
func (h History) After(g duel.Gestures) History {
	return History{left: h.left.push(g.Left), right: h.right.push(g.Right)}
}

// At returns the gestures of one set. The latest was made 0 sets ago.
func (h History) At(setsAgo int) duel.Gestures {
	shift := setsAgo * bitsPerGesture
	return duel.Gestures{Left: (h.left >> shift).latest(), Right: (h.right >> shift).latest()}
}

// Sets yields the gestures of every set that the history has room for, oldest first.
func (h History) Sets(yield func(duel.Gestures) bool) {
	for setsAgo := maxSpellLength - 1; setsAgo >= 0; setsAgo-- {
		if !yield(h.At(setsAgo)) {
			return
		}
	}
}

// split returns the gestures of one hand, and those of the other hand.
func (h History) split(hand duel.Hand) (own, other packedGestures) {
	if hand == duel.Right {
		return h.right, h.left
	}
	return h.left, h.right
}

// endsWith reports whether a hand's latest gestures match the steps. An unseen gesture matches
// any step, and usesUnseen reports whether the match depends on that.
func (h History) endsWith(hand duel.Hand, steps []Step) (matches, usesUnseen bool) {
	own, other := h.split(hand)
	for _, step := range slices.Backward(steps) {
		if !couldBe(own.latest(), step.Gesture) || step.Both && !couldBe(other.latest(), step.Gesture) {
			return false, false
		}
		if own.latest() == duel.Unseen || step.Both && other.latest() == duel.Unseen {
			usesUnseen = true
		}
		own, other = own.pop(), other.pop()
	}
	return true, usesUnseen
}

// couldBe reports whether a gesture, as the viewer saw it, could have been the wanted gesture.
func couldBe(seen, wanted duel.Gesture) bool { return seen == wanted || seen == duel.Unseen }
