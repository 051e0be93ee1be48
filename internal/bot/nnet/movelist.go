package nnet

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/simd"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A MoveList is a wizard's candidate moves, in a form that the network can score quickly. A [MoveGenerator] hands the
// same list out many times, so nothing in it may be changed but the logits.
type MoveList struct {
	Candidates []Candidate
	// Features holds each feature that any candidate has, once. Candidates share most of their features.
	// Features that no candidate uses pad it to a multiple of [simd.RowGroup].
	Features []MoveFeature
}

// maxListFeatures is more than the features of any list, since two hands can reach few prefixes and spells in one set.
const maxListFeatures = 255

// newMoveList returns a list of copies of a wizard's candidates.
func newMoveList(wizard *Features, candidates []Candidate) *MoveList {
	table := wizard.Rules.Spells()
	list := &MoveList{Candidates: slices.Clone(candidates)}
	var slotOf [MoveFeatureCount]uint8
	var featuresBuf [maxListFeatures]MoveFeature
	var buf [maxMoveFeatures]MoveFeature
	features := featuresBuf[:0]
	for i := range list.Candidates {
		c := &list.Candidates[i]
		left := Progress(table, c.Prefixes.Left, c.Left.Spell)
		right := Progress(table, c.Prefixes.Right, c.Right.Spell)
		c.Progress = uint8(left*left + right*right)
		lower, higher := min(c.Prefixes.Left, c.Prefixes.Right), max(c.Prefixes.Left, c.Prefixes.Right)
		c.Pair = uint16(lower)*hands.PrefixCount + uint16(higher)
		for n, feature := range c.appendFeatures(buf[:0], wizard) {
			if slotOf[feature] == 0 {
				features = append(features, feature)
				slotOf[feature] = uint8(len(features))
			}
			c.slots[n] = slotOf[feature]
		}
	}
	for len(features)%simd.RowGroup != 0 {
		features = append(features, features[0])
	}
	list.Features = slices.Clone(features)
	return list
}

// Progress returns how many gestures of a spell a hand has made, given its prefix and any spell that it just finished.
func Progress(table *spells.Table, prefix hands.Prefix, finished duel.Spell) int {
	return max(prefix.Len(), table.Length(finished))
}
