package botkit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/views"
)

// A Move is all that a wizard decides in one simulated set of gestures. The zero Move makes no gestures, and leaves
// everything else to the usual answers.
type Move struct {
	// Gestures are those that the wizard picks. A mind spell may change them.
	Gestures duel.Gestures `json:"gestures,omitzero"`
	// Orders are the wizard's orders under the Warlocks rules. Under the classic rules they answer his other questions
	// in the same set, wherever they give a legal answer. There a target is never a hand, a monster that is about to
	// appear is named by the ID that it will get, and a released spell goes to its usual subject.
	Orders duel.Orders `json:"orders,omitzero"`
	// Element is the kind of an elemental that is summoned for the wizard under the classic rules, or zero for the
	// usual kind.
	Element duel.Kind `json:"element,omitzero"`
}

// Moves holds the wizards' moves in one set of gestures. A wizard who is left out makes the zero [Move].
type Moves map[duel.ID]Move

// An Outcome is what the owner of a view would know after a simulation.
type Outcome struct {
	// View is his view as the next set of gestures begins, or at the end of the duel. It can be simulated again.
	View *duel.View `json:"view"`
	// Casts lists the spells and stabs that he would be told of in all the simulated sets, in order.
	Casts []duel.Cast `json:"casts,omitempty"`
}

// Simulate plays one set of gestures for each of sets, beginning with the view's current set, and stops early if the
// duel ends. A haste turn and a stopped turn are sets of their own, in which the gestures of a wizard who takes no part
// are ignored. A set in which nobody has anything to decide is played without being counted. The seed decides the rolls
// of Confusion, and has nothing to do with those of the real duel.
//
// The view must be from before the wizards' gestures are revealed, so the questions [duel.AskElement], [duel.AskHand]
// and [duel.AskVictims] come too late. If the view's owner has made his gestures, they replace those of his first move.
//
// What the view does not hold is guessed:
//   - An unseen gesture was no gesture. To try another guess, write it into a copy of the view.
//   - A hidden banked spell is the latest that the wizard was seen to complete but not to cast, or else Lightning Bolt.
//     It goes to its usual subject.
//   - A hidden bound hand is the left, and a hidden caster is an enemy of the subject.
//   - Spells that are held from a classic haste turn, even the viewer's, are the usual ones, at their usual subjects.
//   - In an extra turn under the Warlocks rules, no shield or held hand holds over unless the view shows it.
//
// The outcome hides what the real duel would hide. So to keep track of an invisible wizard's gestures, or of held
// spells, give several sets to one call instead of simulating each outcome again.
//
// Simulate returns an error if the view is not one that a duel could give, if the duel is over, or if a move is
// illegal.
func Simulate(view *duel.View, seed uint64, sets ...Moves) (Outcome, error) {
	if err := checkView(view); err != nil {
		return Outcome{}, err
	}
	if err := checkMoment(view); err != nil {
		return Outcome{}, err
	}
	if len(sets) == 0 {
		return Outcome{}, errors.New("there is no set of gestures to simulate")
	}
	s := newSimulation(view, seed)
	for i, moves := range sets {
		if err := s.playSet(moves); err != nil {
			return Outcome{}, fmt.Errorf("in simulated set %d, %w", i+1, err)
		}
		if s.outcome.View.Over {
			break
		}
	}
	return s.outcome, nil
}

// checkMoment returns an error unless a view is from before the gestures of its current set are revealed.
func checkMoment(view *duel.View) error {
	isRevealed := func(wizard duel.Being) bool { return wizard.ID != view.You && views.HasMoved(view, wizard.ID) }
	isAlive := func(wizard duel.Being) bool { return wizard.State == duel.Alive }
	switch {
	case len(view.Turns) == 0:
		return errors.New("the duel has not begun")
	case view.Over:
		return errors.New("the duel is over")
	case len(view.Casts) > 0 || slices.ContainsFunc(view.Wizards(), isRevealed):
		return errors.New("the gestures of this set have been revealed, so it is too late to simulate it")
	case !slices.ContainsFunc(view.Wizards(), isAlive):
		return errors.New("no wizard in the view is alive")
	default:
		return nil
	}
}

// A simulation is a game that has been rebuilt from a view, with what the view's owner has been told of it since.
type simulation struct {
	game    *rules.Game
	dice    *dice
	outcome Outcome
}

func newSimulation(view *duel.View, seed uint64) *simulation {
	view = views.Clone(view)
	s := &simulation{dice: newDice(seed, view), outcome: Outcome{View: view}}
	if view.You != duel.Nobody && views.HasMoved(view, view.You) {
		// The game starts before the viewer's gestures, and makes them again.
		own := view.Being(view.You)
		made := own.Moves[len(own.Moves)-1]
		made.Gestures = hands.VisibleGestures(made.Gestures)
		s.dice.made = &made
		own.Moves = own.Moves[:len(own.Moves)-1]
	}
	s.game = rules.FromViewWithEvents(view, s.dice)
	return s
}

// playSet plays the current set of gestures, begins the next, and tells the view's owner of both.
func (s *simulation) playSet(moves Moves) error {
	for _, wizard := range slices.Sorted(maps.Keys(moves)) {
		if err := checkMove(s.outcome.View, wizard, moves[wizard]); err != nil {
			return fmt.Errorf("the move of %v is illegal: %w", wizard, err)
		}
	}
	for !s.game.BetweenSets() {
		for len(s.game.OpenPrompts()) > 0 {
			prompt := s.game.OpenPrompts()[0]
			if err := s.answer(prompt, moves[prompt.Wizard]); err != nil {
				return fmt.Errorf("the move of %v is illegal: %w", prompt.Wizard, err)
			}
		}
		s.game.Advance()
	}
	s.dice.made = nil
	s.game.Advance()
	for s.game.BetweenSets() && !s.game.Over() { // The set has asked nothing, and the next must begin.
		s.game.Advance()
	}
	return s.applyEvents()
}

// answer closes an open question with what a move says of it.
func (s *simulation) answer(prompt rules.Prompt, move Move) error {
	question := s.game.Question(prompt)
	answer := answerFrom(move, question)
	viewer := s.outcome.View.You
	switch ask := question.Ask.(type) {
	case duel.AskGestures:
		if s.dice.made != nil && prompt.Wizard == viewer {
			answer.Gestures = s.dice.made.Gestures
		}
		return s.game.Answer(prompt, answer)
	case duel.AskCharmedGesture:
		if s.dice.made != nil && ask.Subject == viewer {
			answer.Gesture = s.dice.made.Gestures.Of(ask.Hand)
		}
	}
	if question.Ask.Check(answer) == nil {
		s.game.AnswerUnchecked(prompt, answer)
	} else {
		s.game.Pass(prompt)
	}
	return nil
}

// applyEvents adds to the outcome what the view's owner may know of the game's latest events.
func (s *simulation) applyEvents() error {
	view := s.outcome.View
	for _, entry := range s.game.TakeEntries() {
		event := entry.SeenBy(view.You)
		if event == nil {
			continue
		}
		if err := view.Apply(event); err != nil {
			return fmt.Errorf("the view does not fit its rules: %w", err)
		}
		if cast, ok := event.(duel.Cast); ok {
			s.outcome.Casts = append(s.outcome.Casts, cast)
		}
	}
	return nil
}
