package duelscript

import (
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// An Outcome is the state of a duel just after one line of gestures.
type Outcome struct {
	Turn  int
	Phase duel.Phase
	// Beings is what [rules.Game.Statuses] returns, except that a master who is out of the duel shows as Nobody.
	Beings []rules.Status
	// Winners is nil while the duel goes on, and empty but not nil for a draw.
	Winners []duel.ID
	// Entries holds what has happened since the previous line of gestures.
	Entries []rules.Entry
}

// newOutcome returns the outcome of a game that has just finished a set of gestures, which produced the entries.
func newOutcome(game *rules.Game, entries []rules.Entry) Outcome {
	outcome := Outcome{Beings: game.Statuses(), Entries: entries}
	outcome.Turn, outcome.Phase = game.Turn()
	for i, being := range outcome.Beings {
		if being.Master != duel.Nobody && outcome.Beings[being.Master-1].State != duel.Alive {
			outcome.Beings[i].Master = duel.Nobody
		}
	}
	if game.Over() {
		outcome.Winners = game.Winners()
	}
	return outcome
}

// Play runs the script through the referee and returns the last outcome. If afterSet is not nil, Play calls it after
// every line of gestures. Rolls that the script does not write come from the seed. Play stops at the first mistake
// or unmet expectation, and reports it as an [*Error].
func (s *Script) Play(seed uint64, afterSet func(Outcome)) (Outcome, error) {
	r, err := newRunner(s, seed, nil)
	if err != nil {
		return Outcome{}, err
	}
	return r.run(afterSet)
}

// A runner plays a script, by giving the referee the answers and rolls of one line at a time.
type runner struct {
	script *Script
	game   *rules.Game
	// recorder is nil unless the script is being converted to a record.
	recorder *recorder

	// answerer answers from the current line of gestures.
	answerer answerer
	// gesturesGiven is true once the referee has been given the current line's gestures.
	gesturesGiven bool
}

// newRunner returns a runner at the start of the script. The recorder may be nil.
func newRunner(s *Script, seed uint64, rec *recorder) (*runner, error) {
	r := &runner{script: s, recorder: rec}
	setup := s.Setup()
	setup.Seed = seed
	setup.Dice = r
	game, err := rules.New(setup)
	if err != nil {
		return nil, &Error{File: s.file, Err: err}
	}
	r.game = game
	return r, nil
}

// run plays all the script's lines, as [Script.Play] describes.
func (r *runner) run(afterSet func(Outcome)) (Outcome, error) {
	outcome := Outcome{Beings: r.game.Statuses()}
	for _, line := range r.script.lines {
		if line.set == nil {
			if err := checkExpectations(r.script.seats, line.expectations, outcome); err != nil {
				return outcome, &Error{File: r.script.file, Line: line.number, Err: err}
			}
			continue
		}
		if err := r.playSet(line.set); err != nil {
			return outcome, &Error{File: r.script.file, Line: line.number, Err: err}
		}
		outcome = newOutcome(r.game, r.game.TakeEntries())
		if afterSet != nil {
			afterSet(outcome)
		}
	}
	return outcome, nil
}

// beginSet makes a line of gestures the current line, and has the referee ask its first questions.
func (r *runner) beginSet(set *gestureSet) {
	r.answerer = newAnswerer(r.script.seats, set)
	r.gesturesGiven = false
	r.applyDueForfeits()
	r.game.Advance()
}

// playSet plays one line of gestures to its end, and returns the first mistake in the line.
func (r *runner) playSet(set *gestureSet) error {
	if r.game.Over() {
		return errors.New("the duel has already ended")
	}
	if r.script.rules.TakesOrders() {
		return r.playOrders(set)
	}
	r.beginSet(set)
	if err := r.checkWhoGestures(set); err != nil {
		return err
	}
	for !r.game.BetweenSets() && r.answerer.err == nil {
		if err := r.answerOpenQuestions(); err != nil {
			return err
		}
		r.gesturesGiven = true
		r.applyDueForfeits()
		r.game.Advance()
	}
	r.answerer.rejectUnusedChoices()
	return r.answerer.err
}

// answerOpenQuestions answers all the questions of one step of a turn.
func (r *runner) answerOpenQuestions() error {
	r.recorder.beginStep()
	for len(r.game.OpenPrompts()) > 0 {
		prompt := r.game.OpenPrompts()[0]
		answer := r.answer(prompt)
		if r.answerer.err != nil {
			return r.answerer.err
		}
		if err := r.game.Answer(prompt, answer); err != nil {
			return err
		}
		r.recorder.addAnswer(prompt.Wizard, answer)
	}
	return nil
}

// answer returns the current line's answer to an open prompt. It directs monsters without building their question,
// whose size grows with the square of their number.
func (r *runner) answer(prompt rules.Prompt) duel.Answer {
	if !prompt.IsForVictims() {
		return r.answerer.answer(prompt.Wizard, r.game.Question(prompt))
	}
	var answer duel.Answer
	for monster, victim := range r.game.AttacksOrderedBy(prompt.Wizard) {
		c, written, ok := r.answerer.useVictim(monster)
		if ok && r.game.IsLegalVictim(monster, written) {
			victim = written
		} else if ok {
			r.answerer.rejectVictim(c, written, r.game.LegalVictims(monster))
			break
		}
		answer.Targets = append(answer.Targets, victim)
	}
	return answer
}

// applyDueForfeits forfeits each wizard who has done everything that the cell says before the word "forfeit".
// A wizard who has nothing to do forfeits before the line begins, because a line in which the referee asks nothing
// is over after a single Advance.
func (r *runner) applyDueForfeits() {
	for i, cell := range r.answerer.set.cells {
		wizard := duel.ID(i + 1)
		if !cell.forfeits || r.game.Forfeited(wizard) {
			continue
		}
		if (cell.idle || r.gesturesGiven) && r.answerer.hasUsedAll(cell.beforeForfeit) {
			r.game.Forfeit(wizard)
			r.recorder.addForfeit(wizard, r.gesturesGiven)
		}
	}
}

// checkWhoGestures checks that the wizards who gesture in a line are those whom the referee expects to gesture.
func (r *runner) checkWhoGestures(set *gestureSet) error {
	turn, phase := r.game.Turn()
	for i, cell := range set.cells {
		wizard := duel.ID(i + 1)
		name := r.script.seats.name(wizard)
		mustGesture := r.game.MakesGestures(wizard)
		hasForfeited := r.game.Forfeited(wizard)
		switch {
		case mustGesture && cell.idle && !hasForfeited:
			return fmt.Errorf(`%s gestures in this line (%v turn %d), so the cell cannot be "."`, name, phase, turn)
		case !mustGesture && !cell.idle:
			return fmt.Errorf(`%s does not gesture in this line (%v turn %d), so the cell must be "."`,
				name, phase, turn)
		case mustGesture && hasForfeited && cell.gestures != (duel.Gestures{}):
			return fmt.Errorf("%s has forfeited, and makes no more gestures", name)
		}
	}
	return nil
}

// Victim implements [rules.Dice]. A victim that the line names replaces the seed's roll.
func (r *runner) Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID {
	victim = r.answerer.chooseVictim(monster, legal, victim)
	r.afterRoll(record.Roll{Being: monster, Victim: victim})
	return victim
}

// Gesture implements [rules.Dice]. A roll that the line writes replaces the seed's roll.
func (r *runner) Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	if c, ok := r.answerer.use(choiceKey{kind: choiceRoll, being: wizard}); ok {
		hand, gesture = c.answer.Hand, c.answer.Gesture
	}
	r.afterRoll(record.Roll{Being: wizard, Hand: hand, Gesture: gesture})
	return hand, gesture
}

// afterRoll records a roll, and applies any forfeit that was waiting for it. That forfeit cannot wait until Advance
// returns, because the referee may finish the turn without asking another question.
func (r *runner) afterRoll(roll record.Roll) {
	roll.Turn, roll.Phase = r.game.Turn()
	r.recorder.addRoll(roll)
	r.applyDueForfeits()
}
