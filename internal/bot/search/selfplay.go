package search

import (
	"context"
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
)

// A SelfPlay searches positions for both wizards of a duel of two, with nothing hidden and no model of a flawed
// opponent. Training learns from its results. All its values are those of wizard 1. It is not safe for concurrent use.
type SelfPlay struct{ tree tree }

// NewSelfPlay returns a SelfPlay that is guided by a network, which must not change during a search.
func NewSelfPlay(network *nnet.Network) *SelfPlay {
	return &SelfPlay{tree: tree{searcher: 1, assumeEqualFoe: true, policy: policy{network: network}}}
}

// A Solution is the solved matrix game of one position. It is valid until the next search of its SelfPlay.
type Solution struct {
	// Value is the value of the position.
	Value float32
	// Strategies holds the results for wizards 1 and 2.
	Strategies [2]Strategy

	tree *tree
}

// A Strategy is what a search has found out about one wizard's moves. Each slice has one element for each move.
type Strategy struct {
	// Moves is the wizard's shortlist. A caller may overwrite a move to have [Solution.Play] play another in its place.
	Moves []nnet.Move
	// Prior is the network's probability for each move.
	Prior []float32
	// Shares is the probability with which the search would play each move.
	Shares []float32
	// Payoffs is the value of each move to the wizard who makes it.
	Payoffs []float32
}

// Search evaluates about that many positions from g. It calls adjust with the scored candidates of each wizard before
// it shortlists them at the root, and adjust may change their logits.
func (s *SelfPlay) Search(g *rules.Game, positions int, adjust func([]nnet.Candidate)) Solution {
	s.tree.filterRootMoves = func(_ duel.ID, _ *nnet.Features, all []nnet.Candidate) []nnet.Candidate {
		adjust(all)
		return all
	}
	root := s.tree.search(context.Background(), g, positions)
	solution := Solution{Value: root.value, tree: &s.tree}
	for i := range solution.Strategies {
		side := &root.sides[i]
		solution.Strategies[i] = Strategy{
			Moves:   side.moves,
			Prior:   side.prior,
			Shares:  side.averageStrategy(),
			Payoffs: side.payoffs,
		}
	}
	return solution
}

// Evaluate returns the value of a position without searching: the result if the duel is over, and otherwise the
// network's estimate.
func (s *SelfPlay) Evaluate(g *rules.Game) float32 {
	value, _ := s.tree.evaluate(g)
	return value
}

// ValueOf returns the value of a pair of moves, given as indices into the two wizards' Moves. It reports false if the
// search never evaluated that pair.
func (s Solution) ValueOf(picks [2]int) (value float32, evaluated bool) {
	root := s.tree.root()
	cell := root.cellAt(picks[0], picks[1])
	return root.values[cell], root.visits[cell] > 0
}

// Play overwrites g with the position after a pair of moves. The dice of Confusion come from rng.
func (s Solution) Play(g *rules.Game, picks [2]int, rng *rand.Rand) {
	root := s.tree.root()
	s.tree.play(g, root, root.cellAt(picks[0], picks[1]), rng.IntN(confusionRolls))
}
