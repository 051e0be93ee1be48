package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// foresee returns the questions that the referee will ask once this one is
// answered as planned, so that the player can settle them now.
func (p *Plan) foresee(ask duel.Ask) []duel.Question {
	switch ask := ask.(type) {
	case duel.AskGestures:
		var later []duel.Question
		offer := hands.StateOf(p.view, p.view.You).After(p.Expected()).Completed()
		if offer != (spells.Offer{}) {
			later = append(later, duel.Question{Ask: offer.Ask()})
		}
		return append(append(later, p.afterSpells(offer)...), p.foreseeVictims()...)
	case duel.AskSpells:
		return p.afterSpells(spells.OfferIn(ask))
	default:
		return nil
	}
}

func (p *Plan) afterSpells(offer spells.Offer) (later []duel.Question) {
	ask := func(ask duel.Ask, usual duel.Answer) duel.Answer {
		later = append(later, duel.Question{Ask: ask, Usual: usual})
		return p.formOf(later[len(later)-1]).answer()
	}
	chosen, released := p.Spells(offer), duel.NoSpell
	if bank := p.me().Bank; bank != duel.NoSpell && ask(duel.AskRelease{Spell: bank}, duel.Answer{}).Release {
		released = bank
	}
	if claim := spells.BankClaim(chosen, p.under(duel.Permanency)); p.under(duel.DelayedEffect) {
		banked := claim.Usual
		if claim.MustAsk {
			banked = ask(duel.AskBank{Spells: claim.Spells, OrExtend: claim.OrExtend}, duel.Answer{Hand: banked}).Hand
		}
		chosen = spells.Without(chosen, banked)
	}
	if claim := spells.ExtendClaim(chosen); claim.MustAsk && p.under(duel.Permanency) {
		ask(duel.AskExtend{Spells: claim.Spells}, duel.Answer{})
	}

	var subjects duel.AskSubjects
	var usual duel.Answer
	roster := spells.RosterOf(p.view)
	aim := func(s duel.Spell, hand duel.Hand) {
		subjects.Aims = append(subjects.Aims, duel.Aim{Spell: s, Hand: hand, Legal: spells.Subjects(roster, s)})
		usual.Targets = append(usual.Targets, spells.UsualSubject(roster, p.view.You, s))
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if casting := spells.CastingHands(chosen, hand); casting != duel.NoHand {
			aim(chosen.Of(hand), casting)
		}
	}
	if released != duel.NoSpell {
		aim(released, duel.NoHand)
	}
	if subjects.Aims != nil {
		ask(subjects, usual)
	}
	return later
}

func (p *Plan) foreseeVictims() []duel.Question {
	var ask duel.AskVictims
	var usual duel.Answer
	roster, now := spells.RosterOf(p.view), p.view.Now()
	for i := range p.view.Beings {
		b := &p.view.Beings[i]
		swayed := now.Phase != duel.StoppedTurn && hands.MindSpellIn(b, now.Turn).Spell != duel.NoSpell
		if b.Master != p.view.You || !views.Acts(p.view, b.ID) || swayed {
			continue
		}
		blows := 1
		if now.Phase == duel.NormalTurn && b.Under(duel.Haste, now.Turn) {
			blows = 2
		}
		for range blows {
			ask.Orders = append(ask.Orders, duel.Order{Monster: b.ID, Legal: spells.Victims(roster, b.ID)})
			usual.Targets = append(usual.Targets, spells.UsualVictim(roster, p.view.You, b.Victim))
		}
	}
	if ask.Orders == nil {
		return nil
	}
	return []duel.Question{{Ask: ask, Usual: usual}}
}
