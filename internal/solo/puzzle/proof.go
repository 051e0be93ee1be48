package puzzle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/solo/puzzle/prover"
)

const (
	// workingShare says that at most one in this many pairs of gestures may work as a puzzle's first move.
	workingShare = 8
	// maxKeyGestures is the most key gestures that a puzzle may have. See [keyGestures].
	maxKeyGestures = 2
)

// The reasons why a position is not a puzzle.
var (
	ErrNoSolution    = errors.New("no first move works against every defence")
	ErrManySolutions = errors.New("too many first moves work")
	ErrUndecided     = errors.New("whether some first moves work depends on what the player cannot see")
	ErrFasterWin     = errors.New("the player can win sooner")
)

// A Proof says which first moves solve a puzzle.
type Proof struct {
	prover.FirstMoves
	// Sets counts the sets of gestures that were played to prove it.
	Sets int
}

// Prove proves that the position is a puzzle: some first moves work against every defence, they are few, and every
// other first move is refuted. A win must need all its turns. Any other position gets one of this package's errors, and
// a search that ends early gets the prover's.
func (p Position) Prove(ctx context.Context, with *prover.Prover) (Proof, error) {
	game, _ := p.History.Game()
	if _, phase := game.Turn(); phase != duel.NormalTurn || game.MayHide(p.Enemy()) {
		return Proof{}, ErrUndecided
	}
	moves, err := with.Analyse(ctx, game, p.proverGoal(), prover.GesturePairs/workingShare)
	if err != nil {
		return Proof{}, err
	}
	proof := Proof{FirstMoves: moves, Sets: with.Sets()}
	switch working := len(moves.Working); {
	case working*workingShare > moves.Total()+1, keyGestures(moves.Working) > maxKeyGestures:
		return proof, ErrManySolutions
	case moves.Undecided > 0:
		return proof, ErrUndecided
	case working == 0:
		return proof, ErrNoSolution
	case p.Goal.Survive || p.Goal.Turns == 1:
		return proof, nil
	}

	sooner := p.proverGoal()
	sooner.Turns--
	verdict, err := with.Prove(ctx, game, sooner)
	if err == nil && verdict != prover.Refuted {
		err = fmt.Errorf("%w than in %d turns", ErrFasterWin, p.Goal.Turns)
	}
	return proof, err
}

// keyGestures counts the essentially different moves among some pairs of gestures. Pairs that have one hand's gesture
// in common are one idea, so the count is the fewest gestures of a hand such that each pair has one of them.
func keyGestures(pairs []duel.Gestures) int {
	if len(pairs) == 0 {
		return 0
	}
	fewest := len(pairs)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		key := pairs[0].Of(hand)
		rest := slices.DeleteFunc(slices.Clone(pairs), func(pair duel.Gestures) bool { return pair.Of(hand) == key })
		fewest = min(fewest, 1+keyGestures(rest))
	}
	return fewest
}

// MainLine returns the duel as it goes if the prover plays both sides from the position.
func (p Position) MainLine(ctx context.Context) (prover.History, error) {
	d := prover.NewDuel(p.History, p.proverGoal())
	if err := playOut(ctx, d); err != nil {
		return prover.History{}, err
	}
	if d.Verdict() != prover.Proved {
		return prover.History{}, ErrNoSolution
	}
	return d.History(), nil
}
