package duelscript

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// unusedReasons explains, for each kind of choice, why the referee might not ask for it.
var unusedReasons = map[choiceKind]string{
	choiceSpell: "the hands completed no spell that can be cast",
	choiceSubject: "that hand has no spell to aim " +
		"(a two-handed spell is aimed with L@, and a banked one when it is released)",
	choiceRelease:        "the bank is empty",
	choiceBank:           "Delayed Effect has no choice to offer",
	choiceExtend:         "Permanency has no choice to offer",
	choiceElement:        "no elemental is summoned for this wizard",
	choiceRoll:           "Confusion rolls nothing for this wizard",
	choiceBoundHand:      "no Paralysis or Charm Person needs that wizard's hand named",
	choiceCharmedGesture: "no charmer picks that wizard's gesture",
	choiceVictim:         "the monster has no such attack for a master or a roll to direct",
	choiceOrder:          "this wizard gives no orders in this line",
}

// An answerer answers the referee's questions from one line of gestures. Its methods keep the first error in a field
// instead of returning it, because the referee also asks through [rules.Dice], whose methods cannot fail.
type answerer struct {
	seats nameTable
	set   *gestureSet
	// uses counts how often the referee has asked for each of the line's choices.
	uses map[choiceKey]int
	// err describes the first choice that has proved illegal or unused.
	err error
}

func newAnswerer(seats nameTable, set *gestureSet) answerer {
	return answerer{seats: seats, set: set, uses: map[choiceKey]int{}}
}

// use returns the line's choice for a decision, if the line has one, and counts that choice as asked for.
func (a *answerer) use(key choiceKey) (choice, bool) {
	i, ok := a.set.indexOf[key]
	if !ok {
		return choice{}, false
	}
	a.uses[key]++
	return a.set.choices[i], true
}

// hasUnusedValues reports whether the referee has yet to ask for some value of a choice.
func (a *answerer) hasUnusedValues(c choice) bool { return a.uses[c.choiceKey] < c.requiredUses() }

// hasUsedAll reports whether the referee has asked for every value of the choices.
func (a *answerer) hasUsedAll(choices []choice) bool {
	return !slices.ContainsFunc(choices, a.hasUnusedValues)
}

// reject notes that a choice is wrong, unless an earlier choice has already been rejected.
func (a *answerer) reject(c choice, cause error) {
	if a.err == nil {
		a.err = fmt.Errorf("%s: %w", c.word, cause)
	}
}

// rejectUnusedChoices rejects the line's choices that the referee never asked for.
func (a *answerer) rejectUnusedChoices() {
	for _, c := range a.set.choices {
		if a.hasUnusedValues(c) {
			a.reject(c, errors.New("nobody was asked for this: "+unusedReasons[c.kind]))
		}
	}
}

// answer returns the line's answer to a wizard's question. Whatever the line leaves out gets the usual answer.
func (a *answerer) answer(wizard duel.ID, q duel.Question) duel.Answer {
	answer := q.Usual
	answer.Targets = slices.Clone(answer.Targets)
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		answer.Gestures = a.set.cells[wizard-1].gestures
		if ask.Orders != nil {
			answer.Orders = a.orders(wizard, ask.Orders)
		}
	case duel.AskCharmedGesture:
		return a.writtenOrUsual(choiceKey{kind: choiceCharmedGesture, being: ask.Subject}, q)
	case duel.AskSpells:
		answer.Spells = a.chooseSpells(wizard, spells.OfferIn(ask))
	case duel.AskRelease:
		_, answer.Release = a.use(choiceKey{kind: choiceRelease, being: wizard})
	case duel.AskBank:
		return a.writtenOrUsual(choiceKey{kind: choiceBank, being: wizard}, q)
	case duel.AskExtend:
		return a.writtenOrUsual(choiceKey{kind: choiceExtend, being: wizard}, q)
	case duel.AskElement:
		if c, ok := a.use(choiceKey{kind: choiceElement, being: wizard}); ok {
			answer.Element = valueForUse(c.elements, a.uses[c.choiceKey])
		}
	case duel.AskHand:
		return a.writtenOrUsual(choiceKey{kind: choiceBoundHand, being: ask.Subject}, q)
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			answer.Targets[i] = a.chooseSubject(wizard, aim, answer.Targets[i])
		}
	case duel.AskVictims:
		for i, order := range ask.Orders {
			answer.Targets[i] = a.chooseVictim(order.Monster, order.Legal, answer.Targets[i])
		}
	}
	return answer
}

