package search

import (
	"math"
	"math/rand/v2"
)

// DecoupledUCT returns the baseline that internal/tools/strength measures regret matching against. It has the same
// moves and the same network. Each side selects by UCB1 over the mean results of its own moves, and in the end
// plays each move in proportion to how often it was selected. The parameter weights UCB1's exploration term.
func DecoupledUCT(exploration float64) Method {
	return Method{iterate: func(t *tree, root *node) { t.visitUCT(root, exploration) }}
}

// visitUCT runs one iteration of decoupled UCT from a node, and returns the value that it found. It borrows two fields
// of each side: strategySum counts the selections of each move, and regrets sums their results.
func (t *tree) visitUCT(n *node, exploration float64) float32 {
	us, them := &n.sides[0], &n.sides[1]
	if n.iterations == 0 {
		clear(us.regrets)
		clear(them.regrets)
	}
	n.iterations++
	row := selectUCB1(us.strategySum, us.regrets, n.iterations, exploration, t.rng)
	column := selectUCB1(them.strategySum, them.regrets, n.iterations, exploration, t.rng)

	cell := n.cellAt(row, column)
	roll := n.nextRoll(cell)
	o := n.outcome(cell, roll)
	switch {
	case n.hasUnevaluatedOutcome(cell):
		t.evaluateNextOutcome(n, cell)
	case o.child == terminal:
		n.visits[cell]++
		t.evaluated++
	default:
		n.visits[cell]++
		if o.child == noChild {
			t.addChild(n, cell, roll)
		}
		o.value = Discount * t.visitUCT(t.nodes[o.child], exploration)
	}

	us.strategySum[row]++
	us.regrets[row] += o.value
	them.strategySum[column]++
	them.regrets[column] -= o.value
	return o.value
}

// selectUCB1 returns the move with the highest upper confidence bound, given how often each move has been selected
// and the sum of its results. Moves that have never been selected come first, in random order.
func selectUCB1(counts, sums []float32, visits int, exploration float64, rng *rand.Rand) int {
	const unselectedBound = 9 // This is higher than any real bound.
	best, bestBound := 0, math.Inf(-1)
	for i, count := range counts {
		bound := unselectedBound + rng.Float64()
		if count > 0 {
			bound = float64(sums[i]/count) + exploration*math.Sqrt(math.Log(float64(visits))/float64(count))
		}
		if bound > bestBound {
			best, bestBound = i, bound
		}
	}
	return best
}
