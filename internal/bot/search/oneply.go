package search

import (
	"math"
	"slices"
)

// OnePly is the method of the greedy bot. It evaluates every move of the searcher against each of the foe's likeliest
// moves, and looks no further. It ignores Options.Positions.
var OnePly = Method{iterate: (*tree).searchOnePly, triesEveryMove: true}

// OnePly plays the softmax of its payoffs, so that moves which are nearly equal share the choice.
const (
	onePlyTemperature = 0.01
	// openingTemperature applies in the first openingTurns turns, so that the bot has many openings.
	openingTemperature = 0.03
	openingTurns       = 2
)

// searchOnePly does the whole of a OnePly search in one iteration.
func (t *tree) searchOnePly(root *node) {
	us, them := &root.sides[0], &root.sides[1]
	rolls := root.rolls
	if t.crowded {
		rolls = 1 // Every cell has many outcomes, and one of each will do.
	}
	for row := range us.moves {
		for column := range them.moves {
			for range rolls {
				t.evaluateNextOutcome(root, root.cellAt(row, column))
			}
		}
	}

	copy(them.strategySum, them.strategy)
	payoffs := root.payoffsAgainst(them.averageStrategy())
	temperature := onePlyTemperature
	if turn, _ := root.game.Turn(); turn <= openingTurns {
		temperature = openingTemperature
	}
	best := slices.Max(payoffs)
	for i, payoff := range payoffs {
		us.strategySum[i] = float32(math.Exp(float64(payoff-best) / temperature))
	}
	t.evaluated = math.MaxInt // This ends the search.
}
