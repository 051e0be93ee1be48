package spells

import (
	"math/bits"
	"slices"

	"spellcast/duel"
)

// A Set is a set of spells.
type Set uint64

// SetOf returns the set of the given spells.
func SetOf(spells ...duel.Spell) Set {
	var set Set
	for _, s := range spells {
		set |= 1 << s
	}
	return set
}

// Has reports whether the spell is in the set.
func (set Set) Has(s duel.Spell) bool { return set&(1<<s) != 0 }

// first returns the spell with the lowest number. The set must not be empty.
func (set Set) first() duel.Spell { return duel.Spell(bits.TrailingZeros64(uint64(set))) }

// All yields the spells by number.
func (set Set) All(yield func(duel.Spell) bool) {
	for set != 0 && yield(set.first()) {
		set &= set - 1
	}
}

// List returns the spells by number.
func (set Set) List() []duel.Spell { return slices.Collect(set.All) }

// Longest returns the longest spell, the lower number on a tie, or NoSpell for the empty set.
func (set Set) Longest() duel.Spell {
	best := duel.NoSpell
	for ; set != 0; set &= set - 1 {
		if s := set.first(); Length(s) > Length(best) {
			best = s
		}
	}
	return best
}

// Pair is what the two hands cast. A two-handed spell is in both.
type Pair = duel.Pair[duel.Spell]

// An Offer is the spells that one set of gestures completed: each hand's
// one-handed spells, and those that take both.
type Offer struct {
	Left, Right, Both Set
}

// OfferIn is the reverse of [Offer.Ask].
func OfferIn(ask duel.AskSpells) Offer {
	return Offer{SetOf(ask.Left...), SetOf(ask.Right...), SetOf(ask.Both...)}
}

// Ask returns the question that the offer raises.
func (o Offer) Ask() duel.AskSpells {
	return duel.AskSpells{Left: o.Left.List(), Right: o.Right.List(), Both: o.Both.List()}
}

// Of returns the spells that a hand can take part in.
func (o Offer) Of(hand duel.Hand) Set {
	if hand == duel.Right {
		return o.Right | o.Both
	}
	return o.Left | o.Both
}

// Usual returns the spells that are cast if the wizard says nothing.
func (o Offer) Usual() Pair {
	if s := (o.Left | o.Right | o.Both).Longest(); o.Both.Has(s) {
		return Pair{Left: s, Right: s}
	}
	return Pair{Left: o.Left.Longest(), Right: o.Right.Longest()}
}

// Fill makes a legal answer from the spells named for one hand, both or
// neither. A two-handed spell takes both hands, the left's first. A one-handed
// spell declines those, and a spell that is not on offer counts for nothing.
func (o Offer) Fill(named Pair) Pair {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if s := named.Of(hand); o.Both.Has(s) {
			return Pair{Left: s, Right: s}
		}
	}
	if !o.Left.Has(named.Left) && !o.Right.Has(named.Right) {
		return o.Usual()
	}
	if !o.Left.Has(named.Left) {
		named.Left = o.Left.Longest()
	}
	if !o.Right.Has(named.Right) {
		named.Right = o.Right.Longest()
	}
	return named
}

// CastingHands returns the hands that cast the spell which is listed under a hand:
// that hand, or both. It returns NoHand if there is no spell, and for the right
// hand's half of a two-handed one, so that a loop meets each spell once.
func CastingHands(spells Pair, hand duel.Hand) duel.Hand {
	switch s := spells.Of(hand); {
	case s == duel.NoSpell, TwoHanded(s) && hand == duel.Right:
		return duel.NoHand
	case TwoHanded(s):
		return duel.BothHands
	default:
		return hand
	}
}
