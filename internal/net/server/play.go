package server

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
)

// playAnswer plays an answer. If the answer is late, it tells the table who ran out of time.
func (t *table) playAnswer(input record.Input) error {
	isAnnounced := input.Late && !hasSecretQuestion(t.match, input.Wizard)
	turn := t.match.Turn()
	if err := t.match.Play(input); err != nil {
		return err
	}
	if isAnnounced {
		name := t.seating.seats[input.Wizard-1].Name
		t.seating.broadcast(wire.Notice{Text: fmt.Sprintf("%s ran out of time in turn %d.", name, turn)})
	}
	return nil
}

// hasSecretQuestion reports whether a wizard has an open question that others must not learn of. A question that
// follows the gestures betrays what the hands have done, to anybody who is still deciding. The match may be nil.
func hasSecretQuestion(m *match.Match, wizard duel.ID) bool {
	if m == nil {
		return false
	}
	isOwnFollowUp := func(q match.Question) bool { return q.Wizard == wizard && !q.IsForGestures() }
	isOthers := func(q match.Question) bool { return q.Wizard != wizard }
	return slices.ContainsFunc(m.OpenQuestions(), isOwnFollowUp) && slices.ContainsFunc(m.OpenQuestions(), isOthers)
}

// playAutomaticInputs plays whatever needs no player. It forfeits for each player who has gone for good, but spares a
// wizard who is already out of the duel, so that he may leave and still win with his team. It then follows the plans.
func (t *table) playAutomaticInputs() {
	if t.match == nil {
		return
	}
	for _, s := range t.seating.seats {
		if s.Gone && !t.match.Over() && !t.match.Forfeited(s.id) && t.match.Alive(s.id) {
			_ = t.match.Play(record.Input{Kind: record.Forfeit, Wizard: s.id}) // Such a wizard may always forfeit.
		}
	}
	t.match.PlayAutomaticAnswers()
}

// sendQuestions sends each player the open questions that it has not been sent, and keeps a clock running for every
// open question. No clock runs while the table is paused, so each one starts afresh after a pause.
func (t *table) sendQuestions() {
	timed := t.stage() == duel.Duelling && t.terms.TurnSeconds > 0 && !t.isPaused()
	if !timed {
		t.clocks.stopAll()
	}
	if t.match == nil {
		return
	}
	t.clocks.stopClosed(t.match)
	for _, q := range t.match.OpenQuestions() {
		if timed {
			q.Seconds = secondsUntil(t.clocks.ensureRunning(q))
		}
		if s := t.seating.seats[q.Wizard-1]; s.client != nil && q.ID > s.lastQuestionSent {
			s.lastQuestionSent = q.ID
			s.client.send(wire.Question(q.Question))
		}
	}
}

// expireQuestion gives the usual answer to a question whose time has run out.
func (t *table) expireQuestion(key questionKey) {
	if c := t.seating.seats[key.wizard-1].client; c != nil {
		c.send(wire.Expired{ID: key.id})
	}
	// This cannot fail, since a clock runs only while its question is open.
	_ = t.playAnswer(record.Input{Kind: record.Answer, Wizard: key.wizard, Question: key.id, Late: true})
}
