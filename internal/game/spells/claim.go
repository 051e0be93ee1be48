package spells

import "spellcast/duel"

// A Claim is what a waiting Delayed Effect or Permanency can take from the spells of one set of gestures.
type Claim struct {
	// Spells are those that it could take.
	Spells Pair
	// Usual is the hand whose spell it takes unless told otherwise, or NoHand if there is none.
	Usual duel.Hand
	// MustAsk says that the wizard is asked.
	MustAsk bool
	// OrExtend says that he may leave his one spell to Permanency.
	OrExtend bool
}

// StrongerHand returns the hand whose spell changes a duel more, or the usual one if neither does.
func (c Claim) StrongerHand() duel.Hand {
	if c.Spells.Right != duel.NoSpell && Weight(c.Spells.Right) > Weight(c.Spells.Left) {
		return duel.Right
	}
	return c.Usual
}

func claim(spells Pair, takes func(duel.Spell) bool) Claim {
	var c Claim
	for hand := duel.Right; hand >= duel.Left; hand-- {
		if s := spells.Of(hand); s != duel.NoSpell && takes(s) {
			c.MustAsk = c.Usual != duel.NoHand && !TwoHanded(s)
			c.Spells, c.Usual = c.Spells.With(hand, s), hand
		}
	}
	return c
}

// BankClaim returns what Delayed Effect can take, given whether Permanency is waiting too.
func BankClaim(spells Pair, permanency bool) Claim {
	c := claim(spells, func(s duel.Spell) bool { return s != duel.Stab })
	if permanency && !c.MustAsk && Extendable(c.Spells.Of(c.Usual)) {
		c.MustAsk, c.OrExtend = true, true
	}
	return c
}

// ExtendClaim returns what Permanency can take from the spells that were not banked.
func ExtendClaim(spells Pair) Claim { return claim(spells, Extendable) }

// Without returns the spells less the one that a hand casts. NoHand takes nothing away.
func Without(spells Pair, hand duel.Hand) Pair {
	if hand != duel.NoHand && TwoHanded(spells.Of(hand)) {
		return Pair{}
	}
	return spells.With(hand, duel.NoSpell)
}
