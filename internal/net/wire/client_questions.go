package wire

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// question turns a packet into a question, with the legal and usual answers that it leaves unsaid.
func (c *hackfestClient) question(p packet) {
	var q Question
	switch p := p.(type) {
	case *askGestures:
		if c.asked || len(c.view.Turns) == 0 {
			c.beginTurn(0) // this server sends no 28
		}
		c.asked, q.Ask = true, duel.AskGestures{}
	case *askCharmGesture:
		hand, _ := numbered(p.hand, duel.Right)
		q.Ask = duel.AskCharmedGesture{Subject: c.ours[p.target], Hand: hand}
	case *askCharmHand:
		q.Ask, q.Usual.Hand = duel.AskHand{Spell: duel.CharmPerson, Subject: c.ours[p.target]}, duel.Left
	case *askParalysisHand:
		q.Ask, q.Usual.Hand = duel.AskHand{Spell: duel.Paralysis, Subject: c.ours[p.target]}, duel.Left
	case *askSpells:
		q = c.spellsQuestion(p)
	case *askDirections:
		q = c.subjectsQuestion(p)
	case *askMonsters:
		q = c.victimsQuestion(p)
	}
	if q.Ask != nil {
		c.lastID++
		q.ID, q.Seconds = c.lastID, SecondsAllowed(q.Ask, c.view.TurnSeconds)
		c.open[q.ID] = q.Ask
		c.inbox = append(c.inbox, q)
	}
}

func (c *hackfestClient) spell(n int32) duel.Spell {
	spell, ok := numbered(n, duel.Stab)
	if !ok {
		c.refuse(fmt.Sprintf("there is no spell %d", n))
	}
	return spell
}

func (c *hackfestClient) spellsQuestion(p *askSpells) Question {
	var offer spells.Offer
	gather := func(list []int32, oneHanded *spells.Set) {
		for _, n := range list {
			if spell := c.spell(n); spells.TwoHanded(spell) {
				offer.Both |= spells.SetOf(spell)
			} else if spell != duel.NoSpell {
				*oneHanded |= spells.SetOf(spell)
			}
		}
	}
	gather(p.left, &offer.Left)
	gather(p.right, &offer.Right)
	if offer == (spells.Offer{}) {
		c.out(encode(&spellsCast{})) // there is nothing to decide
		return Question{}
	}
	return Question{Ask: offer.Ask(), Usual: duel.Answer{Spells: offer.Usual()}}
}

func (c *hackfestClient) subjectsQuestion(p *askDirections) Question {
	roster, listed := spells.RosterOf(&c.view), c.beings(p.targets)
	chosen := spells.Pair{Left: c.spell(p.left), Right: c.spell(p.right)}
	if spells.TwoHanded(chosen.Right) {
		chosen.Left = chosen.Right
	}
	var ask duel.AskSubjects
	var usual duel.Answer
	for hand := duel.Left; hand <= duel.Right; hand++ {
		casting, spell := spells.CastingHands(chosen, hand), chosen.Of(hand)
		if casting == duel.NoHand || hand == duel.Right && spells.TwoHanded(chosen.Left) {
			continue
		}
		legal := slices.DeleteFunc(spells.Subjects(roster, spell), func(id duel.ID) bool {
			return id != duel.Nobody && !slices.Contains(listed, id)
		})
		if len(legal) == 0 {
			legal = append(slices.Clone(listed), duel.Nobody)
		}
		ask.Aims = append(ask.Aims, duel.Aim{Spell: spell, Hand: casting, Legal: legal})
		usual.Targets = append(usual.Targets, among(legal, spells.UsualSubject(roster, c.view.You, spell)))
	}
	if ask.Aims == nil {
		c.out(encode(&directions{}))
		return Question{}
	}
	return Question{Ask: ask, Usual: usual}
}

func (c *hackfestClient) victimsQuestion(p *askMonsters) Question {
	roster := spells.RosterOf(&c.view)
	var ask duel.AskVictims
	var usual duel.Answer
	// A monster is listed once for each attack, so twice at most.
	monsters := c.beings(p.monsters)
	if len(monsters) > 2*len(c.view.Beings) {
		c.refuse("orders were asked for more monsters than there are")
		return Question{}
	}
	for _, monster := range monsters {
		legal := slices.DeleteFunc(spells.Victims(roster, monster), func(id duel.ID) bool {
			return id != duel.Nobody && !slices.Contains(p.targets, c.theirs[id])
		})
		ask.Orders = append(ask.Orders, duel.Order{Monster: monster, Legal: legal})
		usual.Targets = append(usual.Targets, among(legal, spells.UsualVictim(roster, c.view.You, c.view.Being(monster).Victim)))
	}
	if ask.Orders == nil {
		c.out(encode(&monsterDirections{}))
		return Question{}
	}
	return Question{Ask: ask, Usual: usual}
}

// among returns the usual target if the server allows it, and otherwise the last that it does.
func among(legal []duel.ID, usual duel.ID) duel.ID {
	if slices.Contains(legal, usual) {
		return usual
	}
	return legal[len(legal)-1]
}

// Send takes a Hello, or a legal and explicit Answer.
func (c *hackfestClient) Send(m Message) ([]Message, error) {
	switch m := m.(type) {
	case Hello:
		c.out(encode(&clientDetails{m.Name}))
	case Answer:
		if p := c.reply(c.open[m.ID], *m.Answer); p != nil {
			c.out(encode(p))
		}
		delete(c.open, m.ID)
	}
	return nil, nil
}

func (c *hackfestClient) reply(ask duel.Ask, a duel.Answer) packet {
	switch ask := ask.(type) {
	case duel.AskGestures:
		c.picked = &a.Gestures
		return &gesturesUsed{int32(a.Gestures.Left), int32(a.Gestures.Right)}
	case duel.AskCharmedGesture:
		return &charmGesture{c.theirs[ask.Subject], int32(a.Gesture)}
	case duel.AskSpells:
		return &spellsCast{int32(a.Spells.Left), int32(a.Spells.Right)}
	case duel.AskHand:
		if ask.Subject.IsWizard() {
			c.bound[ask.Subject] = a.Hand
		}
		if ask.Spell == duel.Paralysis {
			return &paralysisHand{c.theirs[ask.Subject], int32(a.Hand)}
		}
		return &charmHand{c.theirs[ask.Subject], int32(a.Hand)}
	case duel.AskSubjects:
		var targets duel.Pair[int32]
		for i, aim := range ask.Aims {
			targets = targets.With(aim.Hand, c.theirs[a.Targets[i]])
		}
		return &directions{targets.Left, targets.Right}
	case duel.AskVictims:
		p := &monsterDirections{}
		for i, order := range ask.Orders {
			p.pairs = append(p.pairs, [2]int32{c.theirs[order.Monster], c.theirs[a.Targets[i]]})
		}
		return p
	default:
		return nil
	}
}
