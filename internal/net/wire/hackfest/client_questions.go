package hackfest

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/net/wire"
)

// maxAttacksPerMonster is how often a monster can attack in one turn. A hasted monster attacks twice.
const maxAttacksPerMonster = 2

// receiveQuestion turns a packet into a question, and supplies the legal and usual answers, which packets leave out.
// It ignores a packet that is not a question.
func (c *client) receiveQuestion(p packet) {
	var q wire.Question
	switch p := p.(type) {
	case *askGestures:
		if c.gesturesAsked || len(c.view.Turns) == 0 {
			c.beginSet(unnumberedTurn) // this server does not send roundBegin
		}
		c.gesturesAsked = true
		q.Ask = duel.AskGestures{}
	case *askCharmGesture:
		hand, _ := toEnum(p.hand, duel.Right)
		q.Ask = duel.AskCharmedGesture{Subject: c.ids.local[p.target], Hand: hand}
	case *askCharmHand:
		q = handQuestion(duel.CharmPerson, c.ids.local[p.target])
	case *askParalysisHand:
		q = handQuestion(duel.Paralysis, c.ids.local[p.target])
	case *askSpells:
		q = c.spellsQuestion(p)
	case *askDirections:
		q = c.subjectsQuestion(p)
	case *askMonsters:
		q = c.victimsQuestion(p)
	}
	if q.Ask == nil {
		return
	}
	c.lastQuestionID++
	q.ID = c.lastQuestionID
	q.Seconds = wire.SecondsAllowed(q.Ask, c.view.TurnSeconds)
	c.openQuestions[q.ID] = q.Ask
	c.received = append(c.received, q)
}

func handQuestion(spell duel.Spell, subject duel.ID) wire.Question {
	return wire.Question{Ask: duel.AskHand{Spell: spell, Subject: subject}, Usual: duel.Answer{Hand: duel.Left}}
}

// parseSpell returns the spell with a number. If there is none, it marks the current packet as malformed.
func (c *client) parseSpell(number int32) duel.Spell {
	spell, ok := toSpell(number)
	if !ok {
		c.failf("there is no spell %d", number)
	}
	return spell
}

// spellsQuestion returns the question that asks which spells to cast.
// If no spell is offered, it answers the server itself and returns the zero Question.
func (c *client) spellsQuestion(p *askSpells) wire.Question {
	var offer spells.Offer
	addSpells := func(numbers []int32, oneHanded *spells.Set) {
		for _, number := range numbers {
			spell := c.parseSpell(number)
			if spells.IsTwoHanded(spell) {
				offer.Both |= spells.SetOf(spell)
			} else if spell != duel.NoSpell {
				*oneHanded |= spells.SetOf(spell)
			}
		}
	}
	addSpells(p.left, &offer.Left)
	addSpells(p.right, &offer.Right)
	if offer == (spells.Offer{}) {
		c.write(encode(&spellsCast{}))
		return wire.Question{}
	}
	return wire.Question{Ask: offer.Ask(), Usual: duel.Answer{Spells: offer.Usual()}}
}

// subjectsQuestion returns the question that asks for the subjects of the client's spells.
// If no spell is being cast, it answers the server itself and returns the zero Question.
func (c *client) subjectsQuestion(p *askDirections) wire.Question {
	roster := spells.RosterOf(&c.view)
	listed := c.ids.allLocal(p.targets)
	cast := spells.Pair{Left: c.parseSpell(p.left), Right: c.parseSpell(p.right)}
	if spells.IsTwoHanded(cast.Right) {
		cast.Left = cast.Right
	}
	var ask duel.AskSubjects
	var usual duel.Answer
	for hand := duel.Left; hand <= duel.Right; hand++ {
		castingHands := spells.CastingHands(cast, hand)
		if castingHands == duel.NoHand || hand == duel.Right && spells.IsTwoHanded(cast.Left) {
			continue
		}
		spell := cast.Of(hand)
		legal := slices.DeleteFunc(spells.Classic.LegalSubjects(roster, spell), func(id duel.ID) bool {
			return id != duel.Nobody && !slices.Contains(listed, id)
		})
		if len(legal) == 0 {
			// The server's rules differ from ours, so its list is all that there is to go by.
			legal = append(slices.Clone(listed), duel.Nobody)
		}
		ask.Aims = append(ask.Aims, duel.Aim{Spell: spell, Hand: castingHands, Legal: legal})
		usual.Targets = append(usual.Targets, preferredOrLast(legal, spells.UsualSubject(roster, c.view.You, spell)))
	}
	if ask.Aims == nil {
		c.write(encode(&directions{}))
		return wire.Question{}
	}
	return wire.Question{Ask: ask, Usual: usual}
}

