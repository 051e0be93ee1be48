package spells

import "spellcast/duel"

// A Decision is one of the things that a wizard decides in secret once his gestures are made.
type Decision uint8

// The decisions, in the order in which a wizard is asked for them.
const (
	DecideSpells   Decision = iota // which of the completed spells to cast
	DecideRelease                  // whether to release the banked spell
	DecideBank                     // which spell Delayed Effect takes
	DecideExtend                   // which spell Permanency takes
	DecideSubjects                 // where each spell goes
	Decided                        // nothing is left to decide
)

// A Decider leads one wizard through his decisions for one set of gestures, under the classic rules. The referee
// uses it to ask the questions, and the window uses it to foresee them, so the two cannot disagree about their order.
//
// Fill in the wizard's situation, and then take each decision in turn:
//
//	for d := c.Advance(DecideSpells); d != Decided; d = c.Advance(d + 1) {
//		c.Record(d, answer(c.Question(d, roster, wizard)))
//	}
type Decider struct {
	// The wizard's situation, which the caller fills in.

	// Offer is the spells that the gestures completed.
	Offer Offer
	// Bank is the spell that was in the wizard's bank before this set of gestures, or NoSpell.
	Bank duel.Spell
	// HasDelayedEffect and HasPermanency say that those enchantments are waiting to take a spell.
	HasDelayedEffect, HasPermanency bool

	// What has been decided so far.

	// Spells is the spells chosen from the offer, including any that is banked.
	Spells Pair
	// Release says that the spell in the bank is cast too.
	Release bool
	// BankedHand and ExtendedHand are the hands whose spells Delayed Effect and Permanency take, or NoHand.
	BankedHand, ExtendedHand duel.Hand
}

// Advance returns the first decision, from the given one onwards, that the wizard must be asked for, or
// Decided if there is none. That decision, and each one skipped on the way, is given its usual answer.
func (c *Decider) Advance(from Decision) Decision {
	if from <= DecideSpells && c.Offer != (Offer{}) {
		c.Spells = c.Offer.Usual()
		return DecideSpells
	}
	if from <= DecideRelease && c.Bank != duel.NoSpell {
		return DecideRelease
	}
	if from <= DecideBank && c.HasDelayedEffect {
		claim := c.BankClaim()
		c.BankedHand = claim.Usual
		if claim.MustAsk {
			return DecideBank
		}
	}
	if from <= DecideExtend && c.HasPermanency {
		claim := c.ExtendClaim()
		c.ExtendedHand = claim.Usual
		if claim.MustAsk {
			return DecideExtend
		}
	}
	if from <= DecideSubjects && (c.Release || withoutHand(c.Spells, c.BankedHand) != Pair{}) {
		return DecideSubjects
	}
	return Decided
}

// Question returns the question for a decision that Advance has returned, with its usual answer.
func (c *Decider) Question(d Decision, r Roster, wizard duel.ID) duel.Question {
	switch d {
	case DecideSpells:
		return duel.Question{Ask: c.Offer.Ask(), Usual: duel.Answer{Spells: c.Offer.Usual()}}
	case DecideRelease:
		return duel.Question{Ask: duel.AskRelease{Spell: c.Bank}}
	case DecideBank:
		claim := c.BankClaim()
		ask := duel.AskBank{Spells: claim.Spells, OrExtend: claim.OrExtend}
		return duel.Question{Ask: ask, Usual: duel.Answer{Hand: claim.Usual}}
	case DecideExtend:
		claim := c.ExtendClaim()
		return duel.Question{Ask: duel.AskExtend{Spells: claim.Spells}, Usual: duel.Answer{Hand: claim.Usual}}
	default:
		return c.subjectsQuestion(r, wizard)
	}
}

func (c *Decider) subjectsQuestion(r Roster, wizard duel.ID) duel.Question {
	var ask duel.AskSubjects
	var usual duel.Answer
	for spell, hand := range c.Casts {
		ask.Aims = append(ask.Aims, duel.Aim{Spell: spell, Hand: hand, Legal: Classic.LegalSubjects(r, spell)})
		usual.Targets = append(usual.Targets, UsualSubject(r, wizard, spell))
	}
	return duel.Question{Ask: ask, Usual: usual}
}

// Record stores a legal answer to a decision. It ignores the answer to DecideSubjects: no later
// decision depends on the subjects, so the caller keeps them.
func (c *Decider) Record(d Decision, a duel.Answer) {
	switch d {
	case DecideSpells:
		c.Spells = a.Spells
	case DecideRelease:
		c.Release = a.Release
	case DecideBank:
		c.BankedHand = a.Hand
	case DecideExtend:
		c.ExtendedHand = a.Hand
	case DecideSubjects, Decided:
	}
}

// Casts yields each spell that the wizard casts, with the hand or hands that cast it, in the order in
// which they are aimed: the left hand's, the right hand's, and then the released spell, with NoHand.
// A spell that goes into the bank is not cast.
func (c *Decider) Casts(yield func(duel.Spell, duel.Hand) bool) {
	chosen := withoutHand(c.Spells, c.BankedHand)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		casting := CastingHands(chosen, hand)
		if casting != duel.NoHand && !yield(chosen.Of(hand), casting) {
			return
		}
	}
	if c.Release {
		yield(c.Bank, duel.NoHand)
	}
}
