package duelscript

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// Record plays the script as [Script.Play] does, and returns it as a record.
// If the duel is not over, the record ends with the beginning of the next set of gestures, as a match's would.
func (s *Script) Record(seed uint64) (*record.Record, error) {
	rec := &recorder{}
	r, err := newRunner(s, seed, rec)
	if err != nil {
		return nil, err
	}
	var entries []rules.Entry
	_, err = r.run(func(outcome Outcome) { entries = append(entries, outcome.Entries...) })
	if err != nil {
		return nil, err
	}
	if r.game.Over() && rec.isStepEndedByForfeit {
		rec.joinLastForfeit()
	}
	r.beginSet(&gestureSet{})
	entries = append(entries, r.game.TakeEntries()...)

	header := record.Header{
		Ruleset: s.rules.Name(),
		Seed:    seed,
		Limit:   s.limit,
		Seats:   record.SeatsOf(s.seats),
		Rolls:   rec.rolls,
	}
	if header.Limit == 0 {
		header.Limit = rules.DefaultLimit
	}
	return &record.Record{Header: header.WithVersions(), Inputs: rec.moves, Entries: entries}, nil
}

// A recorder collects a script's moves and rolls in the form and order that a match needs to replay them.
// The methods of a nil recorder do nothing.
type recorder struct {
	moves []record.Input
	rolls []record.Roll
	// lastQuestionID is indexed by a wizard's ID. A match numbers each wizard's questions separately.
	lastQuestionID [duel.MaxWizards + 1]int
	// stepStart is the index in moves at which the current step begins. A step is a group of questions that the
	// referee has open at the same time.
	stepStart int
	// isStepEndedByForfeit is true if the latest forfeit came straight after the answers of its step.
	isStepEndedByForfeit bool
}

func (r *recorder) beginStep() {
	if r != nil {
		r.stepStart = len(r.moves)
	}
}

// addAnswer records the answer to a wizard's next question.
func (r *recorder) addAnswer(wizard duel.ID, answer duel.Answer) {
	if r == nil {
		return
	}
	r.lastQuestionID[wizard]++
	r.moves = append(r.moves, record.Input{
		Kind:     record.Answer,
		Wizard:   wizard,
		Question: r.lastQuestionID[wizard],
		Answer:   &answer,
	})
}

// addForfeit records a forfeit. If the forfeit ends a step, the wizard's answers and the forfeit are moved ahead of
// the other wizards' answers in that step, because a match plays on as soon as it has the step's last answer.
func (r *recorder) addForfeit(wizard duel.ID, endsStep bool) {
	if r == nil {
		return
	}
	r.moves = append(r.moves, record.Input{Kind: record.Forfeit, Wizard: wizard})
	r.isStepEndedByForfeit = endsStep
	if !endsStep {
		return
	}
	step := r.moves[r.stepStart:]
	var own, others []record.Input
	for _, move := range step {
		if move.Wizard == wizard {
			own = append(own, move)
		} else {
			others = append(others, move)
		}
	}
	copy(step, slices.Concat(own, others))
}

// addForfeitsToStep records the forfeits of a set that has a single step, whose answers have just been recorded. A
// match plays on as soon as no question is open, so the forfeiters' answers and forfeits go before the other answers. A
// forfeit takes the place of a usual answer, and can then be the last move of the set.
func (r *recorder) addForfeitsToStep(forfeiters []duel.ID) {
	if r == nil {
		return
	}
	answers := slices.Clone(r.moves[r.stepStart:])
	var first, afterAnswers, inPlaceOfAnswers []record.Input
	for _, wizard := range forfeiters {
		forfeit := record.Input{Kind: record.Forfeit, Wizard: wizard}
		at := slices.IndexFunc(answers, func(move record.Input) bool { return move.Wizard == wizard })
		if at < 0 {
			first = append(first, forfeit)
			continue
		}
		if ordersNothing(*answers[at].Answer) {
			inPlaceOfAnswers = append(inPlaceOfAnswers, forfeit)
		} else {
			afterAnswers = append(afterAnswers, answers[at], forfeit)
		}
		answers = slices.Delete(answers, at, at+1)
	}
	r.moves = append(r.moves[:r.stepStart], slices.Concat(first, afterAnswers, inPlaceOfAnswers, answers)...)
	r.joinLastForfeit()
}

// joinLastForfeit makes one move of the last two in the current step, if they are a wizard's answer and his forfeit. A
// match would otherwise play on between them.
func (r *recorder) joinLastForfeit() {
	step := r.moves[r.stepStart:]
	if len(step) < 2 {
		return
	}
	answer, forfeit := &step[len(step)-2], step[len(step)-1]
	if answer.Kind == record.Answer && forfeit.Kind == record.Forfeit && answer.Wizard == forfeit.Wizard {
		answer.Forfeits = true
		r.moves = r.moves[:len(r.moves)-1]
	}
}

// ordersNothing reports whether an answer with orders comes to the same as the usual answer.
func ordersNothing(answer duel.Answer) bool {
	orders := answer.Orders
	isUnusual := func(order duel.BindingOrder) bool { return order.Hand != duel.Left || order.Gesture != duel.Nothing }
	return answer.Gestures == duel.Gestures{} &&
		orders.Spells == duel.Pair[duel.Spell]{} && orders.Subjects == duel.Pair[*duel.Target]{} &&
		!orders.Release && orders.Bank == duel.NoHand && orders.Extend == duel.NoHand &&
		len(orders.Victims) == 0 && !slices.ContainsFunc(orders.Bindings, isUnusual)
}

func (r *recorder) addRoll(roll record.Roll) {
	if r != nil {
		r.rolls = append(r.rolls, roll)
	}
}
