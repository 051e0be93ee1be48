package lesson

import (
	"regexp"
	"sync"

	"spellcast/duel"
)

// A decisionPoint is a position in which the player is asked a question, with what the coach knows about it.
type decisionPoint struct {
	position *position
	// isAsWritten is true if the solution is the script's own, so that the step's notes are true.
	isAsWritten bool
	// solution returns a way to the goal, or nil if there is none. It searches when it is first called, because the
	// board answers most questions from the player's plan without showing them.
	solution func() line
	// answer is nil until the player has answered.
	answer *duel.Answer
}

// sidePattern matches the words that would be wrong for a player whose hands have swapped their parts.
var sidePattern = regexp.MustCompile(`(?i)\b(left|right)\b`)

// newDecisionPoint returns the decision point of a position, which it keeps, given the trace so far.
// It prefers the script's solution, and then the same with the player's hands swapped, to whatever a search finds.
func newDecisionPoint(p *position, past trace, s *solver) *decisionPoint {
	l := p.lesson
	written := writtenLine(p, l.script, past)
	isAsWritten := written != nil
	if written == nil {
		step := l.Steps[p.finishedSets-l.openingSets]
		written = writtenLine(p, l.mirrored, past)
		isAsWritten = written != nil && !sidePattern.MatchString(step.Instruction.String()+" "+step.FollowUp.String())
	}
	solution := sync.OnceValue(func() line {
		if written != nil {
			return written
		}
		return s.solve(p)
	})
	return &decisionPoint{position: p, isAsWritten: isAsWritten, solution: solution}
}
