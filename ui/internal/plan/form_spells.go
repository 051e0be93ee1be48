package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

type spellsForm struct {
	*Plan
	ask duel.AskSpells
}

func (f spellsForm) prompt() narrate.Phrase {
	if f.AskEverything || f.settled() {
		return narrate.Text("Choose your spells")
	}
	return narrate.Text("Your gestures came out otherwise: choose your spells")
}

func (f spellsForm) answer() duel.Answer {
	return duel.Answer{Spells: f.Spells(spells.OfferIn(f.ask))}
}

// Spells returns what the plan casts from an offer.
func (p *Plan) Spells(offer spells.Offer) spells.Pair { return offer.Fill(p.spells) }

func (f spellsForm) settled() bool {
	return agreedTo(f.Plan, func(was duel.AskSpells) bool { return spells.OfferIn(was) == spells.OfferIn(f.ask) })
}

func (f spellsForm) fields() (fields []Field) {
	offer, chosen := spells.OfferIn(f.ask), f.answer().Spells
	for hand := duel.Left; hand <= duel.Right; hand++ {
		casting, options := spells.CastingHands(chosen, hand), offer.Of(hand)
		if casting == duel.NoHand {
			continue
		} else if casting == duel.BothHands {
			options |= offer.Right
		}
		field := choice(HandKey(hand), handLabel(casting), options.List(), chosen.Of(hand), narrate.Spell, func(s duel.Spell) {
			if spells.TwoHanded(chosen.Left) || spells.TwoHanded(s) {
				f.spells = spells.Pair{}
			}
			if offer.Of(hand).Has(s) {
				f.spells = f.spells.With(hand, s)
			} else {
				f.spells.Right = s
			}
		})
		if field.Groups[0].Title = "Cast"; len(field.Groups[0].Options) == 1 {
			field.Groups = nil
		}
		if f.under(duel.DelayedEffect) && chosen.Of(hand) != duel.Stab {
			field.Value = narrate.Format("{} into the bank", field.Value) // unless it is aimed after all
		}
		fields = append(fields, field)
	}
	return fields
}
