package match

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/internal/game/record"
)

// maxTakeBacks is how often a wizard may take back one set of gestures. There is a limit because every take-back
// lengthens the record.
const maxTakeBacks = 10

// Play validates a move, records it, and then applies it. The move is recorded first so that a crash cannot lose
// a move that has taken effect. A move that is refused changes nothing.
func (m *Match) Play(move record.Input) error {
	if err := m.validate(move); err != nil {
		return err
	}
	if m.record != nil {
		m.record.AddInput(move)
	}
	firstNew := len(m.entries)
	m.apply(move)
	m.advance()
	if m.record != nil {
		m.record.AddEntries(m.entries[firstNew:])
	}
	return nil
}

// validate returns the reason why a move cannot be played now, or nil if it can.
func (m *Match) validate(move record.Input) error {
	if m.Over() {
		return errors.New("the duel is over")
	}
	if m.game.Forfeited(move.Wizard) {
		return errors.New("that wizard has forfeited")
	}
	switch move.Kind {
	case record.Forfeit:
		return nil
	case record.Answer:
		return m.validateAnswer(move)
	default:
		return m.validateTakeBack(move)
	}
}

// validateAnswer checks that a move gives a legal answer to an open question.
func (m *Match) validateAnswer(move record.Input) error {
	i := m.questionIndex(move.Wizard, move.Question)
	if i < 0 {
		return errors.New("that question is not open")
	}
	if move.Answer == nil {
		return nil // The usual answer is always legal.
	}
	return m.open[i].Ask.Check(*move.Answer)
}

// validateTakeBack checks that the wizard has given gestures in this set, and that the referee still awaits
// somebody's. A move that names a question must name the latest request for the wizard's gestures.
func (m *Match) validateTakeBack(move record.Input) error {
	counters := m.counters[move.Wizard]
	isStale := move.Question != 0 && move.Question != counters.gesturesQuestionID
	switch {
	case counters.gesturesQuestionID == 0 || !m.game.AwaitsGestures() || isStale:
		return errors.New("all the gestures are in")
	case m.IsOpen(move.Wizard, counters.gesturesQuestionID):
		return errors.New("those gestures have not been given")
	case counters.takeBacks == maxTakeBacks:
		return fmt.Errorf("gestures can be taken back only %d times in a turn", maxTakeBacks)
	default:
		return nil
	}
}

// apply passes a valid move to the referee.
func (m *Match) apply(move record.Input) {
	switch move.Kind {
	case record.Forfeit:
		m.game.Forfeit(move.Wizard)
	case record.Answer:
		m.applyAnswer(move)
	default:
		m.counters[move.Wizard].takeBacks++
		m.game.TakeBack(move.Wizard)
	}
}

// applyAnswer closes the question that a valid move answers.
func (m *Match) applyAnswer(move record.Input) {
	i := m.questionIndex(move.Wizard, move.Question)
	prompt := m.open[i].prompt
	m.open = slices.Delete(m.open, i, i+1)
	if move.Answer == nil {
		m.game.Pass(prompt)
		return
	}
	_ = m.game.Answer(prompt, *move.Answer) // validateAnswer has found the answer legal.
}
