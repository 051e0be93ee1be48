package hands

import (
	"unicode"

	"spellcast/duel"
)

// maxSpellLength is the most gestures that any spell takes.
const maxSpellLength = 8

// A Step is one gesture of a spell's sequence.
type Step struct {
	Gesture duel.Gesture
	// Both says that the other hand must make the gesture too.
	Both bool
}

// A pattern is one of a spell's sequences, in a form that can be compared with a History in one operation.
type pattern struct {
	spell duel.Spell
	steps []Step
	// gestures is the whole sequence.
	gestures packedGestures
	// ownMask and otherMask select the bits that must equal those of gestures, in the history of
	// the casting hand and of the other hand.
	ownMask, otherMask packedGestures
}

// compilePattern parses a sequence from the spell table. It panics if a letter is not a gesture.
func compilePattern(s duel.Spell, sequence string) pattern {
	var steps []Step
	for _, letter := range sequence {
		step := Step{Both: unicode.IsLower(letter)}
		if err := step.Gesture.UnmarshalText([]byte(string(letter))); err != nil {
			panic(err)
		}
		steps = append(steps, step)
	}
	return newPattern(s, steps)
}

// newPattern returns the pattern of some steps of a spell.
func newPattern(s duel.Spell, steps []Step) pattern {
	p := pattern{spell: s, steps: steps}
	for _, step := range steps {
		p.gestures = p.gestures.push(step.Gesture)
		p.ownMask = p.ownMask<<bitsPerGesture | gestureMask
		p.otherMask <<= bitsPerGesture
		if step.Both {
			p.otherMask |= gestureMask
		}
	}
	return p
}

// matches reports whether the latest gestures of the casting hand and the other hand complete the pattern.
func (p *pattern) matches(own, other packedGestures) bool {
	return (own^p.gestures)&p.ownMask == 0 && (other^p.gestures)&p.otherMask == 0
}

// endsWithBothHands reports whether the pattern's last gesture takes both hands.
func (p *pattern) endsWithBothHands() bool { return p.steps[len(p.steps)-1].Both }
