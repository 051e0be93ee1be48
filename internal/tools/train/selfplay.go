package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

const (
	// lambda is how much of what later searches find is carried back across each set of gestures, as in TD(λ).
	lambda = 0.8
	// explorationRate is the probability, in each set, that a wizard begins a random spell, so that the network meets
	// every spell.
	explorationRate = 0.025
	// boostedMoves is how many random moves at the root have their logit raised to within boostedGap of the highest.
	// That lets the search correct a network that never thinks of them.
	boostedMoves, boostedGap = 2, 2.5
	// targetTemperature is the loss of payoff that divides a move's nearness to the best move by e.
	targetTemperature = 0.03
)

// playDuels plays duels on all cores, and returns their examples. The result does not depend on the number of cores.
func playDuels(network *nnet.Network, duels, positions int, seed uint64) []example {
	examples := make([][]example, duels)
	workerCount := runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for first := range workerCount {
		workers.Go(func() {
			w := &worker{network: network, search: search.NewSelfPlay(network), positions: positions}
			for i := first; i < duels; i += workerCount {
				w.rng = rand.New(rand.NewPCG(seed, uint64(i)))
				examples[i] = w.playDuel()
			}
		})
	}
	workers.Wait()
	return slices.Concat(examples...)
}

// A worker plays duels of the network against itself, on one goroutine.
type worker struct {
	network   *nnet.Network
	search    *search.SelfPlay
	generator nnet.MoveGenerator
	// positions is how many positions are searched for each move.
	positions int
	// rng belongs to the current duel.
	rng *rand.Rand
}

// A prediction is what a search expected of the pair of moves that was then played.
type prediction struct {
	value float32
	// valid is false if the search never evaluated that pair, or if exploration replaced one of the moves.
	valid bool
}

// playDuel plays one duel with nothing hidden, and returns an example for each set of gestures.
func (w *worker) playDuel() []example {
	game, maxSets := randomOpening(w.rng)
	var examples []example
	var predictions []prediction
	var explorations [2]exploration
	for !game.Over() && len(examples) < maxSets {
		e, p := w.playSet(game, &explorations)
		examples = append(examples, e)
		predictions = append(predictions, p)
	}
	correctValues(examples, predictions, w.search.Evaluate(game))
	return examples
}

// playSet searches a game, and advances it by one set of gestures. It returns the example of the position before.
func (w *worker) playSet(game *rules.Game, explorations *[2]exploration) (example, prediction) {
	solution := w.search.Search(game, w.positions, w.boostRandomMoves)
	e := example{value: solution.Value}
	for seat := range 2 {
		e.features[seat].Read(game, duel.ID(seat+1))
	}

	var picks [2]int
	explored := false
	for seat, strategy := range solution.Strategies {
		e.moves[seat] = slices.Clone(strategy.Moves)
		e.probabilities[seat] = targetProbabilities(strategy)
		picks[seat] = nnet.Sample(e.probabilities[seat], w.rng.Float32())
		if move, ok := w.explore(&explorations[seat], &e.features[seat], &e.features[1-seat]); ok {
			strategy.Moves[picks[seat]] = move
			explored = true
		}
	}
	value, evaluated := solution.ValueOf(picks)
	solution.Play(game, picks, w.rng)
	return e, prediction{value: value, valid: evaluated && !explored}
}

// boostRandomMoves raises the logits of a few random candidates, so that they are likely to be searched.
func (w *worker) boostRandomMoves(candidates []nnet.Candidate) {
	floor := nnet.MaxLogit(candidates) - boostedGap
	for range boostedMoves {
		c := &candidates[w.rng.IntN(len(candidates))]
		c.Logit = max(c.Logit, floor)
	}
}

// targetProbabilities returns the move probabilities that the network is to learn from a search. They are half the
// search's own strategy, and half a measure of how near each move's payoff came to the best.
func targetProbabilities(strategy search.Strategy) []float32 {
	best := slices.Max(strategy.Payoffs)
	nearness := make([]float32, len(strategy.Moves))
	for i, payoff := range strategy.Payoffs {
		nearness[i] = float32(math.Exp(float64(payoff-best)/targetTemperature) * math.Sqrt(float64(strategy.Prior[i])))
	}
	nnet.Normalise(nearness)
	targets := make([]float32, len(strategy.Moves))
	for i := range targets {
		targets[i] = (strategy.Shares[i] + nearness[i]) / 2
	}
	return targets
}

// correctValues improves the values of a duel's examples with hindsight, from the last to the first. Each value moves
// by how far the next position's value turned out from its prediction. finalValue is that of the position at the end.
func correctValues(examples []example, predictions []prediction, finalValue float32) {
	next := finalValue
	for i, p := range slices.Backward(predictions) {
		e := &examples[i]
		if p.valid {
			e.value = max(-1, min(1, e.value+lambda*(search.Discount*next-p.value)))
		}
		next = e.value
	}
}

// An exploration is a random spell that one hand of a wizard makes, whatever the search says.
type exploration struct {
	hand duel.Hand
	// steps holds the gestures that remain. It is empty while the wizard is not exploring.
	steps []hands.Step
}

// explore may begin an exploration, and returns a move that continues the current one. It reports false if there is
// none, or if the wizard cannot continue it in this set.
func (w *worker) explore(x *exploration, own, foe *nnet.Features) (nnet.Move, bool) {
	if len(x.steps) == 0 && w.rng.Float64() < explorationRate {
		x.hand = randomHand(w.rng)
		x.steps = hands.Sequences(randomSpell(w.rng, spells.Last))[0]
	}
	if len(x.steps) == 0 || !own.Acts {
		return nnet.Move{}, false
	}
	step := x.steps[0]
	candidates := slices.DeleteFunc(w.generator.Moves(own), func(c nnet.Candidate) bool {
		return c.Gestures.Of(x.hand) != step.Gesture || step.Both && c.Gestures.Left != c.Gestures.Right
	})
	if len(candidates) == 0 {
		x.steps = nil
		return nnet.Move{}, false
	}
	x.steps = x.steps[1:]
	w.network.SetLogits(own, foe, candidates)
	return candidates[nnet.Sample(nnet.Softmax(nil, candidates), w.rng.Float32())].Move, true
}
