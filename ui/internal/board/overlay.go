package board

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// An Overlay takes over parts of the board for a lesson or a replay. A board with an overlay has no end screen.
type Overlay struct {
	// Status, unless it is empty, replaces the status in the header.
	Status string
	// Bar, unless it is nil, builds the contents of the plan bar.
	Bar func(*widget.GUI, scene.Rect)
	// Menu holds extra rows for the board's menu.
	Menu []widget.Button
	// Advice, unless it is nil, is shown beside the duel.
	Advice *Advice
	// Coach is set in a lesson, and nil in a replay.
	Coach *Coach
}

// A Coach is what a lesson has to say at the moment.
type Coach struct {
	// Position says which lesson this is, as in "Lesson 2 of 9".
	Position string
	// Title is the lesson's name.
	Title string
	// Goal says what the player must do to pass.
	Goal narrate.Phrase
	// Turns is how many turns the player has for the goal, or 0 if there is no limit.
	Turns int
	// Message is the advice for the current step, or the explanation of the outcome.
	Message narrate.Phrase
	// Spells are the spells that the lesson is about. The lists of prospects put them before any others.
	Spells []duel.Spell
	// Outcome says whether the lesson is over, and how it ended.
	Outcome Outcome
	// Verdict is the heading above the message once the lesson is over.
	Verdict string
	// Solution, unless it is nil, is the turn that the board points out, one control at a time.
	Solution *spells.PlannedTurn
	// ShowSolution, unless it is nil, asks the lesson to set Solution.
	ShowSolution func()
	// PointAtHint has the board point at the Hint button while there is no Solution.
	PointAtHint bool
	// HidesDefences keeps the board from saying how a threat can be answered, since that is the puzzle.
	HidesDefences bool
}

// An Outcome is how a lesson has ended.
type Outcome uint8

// The outcomes of a lesson.
const (
	InProgress Outcome = iota
	Passed
	Failed
)
