package wire

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// ask puts a question, or returns the usual answer to one that the 27 messages cannot put.
func (s *hackfestServer) ask(q Question) []Message {
	usual := func(text string) []Message {
		s.note(text)
		return []Message{Answer{ID: q.ID}}
	}
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		s.declined = duel.NoHand
		s.send(&askGestures{})
	case duel.AskCharmedGesture:
		s.send(&askCharmGesture{int32(ask.Subject), int32(ask.Hand)})
	case duel.AskSpells:
		offer := spells.OfferIn(ask)
		s.send(&askSpells{numbers(offer.Of(duel.Left).List()), numbers(offer.Of(duel.Right).List())})
	case duel.AskSubjects:
		s.send(s.directionsFor(ask))
	case duel.AskHand:
		s.closeGestures()
		if ask.Spell == duel.Paralysis {
			s.send(&askParalysisHand{int32(ask.Subject)})
		} else {
			s.send(&askCharmHand{int32(ask.Subject)})
		}
	case duel.AskVictims:
		s.closeGestures()
		p := &askMonsters{}
		for _, order := range ask.Orders {
			p.monsters, p.targets = append(p.monsters, int32(order.Monster)), union(p.targets, order.Legal)
		}
		s.send(p)
	case duel.AskElement:
		s.closeGestures()
		return usual("This dialect cannot ask which element, so the usual answer is given: fire.")
	case duel.AskRelease:
		return usual("This dialect cannot ask about releasing the banked spell, so the usual answer is given: no.")
	case duel.AskBank:
		return usual("This dialect cannot ask which spell to bank, so the usual answer is given.")
	default:
		return usual("This dialect cannot ask which spell Permanency takes, so the usual answer is given.")
	}
	s.open = append(s.open, q)
	return nil
}

func (s *hackfestServer) directionsFor(ask duel.AskSubjects) *askDirections {
	var chosen spells.Pair
	var targets []int32
	for _, aim := range ask.Aims {
		chosen, targets = chosen.With(aim.Hand, aim.Spell), union(targets, aim.Legal)
	}
	if targets == nil {
		// A storm takes no subject, but a client may well pick one from the list.
		targets = union(nil, spells.Victims(spells.RosterOf(&s.view), duel.Nobody))
	}
	return &askDirections{int32(chosen.Left), int32(chosen.Right), targets}
}

// union adds beings to a sorted list. It leaves out nobody, who is no being.
func union(list []int32, beings []duel.ID) []int32 {
	for _, id := range beings {
		if i, found := slices.BinarySearch(list, int32(id)); !found && id != duel.Nobody {
			list = slices.Insert(list, i, int32(id))
		}
	}
	return list
}

func (s *hackfestServer) Receive(f Frame) ([]Message, error) {
	p, err := decode(f)
	switch p := p.(type) {
	case *clientDetails:
		return []Message{Hello{Name: p.name}}, nil
	case *gesturesUsed:
		return reply(s, nil, p.gestures), nil
	case *charmGesture:
		return s.replyGesture(p), nil
	case *spellsCast:
		return reply(s, nil, func(ask duel.AskSpells, _ duel.Answer) (duel.Answer, bool) { return s.spells(ask, p) }), nil
	case *directions:
		return reply(s, nil, func(ask duel.AskSubjects, usual duel.Answer) (duel.Answer, bool) { return s.subjects(ask, usual, p) }), nil
	case *monsterDirections:
		return reply(s, nil, p.victims), nil
	case *charmHand:
		return s.replyHand(duel.CharmPerson, p.target, p.hand), nil
	case *paralysisHand:
		return s.replyHand(duel.Paralysis, p.target, p.hand), nil
	default:
		return nil, err
	}
}

