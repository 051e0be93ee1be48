package match

// This file gives the answers that no player has to be asked for.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// Submitted returns the answer that holds a wizard's gestures for the current set, with any orders, and his plan.
// It reports false if he has chosen no gestures, or has taken them back.
func (m *Match) Submitted(wizard duel.ID) (duel.Answer, duel.Plan, bool) {
	set := m.wizards[wizard].set
	if set.submitted == nil {
		return duel.Answer{}, duel.Plan{}, false
	}
	return *set.submitted, set.plan, true
}

// PlayAutomaticAnswers answers every open question that its wizard's plan settles. If forfeits have left only one team
// in the duel, and that team would win by doing nothing, it also gives the usual answers until the duel is over.
//
// The answers are recorded like any others, so a record is replayed without this method.
func (m *Match) PlayAutomaticAnswers() {
	m.followPlans()
	if !m.IsConceded() || !m.isWonByPassing() {
		return
	}
	for !m.Over() {
		q := m.open[0]
		_ = m.Play(record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID}) // A pass is always legal.
	}
}

// followPlans answers questions from the wizards' plans, until no plan applies to any open question.
func (m *Match) followPlans() {
	for {
		input, found := m.nextPlannedAnswer()
		if !found {
			return
		}
		_ = m.Play(input) // A plan gives only legal answers.
	}
}

func (m *Match) nextPlannedAnswer() (input record.Input, found bool) {
	for _, q := range m.open {
		if answer, applies := plans.Answer(m.wizards[q.Wizard].set.plan, q.Question); applies {
			return record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer}, true
		}
	}
	return record.Input{}, false
}

// IsConceded reports whether the duel goes on although the living wizards who have not forfeited are all on one team.
// Such a duel ends in its next reckoning.
func (m *Match) IsConceded() bool {
	var remaining []duel.ID
	anyForfeited := false
	for i := range m.seats {
		wizard := duel.ID(i + 1)
		if m.Forfeited(wizard) {
			anyForfeited = true
		} else {
			remaining = append(remaining, wizard)
		}
	}
	if !anyForfeited || m.Over() {
		return false
	}
	remaining = slices.DeleteFunc(remaining, func(wizard duel.ID) bool { return !m.Alive(wizard) })
	isOpponent := func(wizard duel.ID) bool {
		team := m.seats[wizard-1].Team
		return wizard != remaining[0] && (team == 0 || team != m.seats[remaining[0]-1].Team)
	}
	return !slices.ContainsFunc(remaining, isOpponent)
}

// isWonByPassing reports whether a conceded duel would have a winner in this turn if every question got its usual
// answer. It would not if, for example, a monster would kill the last wizard unless he shields himself.
func (m *Match) isWonByPassing() bool {
	// The copy rolls the match's own dice, which must not keep those rolls.
	defer func(rolled []record.Roll) { m.dice.rolled = rolled }(m.dice.rolled)

	var game rules.Game
	game.CopyFrom(m.game)
	turn := m.Turn()
	for {
		for len(game.OpenPrompts()) > 0 {
			game.Pass(game.OpenPrompts()[0])
		}
		game.Advance()
		if now, _ := game.Turn(); now != turn || game.Over() {
			return game.Over() && !game.Drawn()
		}
	}
}
