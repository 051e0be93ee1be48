package lesson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// A scriptedGame is a lesson's duel in which the script answers every question except the player's.
// During the opening sets, the script answers the player's questions too.
type scriptedGame struct {
	lesson  *Lesson
	referee *rules.Game
	// finishedSets counts the finished sets of gestures, and so is also the index of the current set.
	finishedSets int
	// entries holds everything that has happened so far.
	entries []rules.Entry
	// setStart is the index in entries at which the current set begins.
	setStart int
	// taken counts the entries that takeEntries has returned.
	taken int
}

// A stopReason says why scriptedGame.advance returned.
type stopReason uint8

const (
	// stopPlayerAsked means that the referee awaits an answer from the player.
	stopPlayerAsked stopReason = iota
	// stopSetPassed means that a set of gestures has ended with its expectations met, and that the duel goes on.
	stopSetPassed
	// stopSetFailed means that a set of gestures has ended with an expectation unmet, or has ended the duel.
	stopSetFailed
)

// newScriptedGame returns a lesson's duel as it is before its first set of gestures.
func newScriptedGame(l *Lesson, playerName string) *scriptedGame {
	setup := l.script.Setup()
	setup.Seats[playerWizard-1].Name = playerName
	referee, _ := rules.New(setup) // Parsing the script has validated the setup.
	return &scriptedGame{lesson: l, referee: referee}
}

// isFinished reports whether the set of gestures for the lesson's last step has been played.
func (g *scriptedGame) isFinished() bool {
	return g.finishedSets == g.lesson.openingSets+len(g.lesson.Steps)
}

// isScripted reports whether the script answers a question, rather than the player.
func (g *scriptedGame) isScripted(prompt rules.Prompt) bool {
	return prompt.Wizard != playerWizard || g.finishedSets < g.lesson.openingSets
}

// advance plays until only the player has open questions, or the current set of gestures ends.
func (g *scriptedGame) advance() stopReason {
	for {
		g.referee.Advance()
		g.entries = append(g.entries, g.referee.TakeEntries()...)
		if g.referee.BetweenSets() {
			return g.finishSet()
		}
		open := g.referee.OpenPrompts()
		i := slices.IndexFunc(open, g.isScripted)
		if i < 0 {
			return stopPlayerAsked
		}
		prompt := open[i]
		answer := g.lesson.script.Answer(g.finishedSets, prompt.Wizard, g.referee.Question(prompt))
		_ = g.referee.Answer(prompt, answer) // Script.Answer returns only legal answers.
	}
}

// finishSet checks the set of gestures that has just ended against the script's expectations, and counts it.
func (g *scriptedGame) finishSet() stopReason {
	met := g.lesson.script.MeetsExpectations(g.finishedSets, g.referee, g.entries[g.setStart:])
	g.finishedSets++
	g.setStart = len(g.entries)
	if !met || g.referee.Over() {
		return stopSetFailed
	}
	return stopSetPassed
}

// playerQuestion returns the player's first open question. The last advance must have returned stopPlayerAsked.
func (g *scriptedGame) playerQuestion() duel.Question {
	return g.referee.Question(g.referee.OpenPrompts()[0])
}

// answerPlayerQuestion answers the question that playerQuestion returns, or says why the answer is illegal.
func (g *scriptedGame) answerPlayerQuestion(answer duel.Answer) error {
	return g.referee.Answer(g.referee.OpenPrompts()[0], answer)
}

// takeEntries returns what has happened since it was last called.
func (g *scriptedGame) takeEntries() []rules.Entry {
	fresh := g.entries[g.taken:]
	g.taken = len(g.entries)
	return fresh
}
