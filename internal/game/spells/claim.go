package spells

import "spellcast/duel"

// A Claim is what a waiting Delayed Effect or Permanency can take from the spells of one set of gestures.
type Claim struct {
	// Spells are those that it could take.
	Spells Spells
	// Usual is the hand whose spell it takes unless told otherwise, or NoHand if there is none.
	Usual duel.Hand
	// Choice says that the wizard is asked.
	Choice bool
	// OrExtend says that he may leave his one spell to Permanency.
	OrExtend bool
}

// Weightier returns the hand whose spell changes a duel more, or the usual one if neither does.
func (c Claim) Weightier() duel.Hand {
	if c.Spells.Right != duel.NoSpell && Weight(c.Spells.Right) > Weight(c.Spells.Left) {
		return duel.Right
	}
	return c.Usual
}

func claim(spells Spells, takes func(duel.Spell) bool) Claim {
	var c Claim
	for hand := duel.Right; hand >= duel.Left; hand-- {
		if s := spells.Of(hand); s != duel.NoSpell && takes(s) {
			c.Choice = c.Usual != duel.NoHand && !TwoHanded(s)
			c.Spells, c.Usual = c.Spells.With(hand, s), hand
		}
	}
	return c
}

// BankClaim returns what Delayed Effect can take, given whether Permanency is waiting too.
func BankClaim(spells Spells, permanency bool) Claim {
	c := claim(spells, func(s duel.Spell) bool { return s != duel.Stab })
	if permanency && !c.Choice && Extendable(c.Spells.Of(c.Usual)) {
		c.Choice, c.OrExtend = true, true
	}
	return c
}

// ExtendClaim returns what Permanency can take from the spells that were not banked.
func ExtendClaim(spells Spells) Claim { return claim(spells, Extendable) }

// Without returns the spells less the one that a hand casts. NoHand takes nothing away.
func Without(spells Spells, hand duel.Hand) Spells {
	if hand != duel.NoHand && TwoHanded(spells.Of(hand)) {
		return Spells{}
	}
	return spells.With(hand, duel.NoSpell)
}
