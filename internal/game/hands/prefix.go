package hands

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Prefix is the state of one hand in a finite automaton that recognises spells, as in Aho-Corasick string matching.
// It stands for the longest run of the hand's latest gestures that is also the start of some spell: after W D F, that
// run is D F. Earlier gestures can no longer be part of any spell. The zero Prefix stands for the empty run.
// Every rule set numbers its prefixes alike, though each uses only some of them.
type Prefix uint8

// PrefixCount is the number of different prefixes in all rule sets. It follows from the spell tables, but is a constant
// so that it can size arrays. If it is wrong, the package panics as it starts.
const PrefixCount = 85

// prefixPatterns holds the pattern of each Prefix. They are in order of length.
var prefixPatterns = [PrefixCount]pattern(listPrefixes())

// listPrefixes returns the pattern of every Prefix, shortest first. A whole spell is not its own prefix.
func listPrefixes() []pattern {
	var wholes []pattern
	for _, table := range []*spells.Table{
		spells.Classic,
		spells.Warlocks(spells.WarlocksOptions{}),
		spells.Warlocks(spells.WarlocksOptions{ParaFDF: true}),
	} {
		for spell := range table.All {
			for _, sequence := range table.Sequences(spell) {
				wholes = append(wholes, compilePattern(spell, sequence))
			}
		}
	}
	prefixes := []pattern{{}}
	for length := 1; length < maxSpellLength; length++ {
		for _, whole := range wholes {
			isListed := func(p pattern) bool { return slices.Equal(p.steps, whole.steps[:length]) }
			if length < len(whole.steps) && !slices.ContainsFunc(prefixes, isListed) {
				prefixes = append(prefixes, newPattern(duel.NoSpell, whole.steps[:length]))
			}
		}
	}
	if len(prefixes) != PrefixCount {
		panic("hands.PrefixCount does not match the spell tables")
	}
	return prefixes
}

// Len returns how many gestures the prefix has.
func (p Prefix) Len() int { return len(prefixPatterns[p].steps) }

// String returns the prefix's gestures as a spell table writes them.
func (p Prefix) String() string {
	var text strings.Builder
	for _, step := range prefixPatterns[p].steps {
		if step.Both {
			text.WriteString(strings.ToLower(step.Gesture.String()))
		} else {
			text.WriteString(step.Gesture.String())
		}
	}
	return text.String()
}

// Begins reports whether a prefix is the start of a spell.
func (m *Matcher) Begins(p Prefix, spell duel.Spell) bool {
	steps := prefixPatterns[p].steps
	return slices.ContainsFunc(m.bySpell[spell], func(whole pattern) bool {
		return len(steps) < len(whole.steps) && slices.Equal(steps, whole.steps[:len(steps)])
	})
}

// Prefixes holds the prefix of each hand. It completes the same spells as a [History] with no
// unseen gestures, but needs only one table look-up for each hand.
type Prefixes struct{ Left, Right Prefix }

// Of returns the right hand's prefix for Right, and otherwise the left's.
func (p Prefixes) Of(hand duel.Hand) Prefix { return duel.Pair[Prefix](p).Of(hand) }

// Prefixes returns how far the hands have come in a history, of which no gesture may be Unseen.
func (m *Matcher) Prefixes(h History) Prefixes {
	var prefixes Prefixes
	for made := range h.Sets {
		prefixes, _ = m.After(prefixes, made, false)
	}
	return prefixes
}

// After returns the prefixes one set of gestures later, and the spells that the set completes.
// Neither gesture may be Unseen.
func (m *Matcher) After(p Prefixes, g duel.Gestures, spentLightning bool) (Prefixes, spells.Offer) {
	sameness := handsDiffer
	if g.Left == g.Right {
		sameness = handsAgree
	}
	left := &m.transitions[p.Left][sameness][g.Left]
	right := &m.transitions[p.Right][sameness][g.Right]
	offer := m.newOffer(left.oneHanded, right.oneHanded, left.twoHanded|right.twoHanded, spentLightning)
	if g == twoKnives {
		offer.Left = 0
	}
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

// buildAutomaton lists the matcher's prefixes, and works out every transition by trying each gesture on a History that
// holds the prefix.
func (m *Matcher) buildAutomaton() {
	for p := Prefix(PrefixCount - 1); p > 0; p-- {
		if slices.ContainsFunc(m.table.Set().List(), func(s duel.Spell) bool { return m.Begins(p, s) }) {
			m.prefixes = append(m.prefixes, p)
		}
	}
	m.prefixes = append(m.prefixes, 0)

	for _, prefix := range m.prefixes {
		history := History{}.WithPrefix(duel.Left, prefix)
		for g := range duel.Unseen {
			m.transitions[prefix][handsDiffer][g] = m.transitionTo(history.After(duel.Gestures{Left: g}))
			m.transitions[prefix][handsAgree][g] = m.transitionTo(history.After(duel.Gestures{Left: g, Right: g}))
		}
	}
}

// transitionTo returns the spells that the left hand has just completed in a history, and the hand's new prefix.
func (m *Matcher) transitionTo(history History) transition {
	var t transition
	t.oneHanded, t.twoHanded = m.completedBy(history, duel.Left)
	t.next, _ = m.LongestPrefix(history, duel.Left)
	return t
}
