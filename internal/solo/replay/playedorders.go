package replay

// This file finds what a wizard played under rules that take all his orders at once.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
)

// answersOf returns a wizard's answers in order, without those that he took back. Under these rules he gives one for
// each set in which he gestures, until he forfeits. A witnessed copy has none.
func (d *Duel) answersOf(wizard duel.ID) []duel.Answer {
	var answers []duel.Answer
	for _, input := range d.Inputs {
		switch {
		case input.Wizard != wizard:
		case input.Kind == record.TakeBack:
			answers = answers[:max(0, len(answers)-1)]
		case input.Kind == record.Answer && input.Answer == nil:
			answers = append(answers, duel.Answer{})
		case input.Kind == record.Answer:
			answers = append(answers, *input.Answer)
		}
	}
	return answers
}

// findOrderedMove returns the viewer's move in the view's current set of gestures, given all his answers and the events
// of that set. If there is no answer for the set, it makes do with the events.
func findOrderedMove(view *duel.View, answers []duel.Answer, events []duel.Event) playedMove {
	if !views.AwaitsGestures(view, view.You) || isSettledByForfeit(events, view.You) {
		return playedMove{}
	}
	if n := len(view.Being(view.You).Moves); n < len(answers) {
		move := advice.MoveFromOrders(view, answers[n].Gestures, answers[n].Orders)
		return playedMove{Move: move, canJudge: true, hasRealOrders: true}
	}
	made, hasGestured := findGestures(events, view.You)
	hidesOrders := func(event duel.Event) bool { return mayHideOrders(view, event) }
	if !hasGestured || slices.ContainsFunc(events, hidesOrders) {
		return playedMove{}
	}
	return playedMove{Move: advice.MoveFromOrders(view, made, ordersShownBy(view, events)), canJudge: true}
}

// mayHideOrders reports whether an event of the view's current set may come of other picks or orders than the viewer's
// events show.
func mayHideOrders(view *duel.View, event duel.Event) bool {
	switch e := event.(type) {
	case duel.Gestured:
		isOneHandForced := e.Forced == duel.Left || e.Forced == duel.Right
		binding := rulesets.HandState(view, view.You).Next()
		isSurprise := binding.Hand == duel.NoHand && binding.Spell != duel.Fear
		return e.Wizard == view.You && (isOneHandForced && isSurprise || e.Gestures.Left == duel.Unseen)
	case duel.Cast:
		isAtNewMonster := e.Subject != duel.Nobody && view.Being(e.Subject) == nil
		mayBeAtHand := isAtNewMonster || e.Subject == duel.Nobody && e.Failure != ""
		return e.Spell == duel.CharmMonster || e.Caster == view.You && mayBeAtHand
	case duel.Banked:
		return e.Wizard == view.You
	case duel.Ordered:
		monster := view.Being(e.Monster)
		return monster == nil || monster.Master == view.You && view.Being(e.Victim) == nil
	default:
		return false
	}
}

// ordersShownBy returns the viewer's orders in the view's current set, from events of which none may hide any.
func ordersShownBy(view *duel.View, events []duel.Event) *duel.Orders {
	orders := &duel.Orders{}
	for _, event := range events {
		switch e := event.(type) {
		case duel.Gestured:
			if e.Forced == duel.Left || e.Forced == duel.Right {
				order := duel.BindingOrder{Subject: e.Wizard, Hand: e.Forced}
				if forced := e.Gestures.Of(e.Forced); forced != duel.Unseen {
					order.Gesture = forced
				}
				orders.Bindings = append(orders.Bindings, order)
			}
		case duel.Cast:
			if e.Caster == view.You {
				addCastOrders(orders, e)
			}
		case duel.Ordered:
			if view.Being(e.Monster).Master == view.You {
				order := duel.VictimOrder{Monster: duel.Target{Being: e.Monster}, Victim: duel.Target{Being: e.Victim}}
				orders.Victims = append(orders.Victims, order)
			}
		}
	}
	return orders
}

// addCastOrders adds the orders that led to one of their giver's casts.
func addCastOrders(orders *duel.Orders, cast duel.Cast) {
	orders.Release = orders.Release || cast.Released
	orders.Spells = orders.Spells.With(cast.Hand, cast.Spell)
	orders.Subjects = orders.Subjects.With(cast.Hand, &duel.Target{Being: cast.Subject})
	if cast.Permanent {
		orders.Extend = duel.Left // The left hand stands for both.
		if cast.Hand == duel.Right {
			orders.Extend = duel.Right
		}
	}
}