// writtenOrUsual answers a question that a single choice decides. If the line lacks that choice, it returns the
// usual answer.
func (a *answerer) writtenOrUsual(key choiceKey, q duel.Question) duel.Answer {
	c, ok := a.use(key)
	if !ok {
		return q.Usual
	}
	if err := q.Ask.Check(c.answer); err != nil {
		a.reject(c, err)
	}
	return c.answer
}

// chooseSpells returns the spells that the line names for a wizard's hands, completed to a legal answer.
func (a *answerer) chooseSpells(wizard duel.ID, offer spells.Offer) spells.Pair {
	var named spells.Pair
	var choices []choice
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if c, ok := a.use(choiceKey{kind: choiceSpell, being: wizard, hand: hand}); ok {
			named = named.With(hand, c.spell)
			choices = append(choices, c)
		}
	}
	cast := offer.Fill(named)
	for _, c := range choices {
		switch {
		case !offer.Of(c.hand).Has(c.spell):
			a.reject(c, fmt.Errorf("%s's %v hand did not complete that spell", a.seats.name(wizard), c.hand))
		case cast.Of(c.hand) != c.spell:
			a.reject(c, fmt.Errorf("%v takes both hands", cast.Left))
		}
	}
	return cast
}

// chooseSubject returns the subject that the line gives one of a wizard's spells, or usual if it gives none.
func (a *answerer) chooseSubject(wizard duel.ID, aim duel.Aim, usual duel.ID) duel.ID {
	hand := aim.Hand
	if hand == duel.BothHands {
		hand = duel.Left // A two-handed spell is aimed with "L@".
	}
	c, ok := a.use(choiceKey{kind: choiceSubject, being: wizard, hand: hand})
	if !ok {
		return usual
	}
	subject := c.answer.Targets[0]
	if !slices.Contains(aim.Legal, subject) {
		a.reject(c, fmt.Errorf("%v cannot be aimed at %s, only at %s",
			aim.Spell, a.seats.name(subject), a.seats.formatAlternatives(aim.Legal)))
	}
	return subject
}

// chooseVictim returns the victim that the line gives a monster's next attack, whether its master orders the attack
// or Confusion rolls for it. It returns fallback if the line gives no legal victim.
func (a *answerer) chooseVictim(monster duel.ID, legal []duel.ID, fallback duel.ID) duel.ID {
	c, victim, ok := a.useVictim(monster)
	if !ok {
		return fallback
	}
	if !slices.Contains(legal, victim) {
		a.rejectVictim(c, victim, legal)
		return fallback
	}
	return victim
}

// useVictim is like use, for a monster's next attack. It also returns the victim that the choice gives that attack.
func (a *answerer) useVictim(monster duel.ID) (c choice, victim duel.ID, ok bool) {
	c, ok = a.use(choiceKey{kind: choiceVictim, being: monster})
	if !ok {
		return choice{}, duel.Nobody, false
	}
	return c, valueForUse(c.answer.Targets, a.uses[c.choiceKey]), true
}

// rejectVictim rejects a choice for giving its monster a victim that is not among the legal ones.
func (a *answerer) rejectVictim(c choice, victim duel.ID, legal []duel.ID) {
	a.reject(c, fmt.Errorf("%v cannot attack %s, only %s",
		c.being, a.seats.name(victim), a.seats.formatAlternatives(legal)))
}

// valueForUse returns the value for the nth use of a choice, counted from 1. The last value serves for all later uses.
func valueForUse[T duel.ID | duel.Kind](values []T, n int) T { return values[min(n, len(values))-1] }
