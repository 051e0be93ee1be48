package duelscript

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// The methods in this file serve a caller that runs the referee itself, as the tutorial does, and follows a script
// while somebody else plays one of its wizards. They count sets of gestures from 0.

// linesFromSet returns the line that holds a set of gestures, and all the lines after it.
func (s *Script) linesFromSet(set int) []line {
	number := s.GestureLineNumbers()[set]
	i := slices.IndexFunc(s.lines, func(l line) bool { return l.number == number })
	return s.lines[i:]
}

// Answer returns the script's answer to a wizard's question in a set of gestures.
// If that answer is not legal for this question, Answer returns the usual answer.
func (s *Script) Answer(set int, wizard duel.ID, q duel.Question) duel.Answer {
	a := newAnswerer(s.seats, s.linesFromSet(set)[0].set)
	answer := a.answer(wizard, q)
	if a.err != nil {
		return q.Usual
	}
	return answer
}

// MeetsExpectations reports whether a game meets the expectations that follow a set of gestures in the script.
// The game must have just finished that set, and entries must hold what happened in it.
func (s *Script) MeetsExpectations(set int, game *rules.Game, entries []rules.Entry) bool {
	outcome := newOutcome(game, entries)
	for _, line := range s.linesFromSet(set)[1:] {
		if line.set != nil {
			break
		}
		if err := checkExpectations(s.seats, line.expectations, outcome); err != nil {
			return false
		}
	}
	return true
}

// cloneForEditing returns a copy of the script, and the copy's sets of gestures in order.
// Changing the cells and choices of those sets does not affect the original. Their indexOf maps are shared with it.
func (s *Script) cloneForEditing() (*Script, []*gestureSet) {
	clone := *s
	clone.lines = slices.Clone(s.lines)
	var sets []*gestureSet
	for i, line := range s.lines {
		if line.set == nil {
			continue
		}
		set := &gestureSet{cells: slices.Clone(line.set.cells), choices: slices.Clone(line.set.choices)}
		set.indexOf = line.set.indexOf
		clone.lines[i].set = set
		sets = append(sets, set)
	}
	return &clone, sets
}

// EndingWith returns a copy of the script in which a wizard's last gestures are replaced by the given pairs, such
// as "SW". If there are more pairs than sets of gestures, the first pairs are ignored.
func (s *Script) EndingWith(wizard duel.ID, pairs []string) (*Script, error) {
	edited, sets := s.cloneForEditing()
	n := min(len(sets), len(pairs))
	lastSets, lastPairs := sets[len(sets)-n:], pairs[len(pairs)-n:]
	for i, set := range lastSets {
		if err := set.cells[wizard-1].setGestures(lastPairs[i]); err != nil {
			return nil, err
		}
	}
	return edited, nil
}
