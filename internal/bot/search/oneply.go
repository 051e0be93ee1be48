package search

import (
	"math"
	"slices"

	"spellcast/internal/bot/nnet"
)

// OnePly is the method of the greedy bot. It evaluates every move of the searcher against each of the foe's likeliest
// moves, and looks no further. It ignores Options.Positions.
var OnePly = Method{iterate: (*tree).searchOnePly}

// OnePly plays the softmax of its payoffs, so that moves which are nearly equal share the choice.
const (
	onePlyTemperature = 0.01
	// openingTemperature applies in the first openingTurns turns, so that the bot has many openings.
	openingTemperature = 0.03
	openingTurns       = 2
)

// searchOnePly does the whole of a OnePly search in one iteration.
func (t *tree) searchOnePly(root *node) {
	// Replace the searcher's shortlist with all his moves.
	us, them := &root.sides[0], &root.sides[1]
	var own nnet.Features
	own.Read(&root.game, us.wizard)
	us.init(us.wizard, t.filterRootMoves(us.wizard, &own, t.generator.Moves(&own)))
	root.initMatrix(root.value)

	rolls := root.rolls
	if t.crowded {
		rolls = 1 // Every cell has many outcomes, and one of each will do.
	}
	for cell := range root.values {
		for range rolls {
			t.evaluateNextOutcome(root, cell)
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
