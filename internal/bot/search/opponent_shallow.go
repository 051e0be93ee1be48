package search

import (
	"context"

	"spellcast/internal/bot/nnet"
)

// This file models a foe who searches less deeply than we do.
//
// An equilibrium strategy gains nothing from a foe who plays the right moves in the wrong proportions, which is how
// most foes go wrong. Few think as far ahead as the search, and what they settle on is close to the strategy that the
// search gave them in its early iterations. So the search expects that strategy of the foe most of the time. The rest
// of the time it expects perfect play, which keeps its own strategy from straying too far from the equilibrium.

const (
	// shallowShare is the probability that a foe stops thinking early, when he does not play his persistent move.
	shallowShare = 0.7
	// shallowDepth is the fraction of a search within which such a foe stops.
	shallowDepth = 0.2
	// priorIterations is about how many iterations a node takes to move away from its prior.
	priorIterations = 10
	// contempt is how much worse a draw is than an even position, which the search expects to win more often than not.
	contempt = 0.4
)

// assumesShallowFoe reports whether the search expects to think further ahead than the foe.
func (t *tree) assumesShallowFoe() bool { return t.method.isRegretMatching() && !t.assumeEqualFoe }

// modelShallowFoe runs the early part of a search of that many positions. It then turns the foe's average strategy
// over that part into habits of his at each root.
func (t *tree) modelShallowFoe(ctx context.Context, positions int) {
	shallow := make([][]float32, len(t.roots.nodes))
	for i, root := range t.roots.nodes {
		shallow[i] = make([]float32, len(root.sides[1].moves))
	}
	t.iterateUntil(ctx, int(shallowDepth*float64(positions)), func() {
		// There is no telling how long the foe thinks, so each doubling of the iterations gets the same weight.
		weight := 1 / float32(priorIterations+t.roots.iterations)
		for i, root := range t.roots.nodes {
			foe := &root.sides[1]
			for move, share := range foe.strategy {
				shallow[i][move] += weight * (share - foe.habits[move])
			}
		}
		t.iterate()
	})
	for i, root := range t.roots.nodes {
		nnet.Normalise(shallow[i])
		root.sides[1].addHabits(shallow[i], shallowShare)
	}
}
