package prover

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// A History is the answers and the rolls that lead to a moment in a duel of two. Its methods do not modify it.
type History struct {
	// Header gives the seats, the rules and the turn limit. Its Rolls are not used.
	Header record.Header
	inputs inputs
}

// inputs holds each wizard's answers in the order of his questions, indexed by his ID, and the rolls in their order.
type inputs struct {
	answers [3][]duel.Answer
	rolls   []record.Roll
}

// followedBy returns the inputs with some later ones after them.
func (in inputs) followedBy(later inputs) inputs {
	for wizard := range in.answers {
		in.answers[wizard] = slices.Concat(in.answers[wizard], later.answers[wizard])
	}
	in.rolls = slices.Concat(in.rolls, later.rolls)
	return in
}

// withAnswer returns the inputs with one more answer.
func (in inputs) withAnswer(wizard duel.ID, answer duel.Answer) inputs {
	in.answers[wizard] = append(slices.Clip(in.answers[wizard]), answer)
	return in
}

// HistoryOf returns the history of a recorded duel up to the beginning of a turn. It fails if the record cannot be
// replayed, if the duel is not one that [Supports] accepts, or if it has ended or been forfeited by then.
func HistoryOf(r *record.Record, turn int) (History, error) {
	if !Supports(r.Header.Setup()) {
		return History{}, errors.New("only a duel of two under the classic rules can be searched")
	}
	var all, beforeSet inputs
	finishedSets := 0
	m, err := match.Replay(r, func(m *match.Match, input record.Input) bool {
		if m.FinishedSets() > finishedSets {
			finishedSets = m.FinishedSets()
			beforeSet = all
		}
		if m.Turn() >= turn || input.Kind == record.Forfeit || input.Forfeits {
			return false
		}
		switch {
		case input.Kind == record.TakeBack:
			all.answers[input.Wizard] = beforeSet.answers[input.Wizard]
		case input.Answer == nil:
			all = all.withAnswer(input.Wizard, m.Question(input.Wizard, input.Question).Usual)
		default:
			all = all.withAnswer(input.Wizard, *input.Answer)
		}
		return true
	})
	if err != nil {
		return History{}, err
	}
	if m.Turn() != turn || m.Over() {
		return History{}, fmt.Errorf("the duel does not reach turn %d", turn)
	}
	all.rolls = m.Rolls()
	return History{Header: r.Header, inputs: all}, nil
}

// Game plays the history, and returns the game at its first unanswered question, with all that has happened until then.
func (h History) Game() (*rules.Game, []rules.Entry) {
	setup := h.Header.Setup()
	setup.Dice = &presetDice{rolls: h.inputs.rolls}
	game, _ := rules.New(setup) // The duel has been played before, so its setup is valid.
	answers := h.inputs.answers
	hasAnswer := func(prompt rules.Prompt) bool { return len(answers[prompt.Wizard]) > 0 }
	for !game.Over() || !game.BetweenSets() {
		game.Advance()
		open := game.OpenPrompts()
		if i := slices.IndexFunc(open, hasAnswer); i >= 0 {
			wizard := open[i].Wizard
			game.AnswerUnchecked(open[i], answers[wizard][0])
			answers[wizard] = answers[wizard][1:]
		} else if len(open) > 0 {
			break
		}
	}
	return game, game.TakeEntries()
}

// Record returns the history as a record.
func (h History) Record() (*record.Record, error) {
	header := h.Header
	header.Rolls = h.inputs.rolls
	m, err := match.New("", header)
	if err != nil {
		return nil, err
	}
	answers := h.inputs.answers
	for {
		i := slices.IndexFunc(m.OpenQuestions(), func(q match.Question) bool { return len(answers[q.Wizard]) > 0 })
		if i < 0 {
			return record.ParseNamed("the history", m.Record().Bytes())
		}
		q := m.OpenQuestions()[i]
		input := record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answers[q.Wizard][0]}
		if err := m.Play(input); err != nil {
			return nil, err
		}
		answers[q.Wizard] = answers[q.Wizard][1:]
	}
}

// presetDice implements [rules.Dice] with a history's rolls. Once those are used up, it leaves the rolls to the seed.
type presetDice struct{ rolls []record.Roll }

// next returns the next roll, or fallback if none is left.
func (d *presetDice) next(fallback record.Roll) record.Roll {
	if len(d.rolls) == 0 {
		return fallback
	}
	roll := d.rolls[0]
	d.rolls = d.rolls[1:]
	return roll
}

// Gesture implements [rules.Dice].
func (d *presetDice) Gesture(_ duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	roll := d.next(record.Roll{Hand: hand, Gesture: gesture})
	return roll.Hand, roll.Gesture
}

// Victim implements [rules.Dice].
func (d *presetDice) Victim(_ duel.ID, _ []duel.ID, victim duel.ID) duel.ID {
	return d.next(record.Roll{Victim: victim}).Victim
}
