package lesson

import (
	"cmp"
	"hash/maphash"
	"iter"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/yield"
)

// A decision is one of the player's questions, with an answer to it.
type decision struct {
	// set is the index of the set of gestures in which the question is asked.
	set      int
	question duel.Question
	answer   duel.Answer
}

// A line is a way to meet the goal: the player's decisions from some position onwards, in order.
type line []decision

// A solver searches for lines in one lesson. It tries every legal answer depth first, with the real referee, and skips
// only gestures that leave a task too little time, and positions that it already knows to be lost.
type solver struct {
	hash maphash.Hash
	// lost holds the hashes of the positions between two sets from which there is no line.
	lost map[uint64]bool
}

func newSolver() *solver { return &solver{lost: map[uint64]bool{}} }

// solve returns a line from a position in which the player is asked a question, or nil if there is none.
func (s *solver) solve(p *position) line {
	yield.Point()
	question := p.question()
	next := &position{}
	for answer := range candidateAnswers(p, question) {
		next.copyFrom(p)
		if err := next.answer(answer); err != nil {
			continue
		}
		if rest, ok := s.playOn(next); ok {
			return slices.Insert(rest, 0, decision{set: p.finishedSets, question: question, answer: answer})
		}
	}
	return nil
}

// playOn advances a position, and reports whether the goal can be met from it. The line is empty if that takes no
// further decision.
func (s *solver) playOn(p *position) (line, bool) {
	switch p.advance(ignore) {
	case statusMet:
		return nil, true
	case statusMissed:
		return nil, false
	case statusAsked:
		found := s.solve(p)
		return found, found != nil
	default:
	}
	key := s.hashOf(p)
	if s.lost[key] {
		return nil, false
	}
	found, ok := s.playOn(p)
	s.lost[key] = !ok
	return found, ok
}

// markLost notes that there is no line from a position that is between two sets.
func (s *solver) markLost(p *position) { s.lost[s.hashOf(p)] = true }

// hashOf returns the hash of a position that is between two sets.
func (s *solver) hashOf(p *position) uint64 {
	s.hash.Reset()
	maphash.WriteComparable(&s.hash, p.finishedSets)
	maphash.WriteComparable(&s.hash, p.progress)
	p.referee.WriteState(&s.hash)
	return s.hash.Sum64()
}

// candidateAnswers yields the answers to a position's question that may lead to the goal, the most natural first.
func candidateAnswers(p *position, question duel.Question) iter.Seq[duel.Answer] {
	ask, isForGestures := question.Ask.(duel.AskGestures)
	if !isForGestures {
		return slices.Values(spells.LegalAnswers(question, math.MaxInt16))
	}
	return func(yield func(duel.Answer) bool) {
		for _, gestures := range candidateGestures(p) {
			for _, answer := range answersWithGestures(p, ask, gestures) {
				if !yield(answer) {
					return
				}
			}
		}
	}
}

// candidateGestures returns the player's gestures, less those that surrender or that leave a task too little time.
// Those that bring the tasks nearest come first, and among them those that move the fewest hands.
func candidateGestures(p *position) []duel.Gestures {
	type candidate struct {
		gestures duel.Gestures
		cost     int
	}
	var candidates []candidate
	binding, _ := p.referee.Being(playerWizard).Binding()
	isBound := binding.Spell != duel.NoSpell // The hands may then not do what the player picks.
	for right := range duel.Unseen {
		for left := range duel.Unseen {
			gestures := duel.Gestures{Left: left, Right: right}
			setsNeeded, isInTime := setsNeededAfter(p, gestures)
			if isBound || isInTime && !hands.IsSurrender(gestures) {
				candidates = append(candidates, candidate{gestures, setsNeeded*costOfSet + movingHands(gestures)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	sorted := make([]duel.Gestures, len(candidates))
	for i, c := range candidates {
		sorted[i] = c.gestures
	}
	return sorted
}

// costOfSet makes one more set of gestures count for more than moving both hands.
const costOfSet = 3

// setsNeededAfter returns how many more sets of gestures the open tasks need in all once the player has made some
// gestures, and reports whether there is time for each of them.
func setsNeededAfter(p *position, gestures duel.Gestures) (total int, isInTime bool) {
	prefixes, offer := p.referee.Rules().Matcher().After(p.referee.Being(playerWizard).Prefixes(), gestures, false)
	ready := p.readySpells() | offer.Left | offer.Right | offer.Both
	for task := range p.lesson.goal.openTasks(p.progress) {
		needed := task.setsNeeded(prefixes, ready)
		if needed >= p.setsLeft() {
			return total, false
		}
		total += needed
	}
	return total, true
}

// movingHands counts the hands that do something.
func movingHands(gestures duel.Gestures) int {
	count := 0
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if gestures.Of(hand) != duel.Nothing {
			count++
		}
	}
	return count
}

// plannedTurn returns the line's decisions in its first set of gestures, in the form that the coach points out.
func (l line) plannedTurn() *spells.PlannedTurn {
	turn := &spells.PlannedTurn{}
	plan := &turn.Plan
	for _, d := range l {
		if d.set != l[0].set {
			break
		}
		switch ask := d.question.Ask.(type) {
		case duel.AskGestures:
			turn.Gestures = d.answer.Gestures
			turn.Orders = d.answer.Orders
		case duel.AskCharmedGesture:
			turn.CharmedGesture = d.answer.Gesture
		case duel.AskSpells:
			plan.Spells = d.answer.Spells
		case duel.AskRelease:
			plan.Release = &d.answer.Release
		case duel.AskBank:
			plan.Bank = &d.answer.Hand
		case duel.AskExtend:
			plan.Extend = d.answer.Hand
		case duel.AskElement:
			turn.Element = d.answer.Element
		case duel.AskHand:
			turn.Hand = d.answer.Hand
		case duel.AskSubjects:
			for i, aim := range ask.Aims {
				subject := duel.PlannedSubject{Spell: aim.Spell, Hand: aim.Hand, Subject: d.answer.Targets[i]}
				plan.Subjects = append(plan.Subjects, subject)
			}
		case duel.AskVictims:
			for i, order := range ask.Orders {
				victim := duel.PlannedVictim{Monster: order.Monster, Victim: d.answer.Targets[i]}
				plan.Victims = append(plan.Victims, victim)
			}
		}
	}
	return turn
}
