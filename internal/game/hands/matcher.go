package hands

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Matcher finds the spells that a history completes, in any table of spells. It never changes once it is made. For
// the classic table, [Prefixes] is quicker.
type Matcher struct {
	// byLastGesture holds the longest patterns first, and among those of one length the lowest spell first.
	byLastGesture [duel.Unseen + 1][]pattern
}

// NewMatcher returns a matcher for spells with the given sequences, which are written as in the spell table.
func NewMatcher(sequences map[duel.Spell][]string) *Matcher {
	m := &Matcher{}
	for spell, ofSpell := range sequences {
		for _, sequence := range ofSpell {
			p := compilePattern(spell, sequence)
			last := p.gestures.latest()
			m.byLastGesture[last] = append(m.byLastGesture[last], p)
		}
	}
	for _, patterns := range m.byLastGesture {
		slices.SortFunc(patterns, func(a, b pattern) int { return comparePatterns(&a, &b) })
	}
	return m
}

// comparePatterns puts the longer pattern first, or else that of the lower spell.
func comparePatterns(a, b *pattern) int {
	return cmp.Or(cmp.Compare(len(b.steps), len(a.steps)), cmp.Compare(a.spell, b.spell))
}

// A Match is the spells that one set of gestures completes.
type Match struct {
	spells.Offer
	// Longest holds each hand's longest one-handed spell, and LongestOfBoth is the longest two-handed spell. A tie goes
	// to the lower number.
	Longest       spells.Pair
	LongestOfBoth duel.Spell
}

// Match returns the spells that the latest gestures of a history complete.
func (m *Matcher) Match(h History) Match {
	var match Match
	var longestOfBoth *pattern
	for hand := duel.Left; hand <= duel.Right; hand++ {
		own, other := h.split(hand)
		candidates := m.byLastGesture[own.latest()]
		for i := range candidates {
			switch p := &candidates[i]; {
			case !p.matches(own, other):
			case !p.steps[len(p.steps)-1].Both:
				match.addOneHanded(hand, p.spell)
			default:
				match.Both |= spells.SetOf(p.spell)
				if longestOfBoth == nil || comparePatterns(p, longestOfBoth) < 0 {
					longestOfBoth = p
					match.LongestOfBoth = p.spell
				}
			}
		}
	}
	return match
}

// addOneHanded adds a spell that one hand has completed. The longest must be added first.
func (m *Match) addOneHanded(hand duel.Hand, spell duel.Spell) {
	if hand == duel.Left {
		m.Left |= spells.SetOf(spell)
	} else {
		m.Right |= spells.SetOf(spell)
	}
	if m.Longest.Of(hand) == duel.NoSpell {
		m.Longest = m.Longest.With(hand, spell)
	}
}
