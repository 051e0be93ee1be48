package spells

import "spellcast/duel"

// A Claim is what a waiting Delayed Effect or Permanency can take from the spells of one set of gestures.
type Claim struct {
	// Spells holds the spells that can be taken. A hand with no such spell has NoSpell.
	Spells Pair
	// Usual is the hand whose spell is taken unless the wizard says otherwise, or NoHand if none can be.
	Usual duel.Hand
	// MustAsk says that the wizard has a choice to make.
	MustAsk bool
	// OrExtend says that the wizard may leave his only spell to Permanency instead of banking it.
	OrExtend bool
}

// StrongerHand returns the right hand if its spell has a greater [Weight] than the left's, and otherwise Usual.
func (c Claim) StrongerHand() duel.Hand {
	if c.Spells.Right != duel.NoSpell && Weight(c.Spells.Right) > Weight(c.Spells.Left) {
		return duel.Right
	}
	return c.Usual
}

// newClaim returns the claim on those of the chosen spells that canTake accepts. It must not accept NoSpell.
func newClaim(chosen Pair, canTake func(duel.Spell) bool) Claim {
	var claim Claim
	takesLeft, takesRight := canTake(chosen.Left), canTake(chosen.Right)
	if takesRight {
		claim.Spells.Right = chosen.Right
		claim.Usual = duel.Right
	}
	if takesLeft {
		claim.Spells.Left = chosen.Left
		claim.Usual = duel.Left
	}
	claim.MustAsk = takesLeft && takesRight && !IsTwoHanded(chosen.Left)
	return claim
}

// isBankable reports whether Delayed Effect can take a spell.
func isBankable(s duel.Spell) bool { return s != duel.NoSpell && s != duel.Stab }

// BankClaim returns what Delayed Effect can take from the chosen spells. It is empty if Delayed Effect is not waiting.
func (c *Decider) BankClaim() Claim {
	if !c.HasDelayedEffect {
		return Claim{}
	}
	claim := newClaim(c.Spells, isBankable)
	if c.HasPermanency && !claim.MustAsk && Classic.IsExtendable(claim.Spells.Of(claim.Usual)) {
		claim.MustAsk = true
		claim.OrExtend = true
	}
	return claim
}

// ExtendClaim returns what Permanency can take from the chosen spells that are not banked.
// It is empty if Permanency is not waiting.
func (c *Decider) ExtendClaim() Claim {
	if !c.HasPermanency {
		return Claim{}
	}
	return newClaim(withoutHand(c.Spells, c.BankedHand), Classic.IsExtendable)
}
