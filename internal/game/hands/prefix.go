package hands

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Prefix is the state of one hand in a finite automaton that recognises spells, as in Aho-Corasick string matching.
// It stands for the longest run of the hand's latest gestures that is also the start of some spell: after W D F, that
// run is D F. Earlier gestures can no longer be part of any spell. The zero Prefix stands for the empty run.
type Prefix uint8

// PrefixCount is the number of different prefixes. It follows from the spell table, but is a constant so that it
// can size arrays. If it is too small, the package panics as it starts. If it is too large, a test fails.
const PrefixCount = 75

// Len returns how many gestures the prefix has.
func (p Prefix) Len() int { return int(prefixLengths[p]) }

// Prefixes holds the prefix of each hand. It completes the same spells as a [History] with no
// unseen gestures, but needs only one table look-up for each hand.
type Prefixes struct{ Left, Right Prefix }

// After returns the prefixes one set of gestures later, and the spells that the set completes.
// Neither gesture may be Unseen.
func (p Prefixes) After(g duel.Gestures, spentLightning bool) (Prefixes, spells.Offer) {
	sameness := handsDiffer
	if g.Left == g.Right {
		sameness = handsAgree
	}
	left := &transitions[p.Left][sameness][g.Left]
	right := &transitions[p.Right][sameness][g.Right]
	offer := newOffer(left.oneHanded, right.oneHanded, left.twoHanded|right.twoHanded, spentLightning)
	return Prefixes{Left: left.next, Right: right.next}, offer
}

// A transition is what one gesture does to a hand with a given prefix.
type transition struct {
	// oneHanded and twoHanded are the spells that the gesture completes.
	oneHanded, twoHanded spells.Set
	next                 Prefix
}

// A transitionTable is indexed by a hand's prefix, then by handsDiffer or handsAgree, then by the hand's gesture.
type transitionTable [PrefixCount][2][duel.Unseen]transition

const (
	handsDiffer = 0 // the other hand makes a different gesture
	handsAgree  = 1 // the other hand makes the same gesture
)

var transitions, prefixLengths = buildAutomaton()

// buildAutomaton works out every transition by trying each gesture on a History that holds the prefix.
func buildAutomaton() (table transitionTable, lengths [PrefixCount]uint8) {
	prefixes := listPrefixes()
	for prefix, steps := range prefixes {
		lengths[prefix] = uint8(len(steps))
		var history History
		for _, step := range steps {
			history = history.After(step.byLeftHand())
		}
		for g := range duel.Unseen {
			alone, together := Step{Gesture: g}, Step{Gesture: g, Both: true}
			table[prefix][handsDiffer][g] = transitionTo(history.After(alone.byLeftHand()), prefixes)
			table[prefix][handsAgree][g] = transitionTo(history.After(together.byLeftHand()), prefixes)
		}
	}
	return table, lengths
}

// listPrefixes returns the steps of every Prefix, shortest first. A whole spell is not its own prefix.
func listPrefixes() [][]Step {
	patterns := slices.Concat(patternsBySpell[:]...)
	prefixes := [][]Step{nil}
	for length := 1; length < maxSpellLength; length++ {
		for _, p := range patterns {
			if length >= len(p.steps) {
				continue
			}
			steps := p.steps[:length]
			if !slices.ContainsFunc(prefixes, func(listed []Step) bool { return slices.Equal(listed, steps) }) {
				prefixes = append(prefixes, steps)
			}
		}
	}
	return prefixes
}

// transitionTo returns the spells that the left hand has just completed in a history, and the hand's new prefix.
func transitionTo(history History, prefixes [][]Step) transition {
	var t transition
	t.oneHanded, t.twoHanded = history.completedBy(duel.Left)
	for prefix, steps := range prefixes {
		if matches, _ := history.endsWith(duel.Left, steps); matches {
			t.next = Prefix(prefix) // The last match is the longest.
		}
	}
	return t
}

// byLeftHand returns the gestures with which the left hand makes the step. The right hand is idle unless it is needed.
func (s Step) byLeftHand() duel.Gestures {
	if s.Both {
		return duel.Gestures{Left: s.Gesture, Right: s.Gesture}
	}
	return duel.Gestures{Left: s.Gesture}
}
