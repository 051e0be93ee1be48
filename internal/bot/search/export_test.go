package search

import "math"

// DecoupledUCT returns the baseline that regret matching is measured against. It has the same
// moves and the same judge. Each side picks by UCB1 from its own moves' mean results, with that
// weight on exploring, and in the end plays each move as often as it picked it.
func DecoupledUCT(exploration float64) Method {
	var descend func(t *tree, n *node) float32
	descend = func(t *tree, n *node) float32 {
		if n.steps++; n.steps == 1 {
			clear(n.sides[0].regret)
			clear(n.sides[1].regret)
		}
		a, b := n.sides[0].upperBound(t, n.steps, exploration), n.sides[1].upperBound(t, n.steps, exploration)
		cell := a*len(n.sides[1].moves) + b
		roll := int(n.visits[cell]) % n.rolls
		o := &n.outcomes[cell*n.rolls+roll]
		if n.untried(cell) {
			t.try(n, cell)
		} else if n.visits[cell]++; o.final {
			t.judged++
		} else {
			if o.next == nil {
				t.grow(n, cell, roll)
			}
			o.worth = discount * descend(t, o.next)
		}
		for i, picked := range []int{a, b} {
			n.sides[i].total[picked]++
			n.sides[i].regret[picked] += o.worth * float32(1-2*i) // here it is the sum of the results
		}
		return o.worth
	}
	return Method{func(t *tree, root *node) { descend(t, root) }}
}

func (s *side) upperBound(t *tree, visits int, exploration float64) (best int) {
	highest := math.Inf(-1)
	for i, tries := range s.total {
		bound := 9 + t.rng.Float64()
		if tries > 0 {
			bound = float64(s.regret[i]/tries) + exploration*math.Sqrt(math.Log(float64(visits))/float64(tries))
		}
		if bound > highest {
			best, highest = i, bound
		}
	}
	return best
}
