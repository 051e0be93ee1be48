package match

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/record"
)

// maxTakeBacks is how often a wizard may take back one set of gestures. There is a limit because every take-back
// lengthens the record.
const maxTakeBacks = 10

// Play validates an input, records it, and then applies it. The input is recorded first so that a crash cannot lose
// an input that has taken effect. An input that is refused changes nothing.
func (m *Match) Play(input record.Input) error {
	if err := m.validate(input); err != nil {
		return err
	}
	if m.record != nil {
		m.record.AddInput(input)
	}
	if m.onInput != nil {
		m.onInput(input)
	}
	firstNew := len(m.entries)
	m.apply(input)
	m.advance()
	if m.record != nil {
		m.record.AddEntries(m.entries[firstNew:])
	}
	return nil
}

// ObserveInputs has the match call observe for each input that it plays from now on, its own automatic ones included.
func (m *Match) ObserveInputs(observe func(record.Input)) { m.onInput = observe }

// validate returns the reason why an input cannot be played now, or nil if it can.
func (m *Match) validate(input record.Input) error {
	if m.Over() {
		return errors.New("the duel is over")
	}
	if m.game.Forfeited(input.Wizard) {
		return errors.New("that wizard has forfeited")
	}
	switch input.Kind {
	case record.Forfeit:
		return nil
	case record.Answer:
		return m.validateAnswer(input)
	default:
		return m.validateTakeBack(input)
	}
}

// validateAnswer checks that an input gives a legal answer to an open question.
func (m *Match) validateAnswer(input record.Input) error {
	i := m.questionIndex(input.Wizard, input.Question)
	if i < 0 {
		return errors.New("that question is not open")
	}
	if input.Plan != nil {
		monsters := len(m.game.Statuses()) - len(m.seats)
		if err := plans.Check(*input.Plan, monsters); err != nil {
			return err
		}
	}
	if input.Answer == nil {
		return nil // The usual answer is always legal.
	}
	return m.open[i].Ask.Check(*input.Answer)
}

// validateTakeBack checks that the wizard has given gestures in this set, and that the referee still awaits
// somebody's. An input that names a question must name the latest request for the wizard's gestures.
func (m *Match) validateTakeBack(input record.Input) error {
	set := m.wizards[input.Wizard].set
	isStale := input.Question != 0 && input.Question != set.gesturesQuestionID
	switch {
	case set.gesturesQuestionID == 0 || !m.game.AwaitsGestures() || isStale:
		return errors.New("all the gestures are in")
	case m.IsOpen(input.Wizard, set.gesturesQuestionID):
		return errors.New("those gestures have not been given")
	case set.takeBacks == maxTakeBacks:
		return fmt.Errorf("gestures can be taken back only %d times in a turn", maxTakeBacks)
	default:
		return nil
	}
}

// apply passes a valid input to the referee.
func (m *Match) apply(input record.Input) {
	switch input.Kind {
	case record.Forfeit:
		m.game.Forfeit(input.Wizard)
	case record.Answer:
		m.applyAnswer(input)
		if input.Forfeits {
			m.game.Forfeit(input.Wizard)
		}
	default:
		set := &m.wizards[input.Wizard].set
		*set = setState{takeBacks: set.takeBacks + 1}
		m.game.TakeBack(input.Wizard)
	}
}

// applyAnswer closes the question that a valid input answers, and keeps any gestures, orders and plan in it.
func (m *Match) applyAnswer(input record.Input) {
	i := m.questionIndex(input.Wizard, input.Question)
	q := m.open[i]
	m.open = slices.Delete(m.open, i, i+1)
	answer := q.Usual
	if input.Answer == nil {
		m.game.Pass(q.prompt)
	} else {
		answer = *input.Answer
		_ = m.game.Answer(q.prompt, answer) // validateAnswer has found the answer legal.
	}

	// A window that nobody is at sends the usual gestures when its clock runs out.
	if input.Answer != nil && (!input.Late || answer.Gestures != q.Usual.Gestures) {
		m.wizards[input.Wizard].hasMoved = true
	}
	set := &m.wizards[input.Wizard].set
	if _, ok := q.Ask.(duel.AskGestures); ok {
		set.submitted = &answer
	}
	if input.Plan != nil {
		set.plan = *input.Plan
	}
}
