// Package duelscript reads, plays and writes duels in the .duel notation, which docs/scripts.md describes.
//
// [Read] parses a script, and [Script.Play] runs it through the referee and checks its expectations.
// [Script.Record] converts a script to a record, and [Export] converts a record to a script.
package duelscript

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/safetext"
)

// A Script is a parsed duel script. Playing it does not modify it.
type Script struct {
	// file is the name by which errors and reports refer to the script.
	file  string
	seats nameTable
	// rules is never nil.
	rules *rulesets.Ruleset
	// limit is the turn limit, or 0 if the script sets none.
	limit int
	// lines holds the lines of gestures and the expect lines, in order.
	lines []line
}

// Setup returns the referee's setup for the script's duel. The caller may modify it.
func (s *Script) Setup() rules.Setup {
	return rules.Setup{Seats: slices.Clone(s.seats), Limit: s.limit, Rules: s.rules}
}

// GestureLineNumbers returns the line number in the file of each set of gestures.
func (s *Script) GestureLineNumbers() []int {
	var numbers []int
	for _, line := range s.lines {
		if line.set != nil {
			numbers = append(numbers, line.number)
		}
	}
	return numbers
}

// A line is either a set of gestures or a list of expectations.
type line struct {
	// number is the line's number in the file, counted from 1.
	number int
	// set is nil for an expect line.
	set          *gestureSet
	expectations []expectation
}

// A gestureSet is a line such as "SD L@Bob | P-": one set of gestures and the choices that go with it.
type gestureSet struct {
	// cells has one cell for each wizard, in seat order.
	cells []cell
	// choices holds the choices of all the cells.
	choices []choice
	// indexOf maps each decision to the index in choices of the choice that makes it.
	indexOf map[choiceKey]int
}

// A cell is one wizard's part of a gestureSet.
type cell struct {
	// idle is true if the wizard makes no gestures in this set, which is written ".".
	idle     bool
	gestures duel.Gestures
	forfeits bool
	// beforeForfeit holds the choices that are written before the word "forfeit". The wizard makes them first.
	beforeForfeit []choice
}

// A choiceKind says what a choice decides.
type choiceKind uint8

const (
	choiceSpell          choiceKind = iota // L=missile
	choiceSubject                          // L@Bob, and the subject in release@Bob
	choiceRelease                          // release
	choiceBank                             // bank=R
	choiceExtend                           // extend=R
	choiceElement                          // element=ice
	choiceRoll                             // roll=RC
	choiceBoundHand                        // Bob.hand=R
	choiceCharmedGesture                   // Bob.gesture=P
	choiceVictim                           // m1@Bob
	choiceOrder                            // m1@Bob or Ann.L@Bob, under rules that take all orders at once
)

// A choiceKey identifies one decision within a set of gestures.
type choiceKey struct {
	kind choiceKind
	// being is the being that the choice names, as "Bob.hand=R" and "m1@Bob" do. For other choices it is the wizard
	// in whose cell the choice is written.
	being duel.ID
	// hand is set for choiceSpell and choiceSubject, except that the subject of a released spell has NoHand.
	hand duel.Hand
	// giver is set only for choiceOrder. It is the wizard who gives the order, and being and hand are its monster.
	giver duel.ID
}

// A choice is one decision that a script writes down.
type choice struct {
	choiceKey
	// word is the choice as it was written, for error messages.
	word string
	// spell is the value of a choiceSpell.
	spell duel.Spell
	// elements is the value of a choiceElement: the kind of each elemental, or one kind for all of them.
	elements []duel.Kind
	// answer holds the value of any other kind of choice, in the field that an answer to the referee would use.
	answer duel.Answer
	// target is the value of a choiceOrder, and of a choiceSubject under rules that take all orders at once.
	target duel.Target
}

// requiredUses returns how often the referee must ask for the choice: once for each value that it lists.
func (c choice) requiredUses() int { return max(1, len(c.answer.Targets), len(c.elements)) }

// An Error reports a mistake in a script, or an expectation that was not met.
type Error struct {
	File string
	// Line is 0 if the error concerns the file as a whole.
	Line int
	Err  error
}

// Error returns "file:line: cause", on one line and without control characters.
func (e *Error) Error() string {
	if e.Line == 0 {
		return safetext.Line(fmt.Sprintf("%s: %v", e.File, e.Err))
	}
	return safetext.Line(fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err))
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
