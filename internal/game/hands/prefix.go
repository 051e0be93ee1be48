package hands

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Prefix is how far one hand has come: the longest beginning of a spell that its
// latest gestures make. That is all of its history that can still matter.
// The zero Prefix is that of a hand which has begun nothing.
type Prefix uint8

// PrefixCount is how many stages there are.
const PrefixCount = 75

// Prefixes is how far both hands have come. It says what a [History] with no fog says, and moves on by one look-up.
type Prefixes struct{ Left, Right Prefix }

// A stride is what one gesture does to a hand at some stage.
type stride struct {
	oneHanded, twoHanded spells.Set
	next                 Prefix
}

// strides is indexed by the stage, by whether the other hand does the same, and by the gesture.
var strides, depths = chart()

// Len returns how many gestures of a spell the hand has made.
func (s Prefix) Len() int { return int(depths[s]) }

func chart() (strides [PrefixCount][2][duel.Unseen]stride, depths [PrefixCount]uint8) {
	beginnings := [][]Step{nil}
	for length := 1; length < longest; length++ {
		for _, p := range slices.Concat(patternsOf[:]...) {
			if length < len(p.steps) && !slices.ContainsFunc(beginnings, func(b []Step) bool { return slices.Equal(b, p.steps[:length]) }) {
				beginnings = append(beginnings, p.steps[:length])
			}
		}
	}
	for stage, beginning := range beginnings {
		depths[stage] = uint8(len(beginning))
		var before History
		for _, step := range beginning {
			before = before.After(step.gestures())
		}
		for both := range 2 {
			for g := range duel.Unseen {
				after, s := before.After(Step{g, both == 1}.gestures()), &strides[stage][both][g]
				s.oneHanded, s.twoHanded = after.completedBy(duel.Left)
				for next, steps := range beginnings {
					if fits, _ := after.endsWith(duel.Left, steps); fits {
						s.next = Prefix(next)
					}
				}
			}
		}
	}
	return strides, depths
}

// gestures returns the step as the left hand makes it.
func (s Step) gestures() duel.Gestures {
	if s.Both {
		return duel.Gestures{Left: s.Gesture, Right: s.Gesture}
	}
	return duel.Gestures{Left: s.Gesture}
}

// After returns the stages one set of gestures later, and the spells that it completes. The gestures must not be fog.
func (s Prefixes) After(g duel.Gestures, spentLightning bool) (Prefixes, spells.Offer) {
	both := 0
	if g.Left == g.Right {
		both = 1
	}
	left, right := &strides[s.Left][both][g.Left], &strides[s.Right][both][g.Right]
	offer := spells.Offer{Left: left.oneHanded, Right: right.oneHanded, Both: left.twoHanded | right.twoHanded}
	if spentLightning {
		offer.Both &^= 1 << duel.QuickLightning
	}
	return Prefixes{left.next, right.next}, offer
}
