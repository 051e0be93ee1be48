package bot

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// bestOrders returns the orders that go with the gestures that the apprentice has picked, under rules that take them
// all at once. It never banks a spell or makes one permanent.
func (s *situation) bestOrders(view *duel.View, choices *duel.OrderChoices, picked duel.Gestures) *duel.Orders {
	own := rulesets.HandState(view, view.You)
	made, _ := own.Next().Apply(picked)
	orders := &duel.Orders{Release: choices.CanRelease && s.valueNow(s.self.Bank) >= minReleaseValue}
	orders.Spells, _ = s.bestSpells(own.After(made).Completed())

	roster := spells.RosterOf(view)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		spell := orders.Spells.Of(hand)
		subject := s.bestSubject(spell)
		if spells.IsOffensive(spell) && subject != spells.UsualSubject(roster, view.You, spell) {
			orders.Subjects = orders.Subjects.With(hand, &duel.Target{Being: subject})
		}
	}
	for _, bound := range choices.Bindings {
		hand := moreDangerousHand(rulesets.HandState(view, bound.Subject))
		orders.Bindings = append(orders.Bindings, duel.BindingOrder{Subject: bound.Subject, Hand: hand})
	}
	orders.Victims = s.bestVictimOrders(view, choices, orders.Spells)
	return orders
}

// bestVictimOrders returns an order for each monster that the apprentice has, or is charming with one of those spells.
func (s *situation) bestVictimOrders(view *duel.View, choices *duel.OrderChoices, cast spells.Pair) []duel.VictimOrder {
	var ask duel.AskVictims
	var orders []duel.VictimOrder
	isCharming := cast.Left == duel.CharmMonster || cast.Right == duel.CharmMonster
	for _, monster := range choices.Monsters {
		switch {
		case monster.Hand != duel.NoHand:
		case view.Being(monster.Being).Master == view.You:
			order := duel.Order{Monster: monster.Being, Legal: []duel.ID{s.foe.ID, s.monster.ID}}
			ask.Orders = append(ask.Orders, order)
		case isCharming && monster.Being == s.monster.ID:
			orders = append(orders, duel.VictimOrder{Monster: monster, Victim: duel.Target{Being: s.foe.ID}})
		}
	}
	for i, victim := range s.bestVictims(view, ask, slices.Repeat([]duel.ID{s.foe.ID}, len(ask.Orders))) {
		monster := duel.Target{Being: ask.Orders[i].Monster}
		orders = append(orders, duel.VictimOrder{Monster: monster, Victim: duel.Target{Being: victim}})
	}
	return orders
}
