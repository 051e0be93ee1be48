package search

// A tree has one root for each guess at what is hidden from the searcher. His rival knows which guess is true, and has
// a strategy at each root. The searcher does not, so he has one strategy for them all, which must do well on average.
// To search each guess alone would have him stop a spell only as often as he happened to guess it.

const (
	// hostileShare is the probability that the truth is whichever guess is worst for the searcher, however unlikely.
	hostileShare = 0.3
	// maxSolveIterations is the most iterations of regret matching that solve runs.
	maxSolveIterations = 300
)

// A rootSet is the roots of a tree, and the game between the searcher and whoever picks among them.
type rootSet struct {
	nodes []*node
	// truth is the probability of each root.
	truth regretMatcher
	// visits counts the visits to each root.
	visits     []int32
	iterations int
	// bonuses is added to the payoff of each of the searcher's moves when he chooses among them.
	bonuses []float32
	// ownPayoffs and truthPayoffs are scratch space for matchRegrets.
	ownPayoffs, truthPayoffs []float32
}

// init resets the set to nodes that have been expanded with the same strategy for the searcher.
func (r *rootSet) init(memory *nodeMemory, nodes []*node, guesses []guess) {
	r.nodes = nodes
	r.iterations = 0
	r.visits = memory.counts.takeZeros(len(nodes))
	r.bonuses = memory.floats.takeZeros(len(r.own().moves))
	r.ownPayoffs = memory.floats.take(len(r.own().moves))
	r.truthPayoffs = memory.floats.take(len(nodes))

	likelihoods := memory.floats.take(len(nodes))
	for i, g := range guesses {
		likelihoods[i] = g.likelihood
	}
	r.truth.init(&memory.floats, likelihoods)
	r.truth.addHabits(likelihoods, 1-hostileShare)
	r.truth.recordStrategy(1) // A baseline never calls matchRegrets.
}

// own returns the searcher's side at the first root. His moves and his strategy are the same at every root.
func (r *rootSet) own() *side { return &r.nodes[0].sides[0] }

// selectRoot returns the root that is furthest behind its share of the visits, and counts a visit to it.
func (r *rootSet) selectRoot() *node {
	best, bestPriority := 0, float32(0)
	for i, visits := range r.visits {
		if priority := r.truth.exploration[i] / float32(1+visits); priority > bestPriority {
			best, bestPriority = i, priority
		}
	}
	r.visits[best]++
	return r.nodes[best]
}

// matchRegrets runs one iteration of regret matching for the searcher, and at every root but one that has just had its
// iteration, which may be nil.
func (r *rootSet) matchRegrets(done *node) {
	own := r.own()
	copy(r.ownPayoffs, r.bonuses)
	for i, root := range r.nodes {
		if root != done {
			root.matchRegrets()
		}
		var value float32
		for move, payoff := range root.sides[0].payoffs[:len(own.moves)] {
			r.ownPayoffs[move] += r.truth.strategy[i] * payoff
			value += own.strategy[move] * payoff
		}
		r.truthPayoffs[i] = -value
	}
	r.iterations++
	own.recordStrategy(r.iterations)
	own.update(r.ownPayoffs)
	r.truth.recordStrategy(r.iterations)
	r.truth.update(r.truthPayoffs)
}

// solve computes the average strategies afresh over the matrices as they finally stand, since the earlier iterations
// responded to values that have changed since.
func (r *rootSet) solve() {
	clear(r.own().strategySum)
	clear(r.truth.strategySum)
	for _, root := range r.nodes {
		clear(root.sides[1].strategySum)
		root.iterations = 0
	}
	// After a short search most cells still have their initial values.
	// To solve those exactly would make the bot play the same way every time.
	iterations := min(r.iterations, maxSolveIterations)
	r.iterations = 0
	for range iterations {
		r.matchRegrets(nil)
	}
}

// value returns the value of the position to the searcher.
func (r *rootSet) value() float32 {
	var value float32
	for i, share := range r.truth.averageStrategy() {
		value += share * r.nodes[i].value
	}
	return value
}

// payoffs returns the value of each of the searcher's moves against the average strategies of his rival.
func (r *rootSet) payoffs() []float32 {
	payoffs := make([]float32, len(r.own().moves))
	for i, share := range r.truth.averageStrategy() {
		root := r.nodes[i]
		for move, payoff := range root.payoffsAgainst(root.sides[1].averageStrategy()) {
			payoffs[move] += share * payoff
		}
	}
	return payoffs
}
