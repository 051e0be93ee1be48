package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
)

// initialRegret is the total regret with which a side starts. It is shared among the moves by their priors.
// Like the constants of a node, it was tuned against a much longer search.
const initialRegret = 1

// A side is one wizard's moves at a node, and the state of regret matching over them.
// Every slice has one element for each move.
type side struct {
	wizard duel.ID
	moves  []nnet.Move
	// prior is the network's probability for each move.
	prior []float32
	// strategy is the mixed strategy of the current iteration.
	strategy []float32
	// strategySum is the sum of the strategies so far, each weighted by the number of its iteration.
	strategySum []float32
	// regrets holds the cumulative regret of not having played each move. It is never negative.
	regrets []float32
	// payoffs holds the value of each move to this wizard, against the other side's latest strategy.
	payoffs []float32
	// habits is the probability that the wizard plays each move regardless of its payoff. It models a flawed opponent.
	habits []float32
	// freeShare is the probability that the habits leave for regret matching to share out.
	freeShare float32
}

// init resets the side to a wizard's scored candidates. Its first strategy is the prior.
func (s *side) init(wizard duel.ID, candidates []nnet.Candidate) {
	s.wizard = wizard
	s.prior = nnet.Softmax(s.prior, candidates)
	s.strategy = append(s.strategy[:0], s.prior...)
	s.moves = s.moves[:0]
	s.regrets = s.regrets[:0]
	for i, c := range candidates {
		s.moves = append(s.moves, c.Move)
		s.regrets = append(s.regrets, initialRegret*s.prior[i])
	}
	s.strategySum = refill(s.strategySum, len(candidates), 0)
	s.payoffs = refill(s.payoffs, len(candidates), 0)
	s.habits = refill(s.habits, len(candidates), 0)
	s.freeShare = 1
}

// addHabit adds to the probability that the wizard plays a move regardless of its payoff.
// The caller must leave freeShare over 0.
func (s *side) addHabit(move int, share float32) {
	s.habits[move] += share
	s.freeShare -= share
	s.updateStrategy()
}

// explorationWeight says how much of the search's attention a move deserves.
func (s *side) explorationWeight(move int) float32 {
	return s.strategy[move] + priorExploration*s.prior[move] + uniformExploration
}

// updateRegrets finishes an iteration in which the payoffs have been set and the wizard's strategy had that value.
func (s *side) updateRegrets(value float32, iteration int) {
	// The wizard regrets only what he does by free choice, so take the habits out of the value.
	for i, share := range s.habits {
		value -= share * s.payoffs[i]
	}
	value /= s.freeShare
	for i, payoff := range s.payoffs {
		s.strategySum[i] += float32(iteration) * s.strategy[i]
		s.regrets[i] += payoff - value
		if s.regrets[i] < 0 {
			s.regrets[i] = 0
		}
	}
	s.updateStrategy()
}

// updateStrategy adds the free share to the habits in proportion to the regrets, or to the prior if there are none.
func (s *side) updateStrategy() {
	var sum float32
	for _, regret := range s.regrets {
		sum += regret
	}
	weights := s.regrets
	if sum == 0 {
		weights, sum = s.prior, 1
	}
	scale := s.freeShare / sum
	for i, weight := range weights {
		s.strategy[i] = s.habits[i] + weight*scale
	}
}

// averageStrategy returns the weighted mean of the strategies so far, in a new slice.
func (s *side) averageStrategy() []float32 {
	average := slices.Clone(s.strategySum)
	nnet.Normalise(average)
	return average
}
