package hands

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Matcher matches gestures against the spells of one rule set. It never changes once it is made.
type Matcher struct {
	table        *spells.Table
	gestureRules GestureRules
	// bySpell and byLastGesture are two indexes of the patterns of all the table's spells.
	bySpell       [spells.Count][]pattern
	byLastGesture [duel.Unseen + 1][]pattern
	// prefixes lists the prefixes that begin one of the table's spells, the longest first and the empty prefix last.
	prefixes    []Prefix
	transitions transitionTable
}

// NewMatcher returns the matcher for a table of spells.
func NewMatcher(table *spells.Table, gestureRules GestureRules) *Matcher {
	m := &Matcher{table: table, gestureRules: gestureRules}
	for spell := range table.All {
		for _, sequence := range table.Sequences(spell) {
			p := compilePattern(spell, sequence)
			m.bySpell[spell] = append(m.bySpell[spell], p)
			m.byLastGesture[p.gestures.latest()] = append(m.byLastGesture[p.gestures.latest()], p)
		}
	}
	m.buildAutomaton()
	return m
}

// GestureRules returns the rules by which the matcher's wizards move their hands.
func (m *Matcher) GestureRules() GestureRules { return m.gestureRules }

// Sequences returns the sequences of gestures that make a spell. There are none if the table lacks the spell.
func (m *Matcher) Sequences(s duel.Spell) [][]Step {
	var sequences [][]Step
	for _, p := range m.bySpell[s] {
		sequences = append(sequences, p.steps)
	}
	return sequences
}

// SequenceMade returns the longest of a spell's sequences that a hand's latest gestures complete, if any that were not
// seen were the right ones. It returns nil if there is none.
func (m *Matcher) SequenceMade(h History, hand duel.Hand, s duel.Spell) []Step {
	var longest []Step
	for _, p := range m.bySpell[s] {
		if matches, _ := h.endsWith(hand, p.steps); matches && len(p.steps) > len(longest) {
			longest = p.steps
		}
	}
	return longest
}

// Completed returns the spells that the latest gestures of a history complete. An unseen gesture completes nothing.
func (m *Matcher) Completed(h History, spentLightning bool) spells.Offer {
	left, bothLedByLeft := m.completedBy(h, duel.Left)
	right, bothLedByRight := m.completedBy(h, duel.Right)
	if h.At(0) == twoKnives {
		left = 0
	}
	return m.newOffer(left, right, bothLedByLeft|bothLedByRight, spentLightning)
}

// twoKnives is the gestures with which only the right hand stabs, under rules that let both hands hold a knife.
var twoKnives = duel.Gestures{Left: duel.Knife, Right: duel.Knife}

// newOffer returns the offer of the completed spells, less Quick Lightning if the wizard has spent it.
func (m *Matcher) newOffer(left, right, both spells.Set, spentLightning bool) spells.Offer {
	if spentLightning {
		both &^= 1 << duel.QuickLightning
	}
	return spells.Offer{Left: left, Right: right, Both: both, PrefersBoth: both != 0 && m.table.PrefersTwoHanded()}
}

// completedBy returns the spells whose sequences one hand has just completed.
func (m *Matcher) completedBy(h History, hand duel.Hand) (oneHanded, twoHanded spells.Set) {
	own, other := h.split(hand)
	candidates := m.byLastGesture[own.latest()]
	for i := range candidates {
		p := &candidates[i]
		if !p.matches(own, other) {
			continue
		}
		if p.endsWithBothHands() {
			twoHanded |= spells.SetOf(p.spell)
		} else {
			oneHanded |= spells.SetOf(p.spell)
		}
	}
	return oneHanded, twoHanded
}
