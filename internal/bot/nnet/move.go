package nnet

import (
	"spellcast/duel"
	"spellcast/internal/bot/simd"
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
	// FoeSeat is the ID of the enemy whom AtFoe stands for, or 0 to leave that to the search.
	FoeSeat uint8

	// The rest is for rules that take all orders at once.

	// BoundHand is the hand that the wizard names for a wizard whom he has paralysed or charmed, or NoHand.
	BoundHand duel.Hand
	// HuntsMonsters sends his monsters at other monsters, in place of wizards.
	HuntsMonsters bool
	// Banks lets his Delayed Effect take the weightier of the move's spells.
	Banks bool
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

// CharmedGesture returns the gesture that the move gives to a hand that the wizard has charmed.
func (m Move) CharmedGesture() duel.Gesture {
	if m.ForcePalm {
		return duel.Palm
	}
	return duel.Nothing
}

// Aims reports whether any spell of the move has that aim.
func (m Move) Aims(aim Aim) bool {
	has := func(c Casting) bool { return c.Spell != duel.NoSpell && c.Aim == aim }
	return has(m.Left) || has(m.Right) || has(m.Release)
}

// casts reports whether either hand casts a spell for which is returns true.
func (m Move) casts(is func(duel.Spell) bool) bool { return is(m.Left.Spell) || is(m.Right.Spell) }

// Mirrored returns the move with the two hands swapped.
func (m Move) Mirrored() Move {
	m.Gestures.Left, m.Gestures.Right = m.Gestures.Right, m.Gestures.Left
	if !spells.TakesBothHands(m.Left.Spell, m.Gestures) {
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
	// Progress is higher the further the move takes the hands into long spells.
	Progress uint8
	// Pair is the index of Prefixes, whichever hand has which. It is less than PairCount.
	Pair uint16
	// Logit is higher the more promising the move is. [Network.Score] sets it.
	Logit float32

	// slots holds the place of each of the move's features in [MoveList.Features], counted from 1, and then zeros.
	slots [maxMoveFeatures]uint8
}

// A MoveFeature is the index of a property of a move for which the network has weights.
type MoveFeature = simd.Row

// The features of a move. A plural name is the first feature of a group, and its comment says what indexes the group.
// A change to these needs a change to moveFeatureGroups, and a network that is trained afresh.
const (
	// prefixFeatures: the prefix that either hand reaches.
	prefixFeatures MoveFeature = 0
	// castingFeatures: a spell and its aim.
	castingFeatures = prefixFeatures + hands.PrefixCount

	releaseFeature        = castingFeatures + spellCount*MoveFeature(aimCount)
	forcePalmFeature      = releaseFeature + 1
	risksSurrenderFeature = forcePalmFeature + 1

	// boundPrefixFeatures: the prefix of the other wizard's hand that the move binds.
	boundPrefixFeatures = risksSurrenderFeature + 1

	huntsMonstersFeature = boundPrefixFeatures + hands.PrefixCount
	banksFeature         = huntsMonstersFeature + 1

	// MoveFeatureCount is the number of move features.
	MoveFeatureCount = banksFeature + 1
)

var moveFeatureGroups = []group{
	{"prefix", prefixFeatures},
	{"casting", castingFeatures},
	{"release", releaseFeature},
	{"force-palm", forcePalmFeature},
	{"risks-surrender", risksSurrenderFeature},
	{"bound-prefix", boundPrefixFeatures},
	{"hunts-monsters", huntsMonstersFeature},
	{"banks", banksFeature},
}

// Every move has minMoveFeatures features, and any beyond maxMoveFeatures are left out.
const minMoveFeatures, maxMoveFeatures = 4, 8

// PairCount is the number of pairs of prefixes that the two hands can have.
const PairCount = hands.PrefixCount * hands.PrefixCount

// Slots yields the index in [MoveList.Features] of each of the move's features.
func (c *Candidate) Slots(yield func(int) bool) {
	for _, slot := range c.slots {
		if slot == 0 || !yield(int(slot-1)) {
			return
		}
	}
}

// appendFeatures appends the features of a wizard's move to an empty slice, and returns it. A feature can occur more
// than once.
func (c *Candidate) appendFeatures(dst []MoveFeature, wizard *Features) []MoveFeature {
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
	if c.BoundHand != duel.NoHand {
		dst = append(dst, boundPrefixFeatures+MoveFeature(wizard.boundPrefixes.Of(c.BoundHand)))
	}
	if c.HuntsMonsters {
		dst = append(dst, huntsMonstersFeature)
	}
	if c.Banks {
		dst = append(dst, banksFeature)
	}
	return dst[:min(len(dst), maxMoveFeatures)]
}

func (c Casting) feature() MoveFeature {
	return castingFeatures + spellSlots[c.Spell]*MoveFeature(aimCount) + MoveFeature(c.Aim)
}
