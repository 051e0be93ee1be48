package hands

import (
	"slices"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// longest is the most gestures that any spell takes.
const longest = 8

// A History is as much of a wizard's gestures as can still count towards a
// spell. The zero History is that of a wizard who has made none.
type History struct {
	// Each hand has four bits for each gesture, the latest lowest.
	left, right uint32
}

// HistoryOf returns a wizard's history as the viewer knows it.
func HistoryOf(moves []duel.Move) History {
	var h History
	for _, move := range RecentMoves(moves) {
		h = h.After(move.Gestures)
	}
	return h
}

// RecentMoves returns those of a wizard's moves that can still count towards a spell.
func RecentMoves(moves []duel.Move) []duel.Move {
	moves = moves[max(0, len(moves)-longest):]
	for i, move := range slices.Backward(moves) {
		if move.Broken {
			return moves[i+1:]
		}
	}
	return moves
}

// After returns the history with one more set of gestures.
func (h History) After(g duel.Gestures) History {
	return History{h.left<<4 | uint32(g.Left), h.right<<4 | uint32(g.Right)}
}

func (h History) from(hand duel.Hand) (own, other uint32) {
	if hand == duel.Right {
		return h.right, h.left
	}
	return h.left, h.right
}

// A Step is one gesture of a spell's sequence.
type Step struct {
	Gesture duel.Gesture
	// Both says that the other hand must make it too.
	Both bool
}

// A pattern is one sequence, packed as a History is.
type pattern struct {
	spell duel.Spell
	steps []Step
	// own and other pick out the bits of each hand that must equal those of gestures.
	gestures, own, other uint32
}

var patternsOf, patternsEndingIn = compile()

func compile() (bySpell [duel.Stab + 1][]pattern, byLast [duel.Unseen + 1][]pattern) {
	for s := duel.Shield; s <= duel.Stab; s++ {
		for _, sequence := range spells.Sequences(s) {
			p := pattern{spell: s}
			for _, letter := range sequence {
				step := Step{Both: unicode.IsLower(letter)}
				if err := step.Gesture.UnmarshalText([]byte(string(letter))); err != nil {
					panic(err) // a slip in the table
				}
				p.steps = append(p.steps, step)
				p.gestures, p.own, p.other = p.gestures<<4|uint32(step.Gesture), p.own<<4|0xf, p.other<<4
				if step.Both {
					p.other |= 0xf
				}
			}
			bySpell[s] = append(bySpell[s], p)
			byLast[p.gestures&0xf] = append(byLast[p.gestures&0xf], p)
		}
	}
	return bySpell, byLast
}

// Sequences returns the sequences that make a spell.
func Sequences(s duel.Spell) [][]Step {
	var ways [][]Step
	for _, p := range patternsOf[s] {
		ways = append(ways, p.steps)
	}
	return ways
}

// Completed returns the spells that the latest gestures complete. Fog completes nothing.
func (h History) Completed(spentLightning bool) spells.Offer {
	var offer spells.Offer
	offer.Left, offer.Both = h.completedBy(duel.Left)
	right, both := h.completedBy(duel.Right)
	offer.Right, offer.Both = right, offer.Both|both
	if spentLightning {
		offer.Both &^= spells.SetOf(duel.QuickLightning)
	}
	return offer
}

func (h History) completedBy(hand duel.Hand) (one, both spells.Set) {
	own, other := h.from(hand)
	candidates := patternsEndingIn[own&0xf]
	for i := range candidates {
		switch p := &candidates[i]; {
		case (own^p.gestures)&p.own != 0 || (other^p.gestures)&p.other != 0:
		case p.other&0xf != 0:
			both |= spells.SetOf(p.spell)
		default:
			one |= spells.SetOf(p.spell)
		}
	}
	return one, both
}
