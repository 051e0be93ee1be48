// Package match runs a duel on top of the referee: it numbers the questions, validates each input and writes the
// duel's record. A match knows nothing of clients or clocks, so replaying its record restores it exactly.
package match

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

// A Match is one duel together with its record. It is not safe for concurrent use.
type Match struct {
	game    *rules.Game
	dice    recordingDice
	entries []rules.Entry
	// open holds the questions that await an answer.
	open  []Question
	seats []record.Seat
	// wizards is indexed by a wizard's ID.
	wizards [duel.MaxWizards + 1]wizardState
	// finishedSets counts the sets of gestures that are finished.
	finishedSets int
	// record is nil while an existing record is being replayed.
	record *record.Writer
	// onInput is nil unless ObserveInputs has been called.
	onInput func(record.Input)
}

// A wizardState is what a match knows of one wizard beyond what the referee does.
type wizardState struct {
	// lastQuestionID numbers the wizard's questions. Each wizard has a separate sequence of IDs, because a gap in a
	// shared sequence would reveal that somebody else had been asked a question.
	lastQuestionID int
	// lastUse says which of the wizard's orders applied in the last finished set, under rules that take orders.
	lastUse rules.OrderUse
	// hasMoved is true once the wizard has given an answer of his own.
	hasMoved bool
	set      setState
}

// A setState is the part of a wizardState that lasts for one set of gestures.
type setState struct {
	// gesturesQuestionID is the ID of the latest request for the wizard's gestures, or 0.
	gesturesQuestionID int
	// takeBacks counts how often the wizard has taken his gestures back.
	takeBacks int
	// submitted holds the wizard's gestures and any orders. It is nil until he has chosen the gestures.
	submitted *duel.Answer
	plan      duel.Plan
}

// A Question is a question that awaits a wizard's answer.
type Question struct {
	duel.Question
	Wizard duel.ID
	prompt rules.Prompt
}

// IsForGestures reports whether the question belongs to the first step of a turn, in which gestures are chosen.
func (q Question) IsForGestures() bool { return q.prompt.IsForGestures() }

// New begins a duel and creates its record in dir. If dir is empty, the record is kept only in memory.
func New(dir string, header record.Header) (*Match, error) {
	m, err := newUnrecorded(header)
	if err != nil {
		return nil, err
	}
	m.record = record.Create(dir, header)
	m.record.AddEntries(m.entries)
	return m, nil
}

// newUnrecorded returns a match that has no record, with its first questions open.
func newUnrecorded(header record.Header) (*Match, error) {
	if err := rulesets.CheckName(header.Ruleset); err != nil {
		return nil, err
	}
	m := &Match{seats: header.Seats}
	m.dice = recordingDice{match: m, preset: header.Rolls}
	setup := header.Setup()
	setup.Dice = &m.dice
	game, err := rules.New(setup)
	if err != nil {
		return nil, err
	}
	m.game = game
	m.advance()
	return m, nil
}

// advance runs the referee until a question is open or the duel is over.
func (m *Match) advance() {
	m.game.Advance()
	if m.game.BetweenSets() && m.Rules().TakesOrders() {
		for i := range m.seats {
			m.wizards[i+1].lastUse = m.game.UseOfOrders(duel.ID(i + 1))
		}
	}
	for len(m.game.OpenPrompts()) == 0 && !m.Over() {
		m.game.Advance()
	}
	m.collectEntries()
	m.updateOpenQuestions()
}

// collectEntries takes the referee's new entries, and resets each setState whenever a set of gestures ends.
func (m *Match) collectEntries() {
	for _, entry := range m.game.TakeEntries() {
		m.entries = append(m.entries, entry)
		if !record.IsEvent[duel.TurnEnded](entry) {
			continue
		}
		m.finishedSets++
		for i := range m.wizards {
			m.wizards[i].set = setState{}
		}
	}
}

// updateOpenQuestions drops the questions of wizards who have forfeited, and numbers the referee's new questions.
func (m *Match) updateOpenQuestions() {
	m.open = slices.DeleteFunc(m.open, func(q Question) bool { return m.game.Forfeited(q.Wizard) })
	for _, prompt := range m.game.OpenPrompts() {
		if slices.ContainsFunc(m.open, func(q Question) bool { return q.prompt == prompt }) {
			continue
		}
		state := &m.wizards[prompt.Wizard]
		state.lastQuestionID++
		q := Question{Question: m.game.Question(prompt), Wizard: prompt.Wizard, prompt: prompt}
		q.ID = state.lastQuestionID
		if _, ok := q.Ask.(duel.AskGestures); ok {
			state.set.gesturesQuestionID = q.ID
		}
		m.open = append(m.open, q)
	}
}

// questionIndex returns the index in m.open of the wizard's question with that ID, or -1.
func (m *Match) questionIndex(wizard duel.ID, id int) int {
	return slices.IndexFunc(m.open, func(q Question) bool { return q.Wizard == wizard && q.ID == id })
}

// IsOpen reports whether the wizard's question with that ID awaits an answer.
func (m *Match) IsOpen(wizard duel.ID, id int) bool { return m.questionIndex(wizard, id) >= 0 }

// Question returns the wizard's open question with that ID, or the zero Question if there is none.
func (m *Match) Question(wizard duel.ID, id int) duel.Question {
	if i := m.questionIndex(wizard, id); i >= 0 {
		return m.open[i].Question
	}
	return duel.Question{}
}

// OpenQuestions returns the questions that await an answer. The slice is valid until the next call to Play.
func (m *Match) OpenQuestions() []Question { return m.open }

// LastQuestionID returns the ID of the latest question put to a wizard.
func (m *Match) LastQuestionID(wizard duel.ID) int { return m.wizards[wizard].lastQuestionID }

// Entries returns everything that has happened so far. Later inputs never modify the returned elements.
func (m *Match) Entries() []rules.Entry { return m.entries }

// Record returns the writer of the duel's record. It is nil for a match that [Replay] returned.
func (m *Match) Record() *record.Writer { return m.record }

// Over reports whether the duel has ended.
func (m *Match) Over() bool { return m.game.Over() && m.game.BetweenSets() }

// Winners returns the wizards who won. It is empty for a draw, and until the duel is over.
func (m *Match) Winners() []duel.ID { return m.game.Winners() }

// Rules returns the rule set of the duel.
func (m *Match) Rules() *rulesets.Ruleset { return m.game.Rules() }

// Turn returns the number of the current turn.
func (m *Match) Turn() int {
	turn, _ := m.game.Turn()
	return turn
}

// FinishedSets returns how many sets of gestures are finished.
func (m *Match) FinishedSets() int { return m.finishedSets }

// UseOfLastOrders returns which orders by or about a wizard applied in the last finished set of gestures.
func (m *Match) UseOfLastOrders(wizard duel.ID) rules.OrderUse { return m.wizards[wizard].lastUse }

// Rolls returns all of Confusion's rolls so far, in order.
func (m *Match) Rolls() []record.Roll { return m.dice.rolled }

// Forfeited reports whether a wizard has given up the duel.
func (m *Match) Forfeited(wizard duel.ID) bool { return m.game.Forfeited(wizard) }

// HasMoved reports whether a wizard has ever answered in time, or has chosen any gestures before time ran out.
func (m *Match) HasMoved(wizard duel.ID) bool { return m.wizards[wizard].hasMoved }

// Alive reports whether a wizard is still in the duel.
func (m *Match) Alive(wizard duel.ID) bool { return m.game.Statuses()[wizard-1].State == duel.Alive }
