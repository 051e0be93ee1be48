package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A spellsForm is the form for which of the completed spells to cast.
type spellsForm struct {
	plan  *Plan
	offer spells.Offer
}

func (f spellsForm) instruction() narrate.Phrase {
	if f.cameOutOtherwise() {
		return narrate.Text("Your gestures came out otherwise: choose your spells")
	}
	return narrate.Text("Choose your spells")
}

// cameOutOtherwise reports whether the player's hands have not made the gestures that he picked, and so cannot cast
// the spells that he planned.
func (f spellsForm) cameOutOtherwise() bool {
	p := f.plan
	move := views.CurrentMove(p.player.view, p.player.id())
	wereChanged := move != nil && p.pickedHands != duel.NoHand && move.Gestures != p.picked
	return wereChanged && f.offer.Ask().Check(duel.Answer{Spells: p.committed.Spells}) != nil
}

func (f spellsForm) answer() duel.Answer { return duel.Answer{Spells: f.plan.Spells(f.offer)} }

func (f spellsForm) addTo(plan *duel.Plan) { plan.Spells = f.answer().Spells }

// fields returns one field for each spell that is planned.
func (f spellsForm) fields() []Field {
	var fields []Field
	planned := f.answer().Spells
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if castingHands(f.offer, planned, hand) != duel.NoHand {
			fields = append(fields, f.spellField(planned, hand))
		}
	}
	return fields
}

// castingHands returns the hands that cast the spell which is listed under a hand: that hand, or BothHands. It returns
// NoHand if the hand has no spell, and for the right hand's half of a two-handed spell.
func castingHands(offer spells.Offer, planned spells.Pair, hand duel.Hand) duel.Hand {
	switch spell := planned.Of(hand); {
	case spell == duel.NoSpell, offer.Both.Has(spell) && hand == duel.Right:
		return duel.NoHand
	case offer.Both.Has(spell):
		return duel.BothHands
	default:
		return hand
	}
}

// spellField returns the field for the planned spell that is listed under a hand.
func (f spellsForm) spellField(planned spells.Pair, hand duel.Hand) Field {
	casting := castingHands(f.offer, planned, hand)
	options := f.offer.Of(hand)
	if casting == duel.BothHands {
		options |= f.offer.Right // The right hand has no field of its own in which to offer these.
	}
	field := picker[duel.Spell]{
		title:    "Cast",
		values:   options.List(),
		current:  planned.Of(hand),
		describe: narrate.Spell,
		set:      func(s duel.Spell) { f.want(s, planned, hand) },
	}.fill(handField(casting))
	if len(field.Groups[0].Options) == 1 {
		field.Groups = nil
	}
	// If the spell is not the one that is banked, the field for its subject replaces this value.
	if f.plan.player.isUnder(duel.DelayedEffect) && planned.Of(hand) != duel.Stab {
		field.Value = narrate.Format("{} into the bank", field.Value)
	}
	return field
}

// want records that the player has chosen a spell from a hand's field, in place of what was planned.
func (f spellsForm) want(s duel.Spell, planned spells.Pair, hand duel.Hand) {
	if f.offer.Both.Has(planned.Left) || f.offer.Both.Has(s) {
		f.plan.wantedSpells = spells.Pair{}
	}
	if !f.offer.Of(hand).Has(s) {
		hand = duel.Right // This is one of the right hand's spells, from the field for both hands.
	}
	f.plan.wantedSpells = f.plan.wantedSpells.With(hand, s)
}
