package plan

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// An orderKey names one blow of one monster.
type orderKey struct {
	monster duel.ID
	again   bool
}

type victimsForm struct {
	*Plan
	ask   duel.AskVictims
	usual duel.Answer
}

func (victimsForm) prompt() narrate.Phrase { return narrate.Text("Give your monsters their orders") }

func (f victimsForm) key(i int) orderKey {
	monster := f.ask.Orders[i].Monster
	return orderKey{monster, slices.ContainsFunc(f.ask.Orders[:i], func(o duel.Order) bool { return o.Monster == monster })}
}

// ordered returns the victim that the player gave an order, if it can still be attacked.
func (f victimsForm) ordered(i int) (duel.ID, bool) {
	victim, ok := f.victims[f.key(i)]
	return victim, ok && slices.Contains(f.ask.Orders[i].Legal, victim)
}

func (f victimsForm) answer() duel.Answer {
	targets := slices.Clone(f.usual.Targets)
	for i := range targets {
		if victim, ok := f.ordered(i); ok {
			targets[i] = victim
		}
	}
	return duel.Answer{Targets: targets}
}

// remember makes the victims on show the player's own orders.
func (f victimsForm) remember() {
	for i, victim := range f.answer().Targets {
		f.victims[f.key(i)] = victim
	}
}

// settled is false only if a monster needs a new victim and there is more than one enemy.
func (f victimsForm) settled() bool {
	for i, order := range f.ask.Orders {
		previous := f.view.Being(order.Monster).Victim
		if _, ok := f.ordered(i); !ok && (previous == duel.Nobody || previous != f.usual.Targets[i]) {
			return len(spells.Enemies(spells.RosterOf(f.view), f.view.You)) <= 1
		}
	}
	return true
}

func (f victimsForm) fields() (fields []Field) {
	for i, victim := range f.answer().Targets {
		key, verb := f.key(i), " attacks"
		if key.again {
			verb = " attacks next"
		}
		fields = append(fields, f.aiming(fmt.Sprint("order ", key), f.teller().Name(key.monster).Capitalised().String()+verb, Aim{
			From: key.monster, To: victim, Legal: f.ask.Orders[i].Legal, Set: func(id duel.ID) { f.victims[key] = id },
		}))
	}
	return fields
}
