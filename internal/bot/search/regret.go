package search

import (
	"slices"

	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/simd"
)

// These were tuned against a much longer search.
const (
	// initialRegret is the total regret with which a player starts. It is shared among his options by their priors.
	initialRegret = 1
	// priorExploration is the weight of an option's prior in steering the search, beside its share in the strategy.
	priorExploration = 0.7
	// uniformExploration is the weight that every option has in steering the search, however bad the option looks.
	uniformExploration = 0.03
)

// A regretMatcher finds one player's mixed strategy by regret matching. Every slice has one element for each option.
type regretMatcher struct {
	// prior is the probability of each option before any search.
	prior []float32
	// strategy is the mixed strategy of the current iteration.
	strategy []float32
	// exploration says how much of the search's attention each option deserves. It is padded with zeros for simd.
	exploration []float32
	// regrets holds the cumulative regret of not having played each option. It is never negative.
	regrets []float32
	// habits is the probability that the player takes each option regardless of its payoff. It models a flawed player.
	habits []float32
	// freeShare is the probability that the habits leave for regret matching to share out.
	freeShare float32
	// strategySum is the sum of the strategies so far, each weighted by the number of its iteration.
	// Only the roots of a tree keep it up.
	strategySum []float32
}

// init resets the matcher. Its first strategy is the prior.
func (m *regretMatcher) init(floats *arena[float32], prior []float32) {
	n := len(prior)
	m.prior = prior
	m.strategy = floats.take(n)
	m.exploration = floats.takeZeros(simd.Padded(n))
	m.regrets = floats.take(n)
	m.habits = floats.takeZeros(n)
	m.strategySum = floats.takeZeros(n)
	m.freeShare = 1
	for i, probability := range prior {
		m.regrets[i] = initialRegret * probability
	}
	m.setStrategy(prior, 1)
}

// addHabit adds to the probability that the player takes an option regardless of its payoff.
// The caller must leave freeShare over 0.
func (m *regretMatcher) addHabit(option int, share float32) {
	m.habits[option] += share
	m.freeShare -= share
	m.followRegrets(sum(m.regrets))
}

// addHabits turns a part of the free share into habits that follow a mixed strategy.
func (m *regretMatcher) addHabits(strategy []float32, part float32) {
	total := part * m.freeShare
	for i, share := range strategy {
		m.habits[i] += total * share
	}
	m.freeShare -= total
	m.followRegrets(sum(m.regrets))
}

// update finishes an iteration in which the options had those payoffs, and returns the value of its strategy.
func (m *regretMatcher) update(payoffs []float32) (value float32) {
	// Equal lengths spare the loops their bounds checks.
	n := len(m.strategy)
	payoffs = payoffs[:n]
	habits, regrets := m.habits[:n], m.regrets[:n]

	var habitValue float32
	for i, share := range m.strategy {
		value += share * payoffs[i]
		habitValue += habits[i] * payoffs[i]
	}
	// The player regrets only what he does by free choice.
	freeValue := (value - habitValue) / m.freeShare
	var totalRegret float32
	for i, payoff := range payoffs {
		regret := simd.PositivePart(regrets[i] + payoff - freeValue)
		regrets[i] = regret
		totalRegret += regret
	}
	m.followRegrets(totalRegret)
	return value
}

// followRegrets gives out the free share in proportion to the regrets, or to the prior if there are none.
func (m *regretMatcher) followRegrets(totalRegret float32) {
	if totalRegret == 0 {
		m.setStrategy(m.prior, 1)
	} else {
		m.setStrategy(m.regrets, totalRegret)
	}
}

// setStrategy sets the strategy to the habits, plus the free share in proportion to weights that have that total.
func (m *regretMatcher) setStrategy(weights []float32, total float32) {
	n := len(weights)
	strategy, exploration := m.strategy[:n], m.exploration[:n]
	habits, prior := m.habits[:n], m.prior[:n]
	scale := m.freeShare / total
	for i, weight := range weights {
		share := habits[i] + weight*scale
		strategy[i] = share
		exploration[i] = share + priorExploration*prior[i] + uniformExploration
	}
}

// recordStrategy adds the strategy of an iteration to the average. Iterations are counted from 1.
func (m *regretMatcher) recordStrategy(iteration int) {
	for i, share := range m.strategy {
		m.strategySum[i] += float32(iteration) * share
	}
}

// averageStrategy returns the weighted mean of the recorded strategies, in a new slice.
func (m *regretMatcher) averageStrategy() []float32 {
	average := slices.Clone(m.strategySum)
	nnet.Normalise(average)
	return average
}

func sum(values []float32) float32 {
	var total float32
	for _, v := range values {
		total += v
	}
	return total
}
