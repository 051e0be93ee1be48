package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// foresee returns the questions that the referee will ask once the given question is
// answered as planned, so that the player can decide them in advance.
func foresee(p *Plan, ask duel.Ask) []duel.Question {
	switch ask := ask.(type) {
	case duel.AskGestures:
		if ask.Orders != nil { // The referee asks nothing more.
			return nil
		}
		decider := newDecider(p.player, p.expectedOffer())
		questions := foreseeDecisions(p, decider, spells.DecideSpells)
		if victims, ok := foreseeVictims(p.player); ok {
			questions = append(questions, victims)
		}
		return questions
	case duel.AskSpells:
		decider := newDecider(p.player, spells.OfferIn(ask))
		decider.Spells = p.Spells(decider.Offer)
		return foreseeDecisions(p, decider, spells.DecideSpells+1)
	default:
		return nil
	}
}

// newDecider returns the decisions that the player faces if his gestures complete the spells on offer.
func newDecider(player player, offer spells.Offer) spells.Decider {
	return spells.Decider{
		Offer:            offer,
		Bank:             player.wizard().Bank,
		HasDelayedEffect: player.isUnder(duel.DelayedEffect),
		HasPermanency:    player.isUnder(duel.Permanency),
	}
}

// foreseeDecisions goes through the decisions as the referee will, from the given decision onwards,
// and returns the questions that come up when each is answered as planned.
func foreseeDecisions(p *Plan, decider spells.Decider, from spells.Decision) []duel.Question {
	var questions []duel.Question
	decision := decider.Advance(from)
	for decision != spells.Decided {
		q := decider.Question(decision, p.player.roster(), p.player.id())
		questions = append(questions, q)
		decider.Record(decision, newForm(p, q).answer())
		decision = decider.Advance(decision + 1)
	}
	return questions
}

// foreseeVictims returns the question about the player's monsters that the referee will ask
// if no spell interferes. It reports false if he has no monster to give orders to.
func foreseeVictims(player player) (duel.Question, bool) {
	var ask duel.AskVictims
	var usual duel.Answer
	roster, now := player.roster(), player.view.Now()
	for i := range player.view.Beings {
		monster := &player.view.Beings[i]
		if !takesOrders(monster, player) {
			continue
		}
		for range spells.AttackCount(now.Phase, monster.Under(duel.Haste, now.Turn)) {
			legal := spells.LegalVictims(roster, monster.ID)
			ask.Orders = append(ask.Orders, duel.Order{Monster: monster.ID, Legal: legal})
			usual.Targets = append(usual.Targets, spells.UsualVictim(roster, player.id(), monster.Victim))
		}
	}
	return duel.Question{Ask: ask, Usual: usual}, len(ask.Orders) > 0
}

// takesOrders reports whether a being is one of the player's monsters, attacks in the
// current set of gestures, and is not under the control of a mind spell.
func takesOrders(b *duel.Being, player player) bool {
	now := player.view.Now()
	controlled := spells.MindSpellsBindIn(now.Phase) && hands.MindSpellIn(b, now.Turn).Spell != duel.NoSpell
	return b.Master == player.id() && views.Acts(player.view, b.ID) && !controlled
}
