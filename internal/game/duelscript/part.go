package duelscript

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// This file is for following a script while somebody else takes one of its parts.

// Setup returns the duel's terms.
func (s *Script) Setup() rules.Setup {
	return rules.Setup{Seats: slices.Clone(s.seats), Limit: s.limit}
}

// GestureLineNumbers returns the number in the file of each line of gestures.
func (s *Script) GestureLineNumbers() (numbers []int) {
	for _, l := range s.lines {
		if l.set != nil {
			numbers = append(numbers, l.number)
		}
	}
	return numbers
}

// from returns the lines from a set of gestures on, which is counted from 0.
func (s *Script) from(set int) []line {
	number := s.GestureLineNumbers()[set]
	return s.lines[slices.IndexFunc(s.lines, func(l line) bool { return l.number == number }):]
}

// Answer returns what a set's line says to a wizard's question, or the usual answer if that is not legal now.
func (s *Script) Answer(set int, wizard duel.ID, q duel.Question) duel.Answer {
	p := &player{script: s, set: s.from(set)[0].set, uses: map[key]int{}}
	if a := p.decide(wizard, q); p.fault == nil {
		return a
	}
	return q.Usual
}

// MeetsExpectations reports whether the expectations that follow a set hold in a game which has just finished it, with those entries.
func (s *Script) MeetsExpectations(set int, game *rules.Game, entries []rules.Entry) bool {
	now := outcomeOf(game, entries)
	for _, l := range s.from(set)[1:] {
		if l.set != nil {
			break
		}
		if s.check(l.expects, now) != nil {
			return false
		}
	}
	return true
}

// edited returns a copy of the script whose sets of gestures have been through edit, with how many come after each.
func (s *Script) edited(edit func(set *set, later int)) *Script {
	copied, later := *s, len(s.GestureLineNumbers())
	copied.lines = slices.Clone(s.lines)
	for i, l := range s.lines {
		if l.set != nil {
			later--
			copied.lines[i].set = &set{slices.Clone(l.set.cells), slices.Clone(l.set.choices)}
			edit(copied.lines[i].set, later)
		}
	}
	return &copied
}

// Mirrored returns the script with one wizard's hands swapped.
func (s *Script) Mirrored(wizard duel.ID) *Script {
	return s.edited(func(set *set, _ int) {
		g := &set.cells[wizard-1].gestures
		g.Left, g.Right = g.Right, g.Left
		for i, c := range set.choices {
			if c.being == wizard && c.hand != duel.NoHand {
				set.choices[i].hand = c.hand.Other()
			}
		}
	})
}

// EndingWith returns the script with those pairs of gestures, such as "SW", in place of a wizard's last ones.
func (s *Script) EndingWith(wizard duel.ID, pairs []string) (other *Script, err error) {
	other = s.edited(func(set *set, later int) {
		if later < len(pairs) {
			err = cmp.Or(err, set.cells[wizard-1].readGestures(pairs[len(pairs)-1-later]))
		}
	})
	return other, err
}
