package advice

import (
	"context"
	"errors"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// HintInMidTurn returns the archmage's answer to a [duel.AskHand] or a [duel.AskVictims] that is put to the viewer.
// The suggestion's move has only a bound hand, or only orders.
func HintInMidTurn(ctx context.Context, view *duel.View, q duel.Question) (suggestion Suggestion, err error) {
	defer recoverAsError(&err)
	switch ask := q.Ask.(type) {
	case duel.AskHand:
		hand := quickAnswer(ctx, view, q).Hand
		return Suggestion{Move: Move{BoundHand: hand}, Share: 1, Reason: explainBinding(view, ask, hand)}, nil
	case duel.AskVictims:
		move := Move{Victims: ordersIn(q, quickAnswer(ctx, view, q))}
		return Suggestion{Move: move, Share: 1, Reason: explainOrders(view, move)}, nil
	default:
		return Suggestion{}, errors.New("there is no hint for this question")
	}
}

// explainOrders returns the reason for a move's orders, which are given once the spells of the set have landed.
func explainOrders(view *duel.View, move Move) Reason {
	x := newExplainer(view, true)
	played := x.lineFor(move).play()
	return Reason{Claims: x.victimClaims(move, played)}
}

// explainBinding returns the reason to bind one hand of the subject of the viewer's Paralysis or Charm Person.
func explainBinding(view *duel.View, ask duel.AskHand, hand duel.Hand) Reason {
	you, next := view.You, view.Now().Turn+1
	bound := views.Clone(view)
	subject := bound.Being(ask.Subject)
	subject.Effects = append(subject.Effects, duel.Effect{Spell: ask.Spell, From: next, Until: next, Hand: hand})

	moves := []Move{{Victims: ordersToRest(view)}, idleCharm(ask.Subject)}
	free := quietLine(view, true).with(you, moves...)
	line := quietLine(bound, true).with(you, moves...)
	claim := bindingClaim(line.play(), ask.Subject, hand)
	if ask.Spell == duel.CharmPerson || rulesets.HandState(view, ask.Subject).Last.Of(hand) == duel.Unseen {
		claim.Gesture = duel.Unseen // The gesture has yet to be picked, or repeats one that the viewer did not see.
	}
	if spells.AreAllies(spells.RosterOf(view), you, ask.Subject) {
		return Reason{Claims: []Claim{claim}}
	}

	var broken bestClaim
	for _, p := range pursuitsOf(free, ask.Subject) {
		target := p.hostileSubject(view)
		played, baseline := p.addTo(line, target).play(), p.addTo(free, target).play()
		_, isCast := played.castBy(p.wizard, p.Spell)
		_, isCastIfFree := baseline.castBy(p.wizard, p.Spell)
		if isCastIfFree && !isCast {
			breaks := Claim{Kind: Breaks, Line: played.line, Baseline: baseline.line, Wizard: p.wizard, Spell: p.Spell}
			broken.offer(breaks, p.Urgency())
		}
	}
	return Reason{Claims: append([]Claim{claim}, broken.claims...)}
}
