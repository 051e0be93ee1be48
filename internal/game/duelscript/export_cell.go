package duelscript

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A cellDraft collects the words of one cell of a script that is being exported.
type cellDraft struct {
	makesGestures bool
	gestures      duel.Gestures
	// choices holds words such as "L@Bob", in the order in which the referee asked for them.
	choices []string
	// orders holds the orders that came with the gestures, until their set has been played. It may be nil.
	orders *duel.Orders
	// askedBindings lists the wizards for whom those orders could name a hand.
	askedBindings []duel.AskHand
	// elements holds "fire" or "ice" for each elemental that the wizard was asked about.
	elements []string
	forfeits bool
	// rolls holds the words for Confusion's rolls. They are written after "forfeit", since a forfeit waits for
	// every choice that is written before it.
	rolls []string
}

// String returns the cell as it is written in a script.
func (c *cellDraft) String() string {
	words := []string{idleCell}
	if c.makesGestures {
		words[0] = formatGestures(c.gestures)
	}
	words = append(words, c.choices...)
	if len(c.elements) > 0 {
		words = append(words, "element="+strings.Join(c.elements, ","))
	}
	if c.forfeits {
		words = append(words, "forfeit")
	}
	words = append(words, c.rolls...)
	return strings.Join(words, " ")
}

// addAnswer adds the words for a legal answer. A usual answer needs no words, but the gestures, the elements, a
// bound hand and the subject of a released spell are always written.
func (c *cellDraft) addAnswer(seats nameTable, q duel.Question, answer duel.Answer) {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		c.gestures = answer.Gestures
		if ask.Orders != nil {
			c.orders, c.askedBindings = answer.Orders, ask.Orders.Bindings
		}
	case duel.AskCharmedGesture:
		if answer.Gesture != q.Usual.Gesture {
			c.addChoice(seats.name(ask.Subject) + ".gesture=" + answer.Gesture.String())
		}
	case duel.AskSpells:
		if answer.Spells != q.Usual.Spells {
			c.addSpells(answer.Spells)
		}
	case duel.AskRelease:
		if answer.Release {
			c.addChoice("release")
		}
	case duel.AskBank:
		if answer.Hand != q.Usual.Hand {
			c.addChoice("bank=" + formatHand(answer.Hand))
		}
	case duel.AskExtend:
		if answer.Hand != q.Usual.Hand {
			c.addChoice("extend=" + formatHand(answer.Hand))
		}
	case duel.AskElement:
		c.elements = append(c.elements, strings.TrimSuffix(answer.Element.String(), elementalSuffix))
	case duel.AskHand:
		c.addChoice(seats.name(ask.Subject) + ".hand=" + formatHand(answer.Hand))
	case duel.AskSubjects:
		c.addSubjects(seats, ask.Aims, answer.Targets, q.Usual.Targets)
	case duel.AskVictims:
		if !slices.Equal(answer.Targets, q.Usual.Targets) {
			for i, order := range ask.Orders {
				c.choices = appendVictim(c.choices, order.Monster, seats.name(answer.Targets[i]))
			}
		}
	}
}

func (c *cellDraft) addChoice(word string) { c.choices = append(c.choices, word) }

// addSpells adds a word such as "L=missile" for each spell that is cast.
func (c *cellDraft) addSpells(cast spells.Pair) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if spells.CastingHands(cast, hand) != duel.NoHand {
			c.addChoice(formatHand(hand) + "=" + cast.Of(hand).String())
		}
	}
}

// addSubjects adds a word such as "L@Bob" for each spell that is not aimed at its usual subject.
// The subject of a released spell is appended to the word "release", which the cell already has.
func (c *cellDraft) addSubjects(seats nameTable, aims []duel.Aim, subjects, usual []duel.ID) {
	for i, aim := range aims {
		atSubject := "@" + seats.name(subjects[i])
		if aim.Hand == duel.NoHand {
			c.choices[slices.Index(c.choices, "release")] += atSubject
		} else if subjects[i] != usual[i] {
			c.addChoice(formatHand(aim.Hand) + atSubject)
		}
	}
}

// appendVictim appends a word such as "m1@Bob". If the last word already gives the same monster a victim, this is a
// hasted monster's second attack, and appendVictim extends that word instead, as in "m1@Bob,Cy".
func appendVictim(words []string, monster duel.ID, victim string) []string {
	prefix := monster.String() + "@"
	if last := len(words) - 1; last >= 0 && strings.HasPrefix(words[last], prefix) {
		words[last] += "," + victim
		return words
	}
	return append(words, prefix+victim)
}