// reply closes the open question of kind A that fits best, with what read makes
// of the client's message. Read always gives a legal answer, and says whether
// the client's own was one. With no such question open, the message was owed to
// one that has expired, and is dropped.
func reply[A duel.Ask](s *hackfestServer, fit func(A) int, read func(ask A, usual duel.Answer) (duel.Answer, bool)) []Message {
	var best A
	at, bestFit := -1, 0
	for i, q := range s.open {
		if ask, ok := q.Ask.(A); ok {
			score := 1
			if fit != nil {
				score = fit(ask)
			}
			if score > bestFit {
				best, at, bestFit = ask, i, score
			}
		}
	}
	if at < 0 {
		return nil
	}
	q := s.open[at]
	s.open = slices.Delete(s.open, at, at+1)
	q.Usual.Targets = slices.Clone(q.Usual.Targets)
	answer, legal := read(best, q.Usual)
	if !legal {
		s.note("That answer was not legal, so the usual answer was given in its place.")
	}
	return []Message{Answer{ID: q.ID, Answer: &answer}}
}

// fitOf prefers the question about the target that the client named.
func fitOf(subject duel.ID, target int32) int {
	if int32(subject) == target {
		return 2
	}
	return 1
}

func (s *hackfestServer) replyGesture(p *charmGesture) []Message {
	fit := func(ask duel.AskCharmedGesture) int { return fitOf(ask.Subject, p.target) }
	return reply(s, fit, func(ask duel.AskCharmedGesture, usual duel.Answer) (duel.Answer, bool) {
		if gesture, ok := numbered(p.gesture, duel.Knife); ok && int32(ask.Subject) == p.target {
			return duel.Answer{Gesture: gesture}, true
		}
		return usual, false
	})
}

func (s *hackfestServer) replyHand(spell duel.Spell, target, hand int32) []Message {
	fit := func(ask duel.AskHand) int {
		if ask.Spell != spell {
			return 0
		}
		return fitOf(ask.Subject, target)
	}
	return reply(s, fit, func(ask duel.AskHand, usual duel.Answer) (duel.Answer, bool) {
		if hand, _ := numbered(hand, duel.Right); hand != duel.NoHand && int32(ask.Subject) == target {
			return duel.Answer{Hand: hand}, true
		}
		return usual, false
	})
}

func (s *hackfestServer) spells(ask duel.AskSpells, p *spellsCast) (duel.Answer, bool) {
	offer, given, legal := spells.OfferIn(ask), duel.Pair[int32]{Left: p.left, Right: p.right}, true
	var named spells.Pair
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if spell, _ := numbered(given.Of(hand), duel.Stab); offer.Of(hand).Has(spell) {
			named = named.With(hand, spell)
		} else if given.Of(hand) == 0 {
			s.declined |= hand
		} else {
			legal = false
		}
	}
	return duel.Answer{Spells: offer.Fill(named)}, legal
}

func (s *hackfestServer) subjects(ask duel.AskSubjects, a duel.Answer, p *directions) (duel.Answer, bool) {
	given, legal := duel.Pair[int32]{Left: p.left, Right: p.right}, true
	for i, aim := range ask.Aims {
		target := duel.ID(given.Of(aim.Hand))
		declined := aim.Hand&^s.declined == duel.NoHand
		switch {
		case spells.IsStorm(aim.Spell):
		case declined && slices.Contains(aim.Legal, duel.Nobody):
			a.Targets[i] = duel.Nobody
		case slices.Contains(aim.Legal, target):
			a.Targets[i] = target
		default:
			legal = false
		}
	}
	return a, legal
}

func (p *gesturesUsed) gestures(_ duel.AskGestures, usual duel.Answer) (duel.Answer, bool) {
	left, leftOK := numbered(p.left, duel.Knife)
	right, rightOK := numbered(p.right, duel.Knife)
	if !leftOK || !rightOK {
		return usual, false
	}
	return duel.Answer{Gestures: duel.Gestures{Left: left, Right: right}}, true
}

// victims gives each order the first unused pair that names its monster.
func (p *monsterDirections) victims(ask duel.AskVictims, a duel.Answer) (duel.Answer, bool) {
	pairs, legal := slices.Clone(p.pairs), true
	for i, order := range ask.Orders {
		at := slices.IndexFunc(pairs, func(pair [2]int32) bool { return pair[0] == int32(order.Monster) })
		if at >= 0 && slices.Contains(order.Legal, duel.ID(pairs[at][1])) {
			a.Targets[i] = duel.ID(pairs[at][1])
		} else {
			legal = false
		}
		if at >= 0 {
			pairs = slices.Delete(pairs, at, at+1)
		}
	}
	return a, legal && len(pairs) == 0
}
