package duelscript

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// Record plays the script as [Script.Play] does, and returns it as a saved duel.
// If that is not over, it stands at the start of the next set of gestures.
func (s *Script) Record(seed uint64) (*record.Record, error) {
	r := &record.Record{Header: record.Header{Format: record.Format, Rules: rules.Version, Seed: seed, Limit: cmp.Or(s.limit, rules.DefaultLimit)}}
	r.Header.Seats = record.SeatsOf(s.seats)
	p := &player{script: s, scribe: &scribe{record: r}}
	if _, err := p.playAll(seed, func(o Outcome) { r.Entries = append(r.Entries, o.Entries...) }); err != nil {
		return nil, err
	}
	p.set = &set{}
	p.game.Advance()
	r.Entries = append(r.Entries, p.game.TakeEntries()...)
	return r, nil
}

// A scribe writes down a script's answers and rolls as a match would. The nil scribe does nothing.
type scribe struct {
	record *record.Record
	asked  [duel.MaxWizards + 1]int
	// step is where the answers begin that the referee is waiting for together.
	step int
}

func (s *scribe) beginStep() {
	if s != nil {
		s.step = len(s.record.Moves)
	}
}

func (s *scribe) answer(wizard duel.ID, a duel.Answer) {
	if s != nil {
		s.asked[wizard]++
		s.record.Moves = append(s.record.Moves, record.Move{Kind: record.Answer, Wizard: wizard, Question: s.asked[wizard], Answer: &a})
	}
}

// forfeit puts a wizard's answers and his going before the others' answers, since a match plays on as soon as the last is in.
func (s *scribe) forfeit(wizard duel.ID, inStep bool) {
	if s == nil {
		return
	}
	s.record.Moves = append(s.record.Moves, record.Move{Kind: record.Forfeit, Wizard: wizard})
	if inStep {
		step := s.record.Moves[s.step:]
		his := slices.DeleteFunc(slices.Clone(step), func(m record.Move) bool { return m.Wizard != wizard })
		copy(step, append(his, slices.DeleteFunc(step, func(m record.Move) bool { return m.Wizard == wizard })...))
	}
}

func (s *scribe) roll(game *rules.Game, roll record.Roll) {
	if s != nil {
		roll.Turn, roll.Phase = game.Turn()
		s.record.Header.Rolls = append(s.record.Header.Rolls, roll)
	}
}
