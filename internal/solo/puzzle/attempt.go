package puzzle

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/puzzle/prover"
)

// An Outcome is how an attempt has ended.
type Outcome uint8

// The outcomes of an attempt.
const (
	InProgress Outcome = iota
	// Solved means that the player has reached the goal by his own moves.
	Solved
	// Refuted means that one of his moves has lost the goal, and that the duel has been played on to show how.
	Refuted
	// Shown means that the prover has played the solution for him.
	Shown
)

// A Step is what has happened in an attempt since the player's previous answer.
type Step struct {
	// Events are as the player sees them. They may span several turns.
	Events  []duel.Event
	Outcome Outcome
	// Question is the player's next question. It is set only while the attempt is in progress.
	Question duel.Question
	// NeedsPlayer says that the question must be put to the player, even if he has planned an answer to it, since the
	// right answer may depend on what he has just seen.
	NeedsPlayer bool
	// TurnsLeft counts the turns that he still has, the current one included.
	TurnsLeft int
	// Explanation is nil while the attempt is in progress, and then says what happened.
	Explanation narrate.Phrase
}

// An Attempt is one try at a position. The prover judges each of the player's moves by searching, and answers it with
// the most stubborn defence or with a refutation. Its methods may take a second, and must be called one at a time.
type Attempt struct {
	position Position
	duel     *prover.Duel
	// events holds all that the player has seen.
	events []duel.Event
	// questions counts the player's questions, and so numbers them.
	questions int
}

// Begin begins an attempt. The step holds the whole duel up to the position, and the player's first question.
func (p Position) Begin() (*Attempt, Step) {
	a := &Attempt{position: p, duel: prover.NewDuel(p.History, p.proverGoal())}
	return a, a.step(InProgress, nil)
}

// Answer answers the player's open question, and plays on. If that loses the goal, the prover plays both sides until
// the turns are used up. An illegal answer is refused, and changes nothing. After any other error the attempt is over.
func (a *Attempt) Answer(ctx context.Context, answer duel.Answer) (Step, error) {
	turn := a.position.Turn + a.position.Goal.Turns - a.duel.TurnsLeft()
	if err := a.duel.Answer(ctx, answer); err != nil {
		return Step{}, err
	}
	switch {
	case a.duel.Verdict() == prover.Refuted:
		if err := playOut(ctx, a.duel); err != nil {
			return Step{}, err
		}
		return a.step(Refuted, func(events []duel.Event) narrate.Phrase {
			return a.position.explainRefutation(turn, events)
		}), nil
	case a.duel.IsFinished():
		return a.step(Solved, a.position.explainSuccess), nil
	default:
		isCritical, err := a.duel.IsLateChoiceCritical(ctx)
		step := a.step(InProgress, nil)
		step.NeedsPlayer = isCritical
		return step, err
	}
}

// Show has the prover play the rest of the solution for the player.
func (a *Attempt) Show(ctx context.Context) (Step, error) {
	if err := playOut(ctx, a.duel); err != nil {
		return Step{}, err
	}
	return a.step(Shown, a.position.explainSolution), nil
}

// playOut has the prover play both sides until the duel is finished.
func playOut(ctx context.Context, d *prover.Duel) error {
	for !d.IsFinished() {
		answer, err := d.Suggest(ctx)
		if err != nil {
			return err
		}
		if err := d.Answer(ctx, answer); err != nil {
			return err
		}
	}
	return nil
}

// step returns the step that has an outcome. Unless the attempt is in progress, explain is given all its events.
func (a *Attempt) step(outcome Outcome, explain func([]duel.Event) narrate.Phrase) Step {
	step := Step{Events: a.duel.TakeEvents(), Outcome: outcome, TurnsLeft: a.duel.TurnsLeft()}
	a.events = append(a.events, step.Events...)
	if outcome != InProgress {
		step.Explanation = explain(a.events)
		return step
	}
	a.questions++
	step.Question = a.duel.Question()
	step.Question.ID = a.questions
	return step
}
