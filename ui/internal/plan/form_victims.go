package plan

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// An orderKey identifies one attack of one monster.
type orderKey struct {
	monster duel.Target
	// isSecond marks a hasted monster's second attack.
	isSecond bool
}

// String returns the key of the attack's field.
func (k orderKey) String() string { return fmt.Sprint("order ", k.monster, " ", k.isSecond) }

// A victimsForm is the form for whom each of the player's monsters attacks.
type victimsForm struct {
	plan  *Plan
	ask   duel.AskVictims
	usual duel.Answer
}

func (victimsForm) instruction() narrate.Phrase {
	return narrate.Text("Give your monsters their orders")
}

// key returns the key of the order with that index in the question.
func (f victimsForm) key(i int) orderKey {
	monster := f.ask.Orders[i].Monster
	isSecond := slices.ContainsFunc(f.ask.Orders[:i], func(o duel.Order) bool { return o.Monster == monster })
	return orderKey{monster: duel.Target{Being: monster}, isSecond: isSecond}
}

// chosenVictim returns the victim that the player chose for the order with that index.
// It reports false if he chose none, or if that victim is no longer legal.
func (f victimsForm) chosenVictim(i int) (duel.ID, bool) {
	victim, ok := f.plan.victims[f.key(i)]
	return victim.Being, ok && slices.Contains(f.ask.Orders[i].Legal, victim.Being)
}

func (f victimsForm) answer() duel.Answer {
	targets := slices.Clone(f.usual.Targets)
	for i := range targets {
		if victim, ok := f.chosenVictim(i); ok {
			targets[i] = victim
		}
	}
	return duel.Answer{Targets: targets}
}

func (f victimsForm) addTo(plan *duel.Plan) {
	plan.Victims = nil
	for i, victim := range f.answer().Targets {
		plan.Victims = append(plan.Victims, duel.PlannedVictim{Monster: f.ask.Orders[i].Monster, Victim: victim})
	}
}

// isRoutine reports whether the question is not worth showing, although no plan has settled it. It reports false only
// if some monster needs a new victim, and there is more than one enemy to choose from.
func (f victimsForm) isRoutine() bool {
	for i, order := range f.ask.Orders {
		_, isChosen := f.chosenVictim(i)
		previous := f.plan.player.view.Being(order.Monster).Victim
		needsNewVictim := !isChosen && (previous == duel.Nobody || previous != f.usual.Targets[i])
		if needsNewVictim {
			return !f.plan.player.hasSeveralEnemies()
		}
	}
	return true
}

// fields returns one field for each attack.
func (f victimsForm) fields() []Field {
	var fields []Field
	narrator := f.plan.player.narrator()
	for i, victim := range f.answer().Targets {
		key := f.key(i)
		label := narrator.Name(key.monster.Being).Capitalised().String() + " attacks"
		if key.isSecond {
			label += " next"
		}
		aim := Aim{
			From:  key.monster,
			To:    duel.Target{Being: victim},
			Legal: targetsOf(f.ask.Orders[i].Legal),
			Set:   func(target duel.Target) { f.plan.victims[key] = target },
		}
		fields = append(fields, withAim(Field{Key: key.String(), Label: label}, aim, narrator))
	}
	return fields
}
