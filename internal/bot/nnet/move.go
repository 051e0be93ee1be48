package nnet

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A Casting is a spell, which may be NoSpell, and its aim.
type Casting struct {
	Spell duel.Spell
	Aim   Aim
}

// A Move is all that a wizard decides before a set of gestures is revealed.
type Move struct {
	Gestures duel.Gestures
	// Left and Right are what each hand casts. A two-handed spell is in Left.
	Left, Right Casting
	// Release is the banked spell, if the move releases it.
	Release Casting
	// ForcePalm has a hand that the wizard has charmed show a palm, in the hope that the other hand does too, which is
	// a surrender. Otherwise the charmed hand does nothing.
	ForcePalm bool
}

// CastingOf returns what a hand casts. NoHand stands for the bank, and BothHands for a two-handed spell.
func (m Move) CastingOf(hand duel.Hand) Casting {
	switch hand {
	case duel.NoHand:
		return m.Release
	case duel.Right:
		return m.Right
	default:
		return m.Left
	}
}

// Mirrored returns the move with the two hands swapped.
func (m Move) Mirrored() Move {
	m.Gestures.Left, m.Gestures.Right = m.Gestures.Right, m.Gestures.Left
	if !spells.IsTwoHanded(m.Left.Spell) {
		m.Left, m.Right = m.Right, m.Left
	}
	return m
}

// A Candidate is a move, with what the network needs in order to score it, and the score.
type Candidate struct {
	Move
	// Prefixes is how far the hands will have come after the move.
	Prefixes hands.Prefixes
	// RisksSurrender says that a charmer could turn the move into a surrender.
	RisksSurrender bool
	// Logit is higher the more promising the move is. [Network.SetLogits] sets it.
	Logit float32
}

// A MoveFeature is the index of a property of a move for which the network has weights.
type MoveFeature uint16

// The features of a move. A plural name is the first feature of a group, and its comment says what indexes the group.
// Any change to this numbering needs a network that is trained afresh.
const (
	// prefixFeatures: the prefix that either hand reaches.
	prefixFeatures MoveFeature = 0
	// castingFeatures: a spell and its aim.
	castingFeatures = prefixFeatures + hands.PrefixCount

	releaseFeature        = castingFeatures + MoveFeature(spellCount)*MoveFeature(aimCount)
	forcePalmFeature      = releaseFeature + 1
	risksSurrenderFeature = forcePalmFeature + 1

	// MoveFeatureCount is the number of move features.
	MoveFeatureCount = risksSurrenderFeature + 1
)

// MaxMoveFeatures is the most features that [Candidate.AppendFeatures] appends.
const MaxMoveFeatures = 8

// AppendFeatures appends the features of the move to dst, and returns the result. A feature can occur more than once.
func (c *Candidate) AppendFeatures(dst []MoveFeature) []MoveFeature {
	dst = append(dst,
		prefixFeatures+MoveFeature(c.Prefixes.Left),
		prefixFeatures+MoveFeature(c.Prefixes.Right),
		c.Left.feature(),
		c.Right.feature(),
	)
	if c.Release.Spell != duel.NoSpell {
		dst = append(dst, releaseFeature, c.Release.feature())
	}
	if c.ForcePalm {
		dst = append(dst, forcePalmFeature)
	}
	if c.RisksSurrender {
		dst = append(dst, risksSurrenderFeature)
	}
	return dst
}

func (c Casting) feature() MoveFeature {
	return castingFeatures + MoveFeature(c.Spell)*MoveFeature(aimCount) + MoveFeature(c.Aim)
}
