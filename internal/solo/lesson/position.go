package lesson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A position is a moment in a lesson's duel, together with how much of the goal the player has achieved by then.
// The script answers every question except the player's, and in the opening and closing sets it answers those too.
type position struct {
	lesson  *Lesson
	referee rules.Game
	// finishedSets counts the finished sets of gestures, and so is also the index of the current set.
	finishedSets int
	progress     progress
}

// An observer is told of each thing that happens as a position is played on.
type observer func(rules.Entry)

// ignore is the observer for a caller that needs only the position.
func ignore(rules.Entry) {}

// A status says why [position.advance] returned.
type status uint8

const (
	// statusAsked means that the referee awaits an answer from the player.
	statusAsked status = iota
	// statusUndecided means that a set of gestures has ended, and that the goal is neither met nor plainly missed.
	statusUndecided
	// statusMet means that a set of gestures has ended with the goal met.
	statusMet
	// statusMissed means that a set of gestures has ended, and that no way of playing on meets the goal.
	statusMissed
)

// newPosition returns a lesson's duel as it is before its first set of gestures.
func newPosition(l *Lesson, playerName string) *position {
	setup := l.script.Setup()
	setup.Seats[playerWizard-1].Name = playerName
	if l.Opponent != nil {
		setup.Seats[opponentWizard-1].Name = l.Opponent.Name
	}
	referee, _ := rules.New(setup) // Parsing the script has validated the setup.
	return &position{lesson: l, referee: *referee}
}

// copyFrom makes p a copy of another position, in the memory that p already has.
func (p *position) copyFrom(from *position) {
	p.lesson = from.lesson
	p.finishedSets = from.finishedSets
	p.progress = from.progress
	p.referee.CopyFrom(&from.referee)
	p.referee.LogEvents()
}

func (p *position) clone() *position {
	clone := &position{}
	clone.copyFrom(p)
	return clone
}

// isInStep reports whether the current set of gestures is the player's, rather than an opening or a closing set.
func (p *position) isInStep() bool { return p.finishedSets >= p.lesson.openingSets && p.setsLeft() > 0 }

// setsLeft returns how many of sets of gestures are left before the end of the last step.
func (p *position) setsLeft() int { return p.lesson.endOfSteps() - p.finishedSets }

// isScripted reports whether the script answers a question, rather than the player.
func (p *position) isScripted(prompt rules.Prompt) bool {
	return prompt.Wizard != playerWizard || !p.isInStep()
}

// advance plays until only the player has open questions, or the current set of gestures ends.
func (p *position) advance(observe observer) status {
	script := p.lesson.script
	if p.referee.BetweenSets() {
		p.referee.SetDice(script.Dice(p.finishedSets))
	}
	for {
		p.referee.Advance()
		for _, entry := range p.referee.TakeEntries() {
			observe(entry)
			if p.isInStep() {
				p.lesson.goal.noteEvent(&p.progress, entry.Event)
			}
		}
		if p.referee.BetweenSets() {
			return p.finishSet()
		}
		open := p.referee.OpenPrompts()
		i := slices.IndexFunc(open, p.isScripted)
		if i < 0 {
			return statusAsked
		}
		prompt := open[i]
		answer := script.Answer(p.finishedSets, prompt.Wizard, p.referee.Question(prompt))
		_ = p.referee.Answer(prompt, answer) // Script.Answer returns only legal answers.
	}
}

// advanceToQuestion is like advance, but plays on through the end of any set that decides nothing.
func (p *position) advanceToQuestion(observe observer) status {
	for {
		if status := p.advance(observe); status != statusUndecided {
			return status
		}
	}
}

// finishSet counts the set of gestures that has just ended, and judges the position by the goal.
func (p *position) finishSet() status {
	wasInStep := p.isInStep()
	p.finishedSets++
	if !wasInStep {
		return statusUndecided
	}
	goal := p.lesson.goal
	goal.noteStatuses(&p.progress, p.referee.Statuses())
	switch {
	case p.progress.hasBrokenCondition:
		return statusMissed
	case goal.areTasksDone(p.progress) && (p.isLast() || len(goal.conditions) == 0):
		return statusMet
	case p.isLast() || p.taskOutOfReach() != nil:
		return statusMissed
	default:
		return statusUndecided
	}
}

// isLast reports whether the lesson has no set of gestures left to play.
func (p *position) isLast() bool { return p.setsLeft() == 0 || p.referee.Over() }

// taskOutOfReach returns a task that is not done, and for which too few sets of gestures are left. It returns nil if
// there is none. The position must be between two sets.
func (p *position) taskOutOfReach() *task {
	player := p.referee.Being(playerWizard)
	ready := p.readySpells()
	for task := range p.lesson.goal.openTasks(p.progress) {
		if p.isLast() || task.setsNeeded(player.Prefixes(), ready) > p.setsLeft() {
			return task
		}
	}
	return nil
}

// readySpells returns the spells that the player can cast with no further gesture: the one in his bank, and those that
// are held from a haste turn.
func (p *position) readySpells() spells.Set {
	player := p.referee.Being(playerWizard)
	ready := spells.SetOf(player.Secrets().Bank)
	for held := range player.HeldSpells {
		ready |= spells.SetOf(held)
	}
	return ready
}

// question returns the player's first open question. The last advance must have returned statusAsked.
func (p *position) question() duel.Question { return p.referee.Question(p.referee.OpenPrompts()[0]) }

// answer answers the player's first open question, or says why the answer is illegal.
func (p *position) answer(answer duel.Answer) error {
	return p.referee.Answer(p.referee.OpenPrompts()[0], answer)
}

// needs reports whether the player has yet to cast a spell for the goal.
func (p *position) needs(spell duel.Spell) bool {
	for task := range p.lesson.goal.openTasks(p.progress) {
		if task.Spell == spell {
			return true
		}
	}
	return false
}
