// Package match is a duel that numbers its questions and writes itself down.
// It knows no clients and no clocks, so its record brings it back exactly.
package match

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// maxTakeBacks is how often a wizard may take back one set of gestures. Each time lengthens the record.
const maxTakeBacks = 10

// A Match is not safe for concurrent use.
type Match struct {
	game    *rules.Game
	dice    dice
	entries []rules.Entry
	open    []Question
	seats   [duel.MaxWizards + 1]seat
	// sets counts the sets of gestures that are finished.
	sets int
	// record is nil while an old one is being played through.
	record *record.Writer
}

// A seat's counters are its own, since a gap in them would betray someone else's question.
type seat struct {
	asked int
	// gestures is the ID of his latest question for them, and takenBack how often he has done so in this set.
	gestures, takenBack int
}

// A Question is one that is open.
type Question struct {
	duel.Question
	Wizard duel.ID
	prompt rules.Prompt
}

// IsForGestures reports whether the question is of the first step of a turn.
func (q Question) IsForGestures() bool { return q.prompt.IsForGestures() }

// New begins a duel, with its record in a folder, or only in memory if that is empty.
func New(folder string, header record.Header) (*Match, error) {
	m, err := begin(header)
	if err == nil {
		m.record = record.Create(folder, header)
		m.record.AddEntries(m.entries)
	}
	return m, err
}

func begin(header record.Header) (_ *Match, err error) {
	m, setup := &Match{}, header.Setup()
	m.dice, setup.Dice = dice{match: m, given: header.Rolls}, &m.dice
	if m.game, err = rules.New(setup); err != nil {
		return nil, err
	}
	m.advance()
	return m, nil
}

// Play checks a move, writes it down, and then lets it take effect.
func (m *Match) Play(move record.Move) error {
	apply, err := m.check(move)
	if err != nil {
		return err
	}
	if m.record != nil {
		m.record.AddMove(move)
	}
	known := len(m.entries)
	apply()
	if m.advance(); m.record != nil {
		m.record.AddEntries(m.entries[known:])
	}
	return nil
}

func (m *Match) check(move record.Move) (apply func(), err error) {
	switch s := &m.seats[move.Wizard]; {
	case m.Over():
		return nil, errors.New("the duel is over")
	case m.game.Forfeited(move.Wizard):
		return nil, errors.New("that wizard has forfeited")
	case move.Kind == record.Forfeit:
		return func() { m.game.Forfeit(move.Wizard) }, nil
	case move.Kind == record.Answer:
		return m.checkAnswer(move)
	case s.gestures == 0 || !m.game.AwaitsGestures() || move.Question != 0 && move.Question != s.gestures:
		return nil, errors.New("all the gestures are in")
	case m.IsOpen(move.Wizard, s.gestures):
		return nil, errors.New("those gestures have not been given")
	case s.takenBack == maxTakeBacks:
		return nil, fmt.Errorf("gestures can be taken back only %d times in a turn", maxTakeBacks)
	default:
		return func() {
			s.takenBack++
			m.game.TakeBack(move.Wizard)
		}, nil
	}
}

func (m *Match) find(wizard duel.ID, id int) int {
	return slices.IndexFunc(m.open, func(q Question) bool { return q.Wizard == wizard && q.ID == id })
}

// IsOpen reports whether a wizard's question with that ID is open.
func (m *Match) IsOpen(wizard duel.ID, id int) bool { return m.find(wizard, id) >= 0 }

// Question returns a wizard's open question with that ID, or the zero one.
func (m *Match) Question(wizard duel.ID, id int) duel.Question {
	if i := m.find(wizard, id); i >= 0 {
		return m.open[i].Question
	}
	return duel.Question{}
}

func (m *Match) checkAnswer(move record.Move) (apply func(), err error) {
	i := m.find(move.Wizard, move.Question)
	if i < 0 {
		return nil, errors.New("that question is not open")
	}
	q := m.open[i]
	if move.Answer != nil {
		err = q.Ask.Check(*move.Answer)
	}
	return func() {
		if m.open = slices.Delete(m.open, i, i+1); move.Answer == nil {
			m.game.Pass(q.prompt)
		} else {
			_ = m.game.Answer(q.prompt, *move.Answer) // it has been checked
		}
	}, err
}

// advance plays on until a question is open or the duel is over.
func (m *Match) advance() {
	for m.game.Advance(); len(m.game.OpenPrompts()) == 0 && !m.Over(); {
		m.game.Advance()
	}
	for _, entry := range m.game.TakeEntries() {
		if record.Is[duel.TurnEnded](entry) {
			m.sets++
			for i := range m.seats {
				m.seats[i].gestures, m.seats[i].takenBack = 0, 0
			}
		}
		m.entries = append(m.entries, entry)
	}

	m.open = slices.DeleteFunc(m.open, func(q Question) bool { return m.game.Forfeited(q.Wizard) })
	for _, prompt := range m.game.OpenPrompts() {
		if slices.ContainsFunc(m.open, func(q Question) bool { return q.prompt == prompt }) {
			continue
		}
		s, q := &m.seats[prompt.Wizard], Question{m.game.Question(prompt), prompt.Wizard, prompt}
		s.asked++
		q.ID = s.asked
		if _, ok := q.Ask.(duel.AskGestures); ok {
			s.gestures = q.ID
		}
		m.open = append(m.open, q)
	}
}

// OpenQuestions returns the open questions. The slice is good until the next Play.
func (m *Match) OpenQuestions() []Question { return m.open }

// LastQuestionID returns the ID of the latest question put to a wizard.
func (m *Match) LastQuestionID(wizard duel.ID) int { return m.seats[wizard].asked }

// Entries returns all that has happened. Those elements never change.
func (m *Match) Entries() []rules.Entry { return m.entries }

// Record returns the duel's record.
func (m *Match) Record() *record.Writer { return m.record }

// Over reports whether the duel has ended.
func (m *Match) Over() bool { return m.game.Over() && m.game.BetweenSets() }

// Winners returns those who won.
func (m *Match) Winners() []duel.ID { return m.game.Winners() }

// Turn returns the number of the current turn.
func (m *Match) Turn() int {
	turn, _ := m.game.Turn()
	return turn
}

// Sets returns how many sets of gestures are finished.
func (m *Match) Sets() int { return m.sets }

// Rolls returns all that the dice have said.
func (m *Match) Rolls() []record.Roll { return m.dice.rolled }

// Forfeited reports whether a wizard has given up his seat.
func (m *Match) Forfeited(wizard duel.ID) bool { return m.game.Forfeited(wizard) }

// Alive reports whether a wizard is still in the duel.
func (m *Match) Alive(wizard duel.ID) bool { return m.game.Statuses()[wizard-1].State == duel.Alive }
