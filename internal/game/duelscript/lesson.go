package duelscript

import (
	"errors"
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

// The methods in this file serve a caller that runs the referee itself, as the tutorial does, and follows a script
// while somebody else plays one of its wizards. They count sets of gestures from 0.

// setAt returns the set of gestures with an index, which must exist.
func (s *Script) setAt(index int) *gestureSet {
	for _, line := range s.lines {
		if line.set == nil {
			continue
		}
		if index == 0 {
			return line.set
		}
		index--
	}
	return nil
}

// WithRules returns a copy of the script that is played by other rules of the same variant.
func (s *Script) WithRules(ruleset *rulesets.Ruleset) *Script {
	changed := *s
	changed.rules = ruleset
	return &changed
}

// Answer returns the script's answer to a wizard's question in a set of gestures.
// If that answer is not legal for this question, Answer returns the usual answer.
func (s *Script) Answer(set int, wizard duel.ID, q duel.Question) duel.Answer {
	a := newAnswerer(s.seats, s.setAt(set))
	answer := a.answer(wizard, q)
	if a.err != nil {
		return q.Usual
	}
	return answer
}

// Dice returns dice that make the rolls which the script writes in a set of gestures, where those are legal.
func (s *Script) Dice(set int) rules.Dice { return writtenRolls{seats: s.seats, set: s.setAt(set)} }

// writtenRolls implements [rules.Dice] with the rolls of one line of gestures. It keeps no state, so that the copies of
// a game can share it.
type writtenRolls struct {
	seats nameTable
	set   *gestureSet
}

// Victim implements [rules.Dice].
func (w writtenRolls) Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID {
	a := newAnswerer(w.seats, w.set)
	return a.chooseVictim(monster, legal, victim)
}

// Gesture implements [rules.Dice].
func (w writtenRolls) Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	if i, ok := w.set.indexOf[choiceKey{kind: choiceRoll, being: wizard}]; ok {
		roll := w.set.choices[i].answer
		return roll.Hand, roll.Gesture
	}
	return hand, gesture
}

// A Check is an expectation about a wizard's cast, or about a being's hit points or state.
type Check struct {
	Being duel.ID
	// IsNegated is true if the check is written with "!=".
	IsNegated bool
	// Spell is NoSpell unless the check is about a cast. Subject is nil if the spell may have any subject.
	Spell   duel.Spell
	Subject *duel.ID
	// State is the value of a check on a state.
	State duel.State

	property property
	// hp is the value of a check on hit points.
	hp int
}

// Checks returns all the script's expectations. It fails if one of them cannot be a [Check].
func (s *Script) Checks() ([]Check, error) {
	var checks []Check
	for _, line := range s.lines {
		for _, e := range line.expectations {
			check, err := newCheck(s.seats, e)
			if err != nil {
				return nil, &Error{File: s.file, Line: line.number, Err: err}
			}
			checks = append(checks, check)
		}
	}
	return checks, nil
}

func newCheck(seats nameTable, e expectation) (Check, error) {
	check := Check{Being: e.being, IsNegated: e.isNegated, property: e.property}
	var err error
	switch e.property {
	case propertyHP:
		check.hp, err = strconv.Atoi(e.want)
	case propertyState:
		err = check.State.UnmarshalText([]byte(e.want))
	case propertyCast:
		check.Spell, check.Subject, err = parseCast(seats, e.want)
	default:
		err = errors.New("a lesson's goal can check only cast, hp and state")
	}
	return check, err
}

// IsAboutCast reports whether the check is about a spell that its wizard casts.
func (c Check) IsAboutCast() bool { return c.property == propertyCast }

// IsAboutState reports whether the check is about its being's state.
func (c Check) IsAboutState() bool { return c.property == propertyState }

// IsAboutStatusOf reports whether the check is about a being's hit points or state.
func (c Check) IsAboutStatusOf(being duel.ID) bool { return c.Being == being && !c.IsAboutCast() }

// MatchesCast reports whether a cast is the one that the check names, and worked. It ignores IsNegated.
func (c Check) MatchesCast(cast duel.Cast) bool {
	hasSubject := c.Subject == nil || *c.Subject == cast.Subject
	return cast.Caster == c.Being && cast.Spell == c.Spell && hasSubject && hasWorked(cast)
}

// HoldsFor reports whether a check on hit points or on a state is true of a being's status.
func (c Check) HoldsFor(status rules.Status) bool {
	if c.IsAboutState() {
		return (status.State == c.State) != c.IsNegated
	}
	return (status.HP == c.hp) != c.IsNegated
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