// victimsQuestion returns the question that asks whom the client's monsters attack.
// If no known monster is listed, it answers the server itself and returns the zero Question.
func (c *client) victimsQuestion(p *askMonsters) wire.Question {
	monsters := c.ids.allLocal(p.monsters)
	if len(monsters) > maxAttacksPerMonster*len(c.view.Beings) {
		c.failf("orders were asked for more monsters than there are")
		return wire.Question{}
	}
	if len(monsters) == 0 {
		c.write(encode(&monsterDirections{}))
		return wire.Question{}
	}
	roster := spells.RosterOf(&c.view)
	var ask duel.AskVictims
	var usual duel.Answer
	for _, monster := range monsters {
		legal := slices.DeleteFunc(spells.LegalVictims(roster, monster), func(id duel.ID) bool {
			return id != duel.Nobody && !slices.Contains(p.targets, c.ids.remote[id])
		})
		usualVictim := spells.UsualVictim(roster, c.view.You, c.view.Being(monster).Victim)
		ask.Orders = append(ask.Orders, duel.Order{Monster: monster, Legal: legal})
		usual.Targets = append(usual.Targets, preferredOrLast(legal, usualVictim))
	}
	return wire.Question{Ask: ask, Usual: usual}
}

// preferredOrLast returns the preferred target if it is legal, and otherwise the last legal target.
// A hackfest server sends no usual answer, so the client picks one that the server is sure to accept.
func preferredOrLast(legal []duel.ID, preferred duel.ID) duel.ID {
	if slices.Contains(legal, preferred) {
		return preferred
	}
	return legal[len(legal)-1]
}

// answerPacket returns the packet that gives an answer, or nil if ask is nil.
// It remembers the gestures or the bound hand that the answer chooses, since a server need not report those back.
func (d *duelState) answerPacket(ask duel.Ask, answer duel.Answer) packet {
	switch ask := ask.(type) {
	case duel.AskGestures:
		d.ownGestures = &answer.Gestures
		return &gesturesUsed{left: int32(answer.Gestures.Left), right: int32(answer.Gestures.Right)}
	case duel.AskCharmedGesture:
		return &charmGesture{target: d.ids.remote[ask.Subject], gesture: int32(answer.Gesture)}
	case duel.AskSpells:
		return &spellsCast{left: spellNumber(answer.Spells.Left), right: spellNumber(answer.Spells.Right)}
	case duel.AskHand:
		if ask.Subject.IsWizard() {
			d.boundHands[ask.Subject] = answer.Hand
		}
		if ask.Spell == duel.Paralysis {
			return &paralysisHand{target: d.ids.remote[ask.Subject], hand: int32(answer.Hand)}
		}
		return &charmHand{target: d.ids.remote[ask.Subject], hand: int32(answer.Hand)}
	case duel.AskSubjects:
		var targets duel.Pair[int32]
		for i, aim := range ask.Aims {
			targets = targets.With(aim.Hand, d.ids.remote[answer.Targets[i]])
		}
		return &directions{left: targets.Left, right: targets.Right}
	case duel.AskVictims:
		p := &monsterDirections{}
		for i, order := range ask.Orders {
			target := d.ids.remote[answer.Targets[i]]
			p.orders = append(p.orders, monsterOrder{monster: d.ids.remote[order.Monster], target: target})
		}
		return p
	default:
		return nil
	}
}
