package lesson

import (
	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/netclient"
)

// An Attempt is one attempt at a scripted lesson. The referee runs the duel, and the script plays the opponent.
// The player may make any gestures, for as long as the rest of one of the lesson's solutions still reaches the goal.
type Attempt struct {
	// Explanation is nil while the attempt goes on, and then says why it passed or failed.
	Explanation narrate.Phrase
	Passed      bool

	lesson     *Lesson
	playerName string
	game       *scriptedGame
	// view is the duel as the player has seen it.
	view duel.View
	// updates holds what TakeUpdates has yet to return.
	updates []netclient.Update
	// answers holds the player's answers so far.
	answers []duel.Answer
	// questionID is the ID of the player's latest question.
	questionID int
	solution   *spells.PlannedTurn
}

// Start begins an attempt by the player with that name, and plays up to the player's first question.
func (l *Lesson) Start(playerName string) *Attempt {
	a := &Attempt{
		lesson:     l,
		playerName: playerName,
		game:       newScriptedGame(l, playerName),
		updates:    []netclient.Update{netclient.Seated{Wizard: playerWizard}},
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
	return max(0, currentSet-a.lesson.openingSets)
}

// Solution returns what the player has yet to choose in the current set of gestures in order to reach the goal.
// It returns nil if none of the lesson's solutions can still reach it, and means nothing once the attempt has ended.
func (a *Attempt) Solution() *spells.PlannedTurn { return a.solution }

// Answer answers the player's open question, and plays on. It ignores an illegal answer, an answer to any other
// question, and any answer after the attempt has ended.
func (a *Attempt) Answer(id int, answer duel.Answer) {
	if a.hasEnded() || id != a.questionID {
		return
	}
	if err := a.game.answerPlayerQuestion(answer); err != nil {
		return
	}
	a.answers = append(a.answers, answer)
	a.advance()
}

func (a *Attempt) hasEnded() bool { return a.Explanation != nil }

// advance plays until the player is asked a question or the attempt ends. Setting Explanation ends it.
func (a *Attempt) advance() {
	for !a.hasEnded() {
		stop := a.game.advance()
		a.queueNewEvents()
		if stop != stopSetFailed {
			a.solution = a.findSolution()
		}
		switch {
		case stop == stopPlayerAsked:
			a.queueQuestion()
			return
		case stop == stopSetFailed || a.solution == nil:
			a.Explanation = explainFailure(&a.view, a.lesson.Steps[a.Step()])
		case a.game.isFinished():
			a.Explanation = a.lesson.OnSuccess
			a.Passed = true
		}
	}
}

// queueNewEvents applies the game's new events to the player's view, and queues them as updates.
func (a *Attempt) queueNewEvents() {
	for _, entry := range a.game.takeEntries() {
		if event := entry.SeenBy(playerWizard); event != nil {
			_ = a.view.Apply(event) // The referee's own events always apply.
			a.updates = append(a.updates, netclient.Happened{Event: event})
		}
	}
}

// queueQuestion numbers the player's open question, and queues it as an update.
func (a *Attempt) queueQuestion() {
	a.questionID = len(a.answers) + 1
	question := a.game.playerQuestion()
	question.ID = a.questionID
	a.updates = append(a.updates, netclient.Asked{Question: question})
}

// findSolution returns the plan of the first of the lesson's solutions that still reaches the goal, or nil.
func (a *Attempt) findSolution() *spells.PlannedTurn {
	for _, solution := range a.lesson.solutions {
		if plan := a.simulate(solution); plan != nil {
			return plan
		}
	}
	return nil
}

// simulate plays the lesson from its start in a new game, with the player's answers so far and then a solution's.
// If that meets every expectation, simulate returns the answers that the solution gave in the attempt's current set
// of gestures. Otherwise it returns nil.
func (a *Attempt) simulate(solution *duelscript.Script) *spells.PlannedTurn {
	game := newScriptedGame(a.lesson, a.playerName)
	toRepeat := a.answers
	plan := &spells.PlannedTurn{}
	for !game.isFinished() {
		stop := game.advance()
		if stop == stopSetFailed {
			return nil
		}
		if stop == stopSetPassed {
			continue
		}
		if len(toRepeat) > 0 {
			_ = game.answerPlayerQuestion(toRepeat[0]) // The answer was legal when the player gave it.
			toRepeat = toRepeat[1:]
			continue
		}
		question := game.playerQuestion()
		answer := solution.Answer(game.finishedSets, playerWizard, question)
		_ = game.answerPlayerQuestion(answer) // Script.Answer returns only legal answers.
		if game.finishedSets == a.game.finishedSets {
			addToPlan(plan, question, answer)
		}
	}
	return plan
}

// addToPlan copies an answer into a plan, if it gives gestures and orders, a hand to bind or spells' subjects.
func addToPlan(plan *spells.PlannedTurn, question duel.Question, answer duel.Answer) {
	switch ask := question.Ask.(type) {
	case duel.AskGestures:
		plan.Gestures = answer.Gestures
		plan.Orders = answer.Orders
	case duel.AskHand:
		plan.Hand = answer.Hand
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			aimed := spells.AimedSpell{Spell: aim.Spell, Hand: aim.Hand, Subject: answer.Targets[i]}
			plan.Spells = append(plan.Spells, aimed)
		}
	}
}
