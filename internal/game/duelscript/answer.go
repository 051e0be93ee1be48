package duelscript

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/spells"
)

// decide answers one question from the line, with the usual answer for what it leaves out.
func (p *player) decide(wizard duel.ID, q duel.Question) duel.Answer {
	a := q.Usual
	a.Targets = slices.Clone(a.Targets)
	written := func(m matter, being duel.ID) {
		if c, ok := p.take(m, being, duel.NoHand); ok {
			a = c.value
			if err := q.Ask.Check(a); err != nil {
				p.refuse(c, err)
			}
		}
	}
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		a.Gestures = p.set.cells[wizard-1].gestures
	case duel.AskCharmedGesture:
		written(ofGesture, ask.Subject)
	case duel.AskSpells:
		a.Spells = p.spells(wizard, spells.OfferIn(ask))
	case duel.AskRelease:
		_, a.Release = p.take(ofRelease, wizard, duel.NoHand)
	case duel.AskBank:
		written(ofBank, wizard)
	case duel.AskExtend:
		written(ofExtend, wizard)
	case duel.AskElement:
		if c, ok := p.take(ofElement, wizard, duel.NoHand); ok {
			a.Element = c.elements[min(p.uses[c.key], len(c.elements))-1]
		}
	case duel.AskHand:
		written(ofHand, ask.Subject)
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			a.Targets[i] = p.subject(wizard, aim, a.Targets[i])
		}
	case duel.AskVictims:
		for i, order := range ask.Orders {
			a.Targets[i] = p.victim(order.Monster, order.Legal, a.Targets[i])
		}
	}
	return a
}

func (p *player) spells(wizard duel.ID, offer spells.Offer) spells.Pair {
	var named spells.Pair
	var choices []choice
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if c, ok := p.take(ofSpell, wizard, hand); ok {
			named, choices = named.With(hand, c.value.Spells.Left), append(choices, c)
		}
	}
	spells := offer.Fill(named)
	for _, c := range choices {
		switch s := named.Of(c.hand); {
		case !offer.Of(c.hand).Has(s):
			p.refuse(c, fmt.Errorf("%s's %v hand did not complete that spell", p.script.name(wizard), c.hand))
		case spells.Of(c.hand) != s:
			p.refuse(c, fmt.Errorf("%v takes both hands", spells.Left))
		}
	}
	return spells
}

func (p *player) subject(wizard duel.ID, aim duel.Aim, usual duel.ID) duel.ID {
	hand := aim.Hand
	if hand == duel.BothHands {
		hand = duel.Left
	}
	c, ok := p.take(ofSubject, wizard, hand)
	if !ok {
		return usual
	}
	subject := c.value.Targets[0]
	if !slices.Contains(aim.Legal, subject) {
		p.refuse(c, fmt.Errorf("%v cannot be aimed at %s, only at %s", aim.Spell, p.script.name(subject), p.script.oneOf(aim.Legal)))
	}
	return subject
}

// victim gives a monster's next victim, whether it is ordered or rolled.
func (p *player) victim(monster duel.ID, legal []duel.ID, otherwise duel.ID) duel.ID {
	c, ok := p.take(ofVictim, monster, duel.NoHand)
	if !ok {
		return otherwise
	}
	victim := c.value.Targets[min(p.uses[c.key], len(c.value.Targets))-1]
	if !slices.Contains(legal, victim) {
		p.refuse(c, fmt.Errorf("%v cannot attack %s, only %s", monster, p.script.name(victim), p.script.oneOf(legal)))
		return otherwise
	}
	return victim
}

// Victim implements [rules.Dice].
func (p *player) Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID {
	victim = p.victim(monster, legal, victim)
	p.scribe.roll(p.game, record.Roll{Being: monster, Victim: victim})
	p.forfeit() // the reckoning may come before any other question
	return victim
}

// Gesture implements [rules.Dice].
func (p *player) Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	if c, ok := p.take(ofRoll, wizard, duel.NoHand); ok {
		hand, gesture = c.value.Hand, c.value.Gesture
	}
	p.scribe.roll(p.game, record.Roll{Being: wizard, Hand: hand, Gesture: gesture})
	p.forfeit() // the reckoning may come before any other question
	return hand, gesture
}
