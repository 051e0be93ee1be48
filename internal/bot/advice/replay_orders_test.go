package advice_test

// This file is the part of replay_test.go for rules that take all orders at once.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
)

// beginOrderedSet takes the next move of each wizard who is being asked for orders.
func (r *replayer) beginOrderedSet() {
	for _, prompt := range r.game.OpenPrompts() {
		if moves := r.left[prompt.Wizard]; len(moves) > 0 {
			r.now[prompt.Wizard], r.left[prompt.Wizard] = moves[0], moves[1:]
		}
	}
}

func (r *replayer) answerWithOrders(wizard duel.ID, legal *duel.OrderChoices) duel.Answer {
	move := r.now[wizard]
	answer := duel.Answer{Gestures: move.Gestures, Orders: &duel.Orders{}}
	binding, _ := r.game.Being(wizard).Binding()
	if binding.Spell == duel.Maladroitness && move.Gestures.Right == duel.Nothing {
		answer.Gestures.Right = move.Gestures.Left
	}
	if move.Orders != nil {
		*answer.Orders = *move.Orders
		answer.Orders.Bindings = slices.Clone(move.Orders.Bindings)
	} else {
		orderSpells(answer.Orders, move, legal)
		r.orderMonsters(answer.Orders, wizard, legal)
	}
	for _, ask := range legal.Bindings {
		isAsked := func(o duel.BindingOrder) bool { return o.Subject == ask.Subject }
		if !slices.ContainsFunc(answer.Orders.Bindings, isAsked) {
			answer.Orders.Bindings = append(answer.Orders.Bindings, r.nameHand(wizard, ask.Subject))
		}
	}
	return answer
}

func orderSpells(orders *duel.Orders, move advice.Move, legal *duel.OrderChoices) {
	var subjects duel.Pair[duel.Target]
	for _, aimed := range move.Spells {
		if aimed.Hand == duel.NoHand {
			orders.Release = true
		}
		orders.Spells = orders.Spells.With(aimed.Hand, aimed.Spell)
		subject := duel.Target{Being: aimed.Subject, Hand: aimed.SubjectHand}
		if slices.Contains(legal.Targets, subject) {
			subjects = subjects.With(aimed.Hand, subject)
		}
	}
	orders.Subjects.Left, orders.Subjects.Right = &subjects.Left, &subjects.Right
}

func (r *replayer) orderMonsters(orders *duel.Orders, wizard duel.ID, legal *duel.OrderChoices) {
	you := r.line.View.You
	for _, monster := range legal.Monsters {
		victim, isOrdered := you, wizard != you
		if r.game.AreAllies(wizard, you) {
			victim = duel.Nobody
		}
		if moves := r.line.Moves[wizard]; len(moves) > 0 {
			for _, planned := range slices.Backward(moves[0].Victims) {
				if planned.Monster == monster.Being {
					victim, isOrdered = planned.Victim, true
				}
			}
		}
		if target := (duel.Target{Being: victim}); isOrdered && slices.Contains(legal.Targets, target) {
			orders.Victims = append(orders.Victims, duel.VictimOrder{Monster: monster, Victim: target})
		}
	}
}

func (r *replayer) nameHand(wizard, subject duel.ID) duel.BindingOrder {
	order := duel.BindingOrder{Subject: subject, Hand: duel.Left}
	if supposed := r.line.Secrets[subject-1].BoundHand; supposed != duel.NoHand {
		order.Hand = supposed
	}
	if moves := r.line.Moves[wizard]; len(moves)-len(r.left[wizard]) > 1 && moves[0].BoundHand != duel.NoHand {
		order.Hand = moves[0].BoundHand
	}
	order.Gesture = r.now[subject].Gestures.Of(order.Hand)
	if gesture, ok := r.now[wizard].Charmed[subject]; ok {
		order.Gesture = gesture
	}
	return order
}

// being returns the being that a target stands for.
func (all events) being(target duel.Target) duel.ID {
	if target.Hand == duel.NoHand {
		return target.Being
	}
	for i, event := range all {
		if summoned, ok := event.(duel.Summoned); ok {
			if summons, _ := all[i-1].(duel.Cast); summons.Caster == target.Being && summons.Hand == target.Hand {
				return summoned.Monster
			}
		}
	}
	return duel.Nobody
}

// holdsOfOrders is [holds] for a claim that only a move with orders has.
func holdsOfOrders(c advice.Claim, all events) bool {
	view := c.Line.View
	subject := all.being(duel.Target{Being: c.Subject, Hand: c.SubjectHand})
	if subject == duel.Nobody && c.SubjectHand != duel.NoHand {
		return false
	}
	switch c.Kind {
	case advice.AimsAtHand:
		return has(all, func(e duel.Cast) bool {
			return e.Caster == view.You && e.Spell == c.Spell && e.Subject == subject
		})
	case advice.Extends:
		return has(all, func(e duel.Enchanted) bool { return e.Effect.Spell == c.Spell && e.Effect.Permanent })
	default:
		monster := all.monsterAfter(view, all.being(c.Monster))
		return monster.Kind == c.MonsterKind && monster.Master == view.You && monster.StandingVictim == subject
	}
}

// monsterAfter returns a monster's kind, master and standing victim after the events, which begin at a view.
func (all events) monsterAfter(view *duel.View, id duel.ID) duel.Being {
	var monster duel.Being
	if known := view.Being(id); known != nil {
		monster = *known
	}
	for _, event := range all {
		switch e := event.(type) {
		case duel.Summoned:
			if e.Monster == id {
				monster = duel.Being{Kind: e.Kind, Master: e.Master, StandingVictim: e.StandingVictim}
			}
		case duel.MasterChanged:
			if e.Monster == id {
				monster.Master = e.Master
			}
		case duel.Ordered:
			if e.Monster == id {
				monster.StandingVictim = e.Victim
			}
		}
	}
	return monster
}
