package search

import (
	"context"
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
)

// A SelfPlay searches and plays the positions from which training learns. It has no model of a flawed opponent.
// It is not safe for concurrent use.
type SelfPlay struct{ tree tree }

// NewSelfPlay returns a SelfPlay that is guided by a network, which must not change during a search. Every search calls
// adjust with the scored candidates of each wizard before it shortlists them at the root. It may change their logits.
func NewSelfPlay(network *nnet.Network, adjust func([]nnet.Candidate)) *SelfPlay {
	s := &SelfPlay{tree: tree{assumeEqualFoe: true, policy: policy{network: network}}}
	s.tree.filterRootMoves = func(_ duel.ID, _ *nnet.Features, all []nnet.Candidate) []nnet.Candidate {
		adjust(all)
		return all
	}
	return s
}

// A Solution is the solved matrix game of one position. It is valid until the next search of its SelfPlay.
type Solution struct {
	// Value is the value of the position to the searcher.
	Value float32
	// Own is the searcher's strategy.
	Own Strategy
	// Rival is the strategy of his most dangerous enemy. It counts only in a duel of two with nothing hidden.
	Rival Strategy

	root *node
}

// A Strategy is what a search has found out about one wizard's moves. Each slice has one element for each move.
type Strategy struct {
	Wizard duel.ID
	// Moves is the wizard's shortlist.
	Moves []nnet.Move
	// Prior is the network's probability for each move.
	Prior []float32
	// Shares is the probability with which the search would play each move.
	Shares []float32
	// Payoffs is the value of each move to the wizard who makes it.
	Payoffs []float32
}

func strategyOf(s *side, payoffs []float32) Strategy {
	return Strategy{Wizard: s.wizard, Moves: s.moves, Prior: s.prior, Shares: s.averageStrategy(), Payoffs: payoffs}
}

// Search evaluates about that many positions for a living wizard. He has to guess the gestures of other wizards that
// their enemies have not seen, for which he draws on rng.
func (s *SelfPlay) Search(g *rules.Game, searcher duel.ID, positions int, rng *rand.Rand) Solution {
	t := &s.tree
	t.searcher = searcher
	t.rng = rng
	t.search(context.Background(), t.determinize(g), positions)
	root := t.roots.nodes[0]
	rival := &root.sides[1]
	return Solution{
		Value: t.roots.value(),
		Own:   strategyOf(t.roots.own(), t.roots.payoffs()),
		Rival: strategyOf(rival, rival.payoffs[:len(rival.moves)]),
		root:  root,
	}
}

// ValueOf returns the searcher's value of a pair of moves, given as indices into the Moves of Own and Rival. It reports
// false if the search never evaluated that pair.
func (s Solution) ValueOf(own, rival int) (value float32, evaluated bool) {
	cell := s.root.cellAt(own, rival)
	return s.root.cellValue(cell), s.root.visits[cell] > 0
}

// Evaluate returns the value of a position to a wizard's team without searching: the result if the duel is over for
// that team, and otherwise the network's estimate.
func (s *SelfPlay) Evaluate(g *rules.Game, wizard duel.ID) float32 {
	s.tree.searcher = wizard
	s.tree.crowded = isCrowded(g)
	value, _ := s.tree.evaluate(g)
	return value
}

// Play advances a game by one set of gestures, in which each living wizard makes the move at his ID.
// The dice of Confusion come from rng.
func (s *SelfPlay) Play(g *rules.Game, moves *[duel.MaxWizards + 1]nnet.Move, rng *rand.Rand) {
	var foes [duel.MaxWizards + 1]duel.ID
	for id := range livingWizards(g) {
		foes[id] = foeOf(g, id)
	}
	p := &s.tree.policy
	p.beginSet(g, &foes)
	p.moves = *moves
	p.confusionRoll = rng.IntN(confusionRolls(g))
	g.PlaySet(p)
}
