package hackfest

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/net/wire"
)

// A reply is a packet with which a client answers a question. It carries no question ID, so the server has to work out
// which of the open questions it is meant for.
type reply interface {
	// fit says how likely it is that the packet answers ask.
	fit(ask duel.Ask) fitness
	// answer converts the packet to a legal answer to ask, which must fit it. The usual answer, which the method may
	// modify, replaces whatever is illegal. The second result is false if anything had to be replaced.
	answer(s *server, ask duel.Ask, usual duel.Answer) (duel.Answer, bool)
}

// A fitness says how well a reply matches a question. Higher is better.
type fitness int

const (
	wrongKind fitness = iota
	rightKind
	rightKindAndSubject
)

// fitKind returns the fitness of a reply that answers any question of type A.
func fitKind[A duel.Ask](ask duel.Ask) fitness {
	if _, ok := ask.(A); ok {
		return rightKind
	}
	return wrongKind
}

// fitSubject ranks a reply higher if its target is the question's subject. The caller has checked the reply's kind.
func fitSubject(subject duel.ID, target int32) fitness {
	if int32(subject) == target {
		return rightKindAndSubject
	}
	return rightKind
}

// receiveAnswer closes the open question that a packet fits best, and returns the answer to it. If no question
// fits, the packet is not a reply or was meant for a question that has expired, and it is dropped.
func (s *server) receiveAnswer(p packet) []wire.Message {
	r, ok := p.(reply)
	if !ok {
		return nil
	}
	best, bestFit := -1, wrongKind
	for i, q := range s.openQuestions {
		if fit := r.fit(q.Ask); fit > bestFit {
			best, bestFit = i, fit
		}
	}
	if best < 0 {
		return nil
	}
	q := s.openQuestions[best]
	s.openQuestions = slices.Delete(s.openQuestions, best, best+1)

	usual := q.Usual
	usual.Targets = slices.Clone(usual.Targets)
	answer, legal := r.answer(s, q.Ask, usual)
	if !legal {
		s.sendText("That answer was not legal, so the usual answer was given in its place.")
	}
	return []wire.Message{wire.Answer{ID: q.ID, Answer: &answer}}
}

func (*gesturesUsed) fit(ask duel.Ask) fitness { return fitKind[duel.AskGestures](ask) }

func (p *gesturesUsed) answer(_ *server, _ duel.Ask, usual duel.Answer) (duel.Answer, bool) {
	left, leftOK := toEnum(p.left, duel.Knife)
	right, rightOK := toEnum(p.right, duel.Knife)
	if !leftOK || !rightOK {
		return usual, false
	}
	return duel.Answer{Gestures: duel.Gestures{Left: left, Right: right}}, true
}

func (p *charmGesture) fit(ask duel.Ask) fitness {
	if ask, ok := ask.(duel.AskCharmedGesture); ok {
		return fitSubject(ask.Subject, p.target)
	}
	return wrongKind
}

func (p *charmGesture) answer(_ *server, ask duel.Ask, usual duel.Answer) (duel.Answer, bool) {
	gesture, ok := toEnum(p.gesture, duel.Knife)
	if !ok || p.fit(ask) != rightKindAndSubject {
		return usual, false
	}
	return duel.Answer{Gesture: gesture}, true
}

func (p *charmHand) fit(ask duel.Ask) fitness { return fitHand(ask, duel.CharmPerson, p.target) }

func (p *charmHand) answer(_ *server, ask duel.Ask, usual duel.Answer) (duel.Answer, bool) {
	return handAnswer(ask.(duel.AskHand), usual, p.target, p.hand)
}

func (p *paralysisHand) fit(ask duel.Ask) fitness { return fitHand(ask, duel.Paralysis, p.target) }

func (p *paralysisHand) answer(_ *server, ask duel.Ask, usual duel.Answer) (duel.Answer, bool) {
	return handAnswer(ask.(duel.AskHand), usual, p.target, p.hand)
}

// fitHand returns the fitness of a reply that picks one of target's hands for a spell.
func fitHand(ask duel.Ask, spell duel.Spell, target int32) fitness {
	if ask, ok := ask.(duel.AskHand); ok && ask.Spell == spell {
		return fitSubject(ask.Subject, target)
	}
	return wrongKind
}

// handAnswer is the answer method of a reply that picks one of target's hands.
func handAnswer(ask duel.AskHand, usual duel.Answer, target, handNumber int32) (duel.Answer, bool) {
	hand, _ := toEnum(handNumber, duel.Right)
	if hand == duel.NoHand || int32(ask.Subject) != target {
		return usual, false
	}
	return duel.Answer{Hand: hand}, true
}

func (*spellsCast) fit(ask duel.Ask) fitness { return fitKind[duel.AskSpells](ask) }

// answer casts the spells that the client has named, and notes in s the hands for which it has named spell 0.
func (p *spellsCast) answer(s *server, ask duel.Ask, _ duel.Answer) (duel.Answer, bool) {
	offer := spells.OfferIn(ask.(duel.AskSpells))
	numbers := duel.Pair[int32]{Left: p.left, Right: p.right}
	var named spells.Pair
	legal := true
	for hand := duel.Left; hand <= duel.Right; hand++ {
		spell, _ := toSpell(numbers.Of(hand))
		switch {
		case offer.Of(hand).Has(spell):
			named = named.With(hand, spell)
		case numbers.Of(hand) == 0:
			s.declinedHands |= hand
		default:
			legal = false
		}
	}
	return duel.Answer{Spells: offer.Fill(named)}, legal
}

func (*directions) fit(ask duel.Ask) fitness { return fitKind[duel.AskSubjects](ask) }

// answer aims each spell at the target of its hand, or at nobody if the client has declined the spell.
func (p *directions) answer(s *server, ask duel.Ask, usual duel.Answer) (duel.Answer, bool) {
	targets := duel.Pair[int32]{Left: p.left, Right: p.right}
	answer := usual
	legal := true
	for i, aim := range ask.(duel.AskSubjects).Aims {
		target := duel.ID(targets.Of(aim.Hand))
		declined := aim.Hand&^s.declinedHands == duel.NoHand
		switch {
		case spells.IsStorm(aim.Spell):
			// A storm takes no subject, so whatever the client has picked is ignored.
		case declined && slices.Contains(aim.Legal, duel.Nobody):
			answer.Targets[i] = duel.Nobody
		case slices.Contains(aim.Legal, target):
			answer.Targets[i] = target
		default:
			legal = false
		}
	}
	return answer, legal
}

func (*monsterDirections) fit(ask duel.Ask) fitness { return fitKind[duel.AskVictims](ask) }

// answer gives each attack the first of the client's orders that names its monster and has not been used.
// An order that is left over makes the reply illegal.
func (p *monsterDirections) answer(_ *server, ask duel.Ask, usual duel.Answer) (duel.Answer, bool) {
	unused := slices.Clone(p.orders)
	answer := usual
	legal := true
	for i, attack := range ask.(duel.AskVictims).Orders {
		at := slices.IndexFunc(unused, func(order monsterOrder) bool { return order.monster == int32(attack.Monster) })
		if at < 0 {
			legal = false
			continue
		}
		if target := duel.ID(unused[at].target); slices.Contains(attack.Legal, target) {
			answer.Targets[i] = target
		} else {
			legal = false
		}
		unused = slices.Delete(unused, at, at+1)
	}
	return answer, legal && len(unused) == 0
}
