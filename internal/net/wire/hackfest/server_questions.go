package hackfest

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/net/wire"
)

// sendQuestion sends a question to the client. If no packet can express the question, it returns the usual answer.
func (s *server) sendQuestion(q wire.Question) []wire.Message {
	answerForClient := func(explanation string) []wire.Message {
		s.sendText(explanation)
		return []wire.Message{wire.Answer{ID: q.ID}}
	}
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		s.declinedHands = duel.NoHand
		s.sendPacket(&askGestures{})
	case duel.AskCharmedGesture:
		s.sendPacket(&askCharmGesture{target: int32(ask.Subject), hand: int32(ask.Hand)})
	case duel.AskSpells:
		offer := spells.OfferIn(ask)
		s.sendPacket(&askSpells{left: spellNumbers(offer.Of(duel.Left)), right: spellNumbers(offer.Of(duel.Right))})
	case duel.AskSubjects:
		s.sendPacket(newAskDirections(&s.view, ask))
	case duel.AskHand:
		s.closeGestureRun()
		if ask.Spell == duel.Paralysis {
			s.sendPacket(&askParalysisHand{target: int32(ask.Subject)})
		} else {
			s.sendPacket(&askCharmHand{target: int32(ask.Subject)})
		}
	case duel.AskVictims:
		s.closeGestureRun()
		s.sendPacket(newAskMonsters(ask))
	case duel.AskElement:
		s.closeGestureRun()
		return answerForClient("This dialect cannot ask which element, so the usual answer is given: fire.")
	case duel.AskRelease:
		return answerForClient(
			"This dialect cannot ask about releasing the banked spell, so the usual answer is given: no.")
	case duel.AskBank:
		return answerForClient("This dialect cannot ask which spell to bank, so the usual answer is given.")
	default:
		return answerForClient("This dialect cannot ask which spell Permanency takes, so the usual answer is given.")
	}
	s.openQuestions = append(s.openQuestions, q)
	return nil
}

// newAskDirections returns the packet that asks for subjects. It lists every being that either spell may be aimed at.
func newAskDirections(view *duel.View, ask duel.AskSubjects) *askDirections {
	var cast spells.Pair
	var targets []int32
	for _, aim := range ask.Aims {
		cast = cast.With(aim.Hand, aim.Spell)
		targets = addTargets(targets, aim.Legal)
	}
	if targets == nil {
		// A storm takes no subject, but a client may still expect a list to pick from.
		targets = addTargets(nil, spells.LegalVictims(spells.RosterOf(view), duel.Nobody))
	}
	return &askDirections{left: spellNumber(cast.Left), right: spellNumber(cast.Right), targets: targets}
}

// newAskMonsters returns the packet that asks for victims. It lists every being that any of the monsters may attack.
func newAskMonsters(ask duel.AskVictims) *askMonsters {
	p := &askMonsters{}
	for _, order := range ask.Orders {
		p.monsters = append(p.monsters, int32(order.Monster))
		p.targets = addTargets(p.targets, order.Legal)
	}
	return p
}

// addTargets adds beings to a sorted list of targets, leaving out duplicates and Nobody.
func addTargets(targets []int32, beings []duel.ID) []int32 {
	for _, id := range beings {
		if i, found := slices.BinarySearch(targets, int32(id)); !found && id != duel.Nobody {
			targets = slices.Insert(targets, i, int32(id))
		}
	}
	return targets
}
