package spells

import "spellcast/duel"

// A Pair holds the spell that each hand casts. A two-handed spell is listed under both hands.
type Pair = duel.Pair[duel.Spell]

// CastingHands returns the hands that cast the spell which is listed under a hand: that hand, or BothHands.
// It returns NoHand if the hand has no spell, and also for the right hand's half of a two-handed spell,
// so that a loop over the two hands meets each spell once. It is for the classic rules.
func CastingHands(spells Pair, hand duel.Hand) duel.Hand {
	return castingHands(spells.Of(hand), hand, IsTwoHanded(spells.Of(hand)))
}

// CastingHandsAfter is like [CastingHands] under any rules, for the spells that those gestures complete.
func CastingHandsAfter(made duel.Gestures, spells Pair, hand duel.Hand) duel.Hand {
	return castingHands(spells.Of(hand), hand, TakesBothHands(spells.Of(hand), made))
}

func castingHands(s duel.Spell, hand duel.Hand, takesBoth bool) duel.Hand {
	switch {
	case s == duel.NoSpell, takesBoth && hand == duel.Right:
		return duel.NoHand
	case takesBoth:
		return duel.BothHands
	default:
		return hand
	}
}

// withoutHand returns the pair less the spell that a hand casts. NoHand takes nothing away.
func withoutHand(spells Pair, hand duel.Hand) Pair {
	if hand != duel.NoHand && IsTwoHanded(spells.Of(hand)) {
		return Pair{}
	}
	return spells.With(hand, duel.NoSpell)
}

// An Offer is the spells that one set of a wizard's gestures completed, from which he must choose.
type Offer struct {
	// Left and Right are each hand's one-handed spells.
	Left, Right Set
	// Both is the two-handed spells.
	Both Set
	// PrefersBoth says that the longest spell of Both is the usual one, even if a one-handed spell is longer. It is
	// false if Both is empty.
	PrefersBoth bool
}

// OfferIn returns the offer that a question lists. It is the reverse of [Offer.Ask].
func OfferIn(ask duel.AskSpells) Offer {
	return Offer{Left: SetOf(ask.Left...), Right: SetOf(ask.Right...), Both: SetOf(ask.Both...)}
}

// Ask returns the question that has a wizard choose from the offer.
func (o Offer) Ask() duel.AskSpells {
	return duel.AskSpells{Left: o.Left.List(), Right: o.Right.List(), Both: o.Both.List()}
}

// Of returns the spells that a hand can cast, alone or with the other hand.
func (o Offer) Of(hand duel.Hand) Set {
	if hand == duel.Right {
		return o.Right | o.Both
	}
	return o.Left | o.Both
}

// Usual returns the spells that are cast if the wizard does not choose: the longest spell if that is two-handed or if
// such a spell is preferred, and otherwise each hand's longest one-handed spell.
func (o Offer) Usual() Pair {
	rivals := o.Left | o.Right | o.Both
	if o.PrefersBoth {
		rivals = o.Both
	}
	if s := rivals.Longest(); o.Both.Has(s) {
		return Pair{Left: s, Right: s}
	}
	return Pair{Left: o.Left.Longest(), Right: o.Right.Longest()}
}

// Fill completes a partial choice to a legal answer. A wanted spell that is not on offer is ignored.
// If a two-handed spell is wanted, it takes both hands, and the left hand's wish comes first. If a
// one-handed spell is wanted, a hand with no wish casts its longest one-handed spell. If nothing
// is wanted, Fill returns the usual answer.
func (o Offer) Fill(wanted Pair) Pair {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if s := wanted.Of(hand); o.Both.Has(s) {
			return Pair{Left: s, Right: s}
		}
	}
	if !o.Left.Has(wanted.Left) && !o.Right.Has(wanted.Right) {
		return o.Usual()
	}
	if !o.Left.Has(wanted.Left) {
		wanted.Left = o.Left.Longest()
	}
	if !o.Right.Has(wanted.Right) {
		wanted.Right = o.Right.Longest()
	}
	return wanted
}
