package lesson

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/netclient"
)

// An Attempt is one attempt at a scripted lesson. The referee runs the duel, and the script plays the opponent.
// The attempt passes when the goal is met, and goes on for as long as any way of playing can still meet it.
type Attempt struct {
	// Explanation is nil while the attempt goes on, and then says why it passed or failed.
	Explanation narrate.Phrase
	Passed      bool

	lesson   *Lesson
	position *position
	solver   *solver
	// trace is the trace of the attempt so far.
	trace trace
	// view is the duel as the player has seen it.
	view duel.View
	// updates holds what TakeUpdates has yet to return.
	updates []netclient.Update
	// asked and answered count the player's questions, whose IDs run from 1.
	asked, answered int

	// points holds a decision point for each of the player's questions so far in the current set of gestures.
	points []*decisionPoint
	// seen holds the events that the player has seen in the current set of gestures.
	seen []seenEvent
}

// A seenEvent is an event with the sentence in which the player's log tells of it.
type seenEvent struct {
	event    duel.Event
	sentence narrate.Phrase
}

// Start begins an attempt by the player with that name, and plays up to the player's first question.
func (l *Lesson) Start(playerName string) *Attempt {
	a := &Attempt{
		lesson:   l,
		position: newPosition(l, playerName),
		solver:   newSolver(),
		updates:  []netclient.Update{netclient.Seated{Wizard: playerWizard}},
	}
	a.advance()
	a.updates = append(a.updates, netclient.CaughtUp{})
	return a
}

// TakeUpdates returns what has happened since it was last called, in the form in which a server would report it.
func (a *Attempt) TakeUpdates() []netclient.Update {
	updates := a.updates
	a.updates = nil
	return updates
}

// Step returns the index in [Lesson.Steps] of the current step, or of the step in which the attempt ended.
func (a *Attempt) Step() int {
	currentSet := len(a.view.Turns) - 1
	return min(max(0, currentSet-a.lesson.openingSets), len(a.lesson.Steps)-1)
}

// Solution returns what the player has yet to choose in the current set of gestures in order to reach the goal.
// It returns nil if his answers in this set have put the goal out of reach, or if the attempt has ended.
func (a *Attempt) Solution() *spells.PlannedTurn {
	if a.hasEnded() || a.now().solution() == nil {
		return nil
	}
	return a.now().solution().plannedTurn()
}

// Answer answers the player's first open question, and plays on. It ignores an illegal answer, an answer to any other
// question, and any answer after the attempt has ended.
func (a *Attempt) Answer(id int, answer duel.Answer) {
	if a.hasEnded() || id != a.answered+1 {
		return
	}
	if err := a.position.answer(answer); err != nil {
		return
	}
	a.answered++
	a.now().answer = &answer
	a.advance()
}

func (a *Attempt) hasEnded() bool { return a.Explanation != nil }

// now returns the decision point of the player's latest question.
func (a *Attempt) now() *decisionPoint { return a.points[len(a.points)-1] }

// advance plays until the player is asked a question or the attempt ends. Setting Explanation ends it.
func (a *Attempt) advance() {
	for !a.hasEnded() {
		switch a.position.advance(a.observe) {
		case statusAsked:
			if len(a.points) == 0 || a.now().answer != nil {
				a.points = append(a.points, newDecisionPoint(a.position.clone(), a.trace, a.solver))
			}
			a.queueQuestions()
			return
		case statusMet:
			a.Explanation = a.lesson.OnSuccess
			a.Passed = true
			a.playClosingSets()
		case statusMissed:
			a.Explanation = a.explainFailure()
		case statusUndecided:
			a.beginSetOrFail()
		}
	}
}

// playClosingSets shows what comes of the last step, unless the goal was met before that step.
func (a *Attempt) playClosingSets() {
	p := a.position
	for !p.isInStep() && !p.referee.Over() && p.finishedSets < a.lesson.endOfSteps()+a.lesson.closingSets {
		p.advance(a.observe)
	}
}

// beginSetOrFail ends the attempt if no way of playing the sets that are left meets the goal. It looks ahead in a copy
// of the position, so that the player never sees a set begin that he is not to play.
func (a *Attempt) beginSetOrFail() {
	if !a.position.isInStep() {
		return
	}
	ahead := a.position.clone()
	var points []*decisionPoint
	if ahead.advance(ignore) == statusAsked { // Otherwise the player has no part in the set, which its end judges.
		first := newDecisionPoint(ahead, a.trace, a.solver)
		if first.solution() == nil {
			a.solver.markLost(a.position) // This spares the search for the remedy from proving it again.
			a.Explanation = a.explainFailure()
			return
		}
		points = append(points, first)
	}
	a.points = points
	a.seen = nil
}

// observe adds an entry to the attempt's trace. If the player sees its event, observe also applies the event to his
// view and queues it as an update.
func (a *Attempt) observe(entry rules.Entry) {
	a.trace.add(a.position.finishedSets, entry)
	event := entry.SeenBy(playerWizard)
	if event == nil {
		return
	}
	a.seen = append(a.seen, seenEvent{event: event, sentence: a.narrator().Describe(event)})
	_ = a.view.Apply(event) // The referee's own events always apply.
	a.updates = append(a.updates, netclient.Happened{Event: event})
}

func (a *Attempt) narrator() narrate.Narrator { return narrate.Narrator{View: &a.view} }

// queueQuestions numbers the player's open questions that he has not been sent, and queues them as updates.
func (a *Attempt) queueQuestions() {
	referee := &a.position.referee
	for _, prompt := range referee.OpenPrompts()[a.asked-a.answered:] {
		a.asked++
		question := referee.Question(prompt)
		question.ID = a.asked
		a.updates = append(a.updates, netclient.Asked{Question: question})
	}
}
