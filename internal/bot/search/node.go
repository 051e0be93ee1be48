package search

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// How a node spends its visits and weighs what they find. These were tuned against a search over ten times as long.
const (
	// priorExploration is the weight of a move's prior in selecting a cell, beside its share in the strategy.
	priorExploration = 0.7
	// uniformExploration is the weight that every move has in selecting a cell, however bad the move looks.
	uniformExploration = 0.03
	// priorBonus is how much a wizard's move with a prior of 1 is assumed to gain him, until its cell is evaluated.
	priorBonus = 0.15
	// recency is how much more the latest iterations count in a node's value than the early ones.
	recency = 5
	// maxSolveIterations is the most iterations of regret matching that solve runs.
	maxSolveIterations = 300
)

// A node is a position, and the zero-sum matrix game that the searcher and his foe play there. The searcher's moves
// are the rows and the foe's moves are the columns. A cell is an index into the matrix, in row-major order.
type node struct {
	game rules.Game
	// foes holds the result of foeOf for each living wizard.
	foes [duel.MaxWizards + 1]duel.ID
	// sides holds the searcher (or his team's leader), his foe, and then every other living wizard.
	sides []side
	// rolls is how many outcomes each cell has. It is 1, unless Confusion or other wizards add chance.
	rolls int

	// values holds the value of each cell to the searcher: the mean of the outcomes that have been evaluated.
	values []float32
	// visits counts the visits to each cell.
	visits []int32
	// inverseVisits caches 1/(1+visits) for each cell.
	inverseVisits []float32
	// outcomes holds the outcomes of each cell in turn.
	outcomes []outcome

	// iterations counts the iterations of regret matching.
	iterations int
	// value is a running mean of the value of the matrix game to the searcher.
	value float32
}

// An outcome is a position to which a cell can lead.
type outcome struct {
	// value is the discounted value of the position to the searcher.
	value float32
	// terminal says that the duel is over for the searcher's team.
	terminal bool
	// child is nil until the search goes on from the position.
	child *node
}

// refill returns a slice of n copies of v. It reuses the memory of s if that is large enough.
func refill[T float32 | int32 | outcome](s []T, n int, v T) []T {
	if cap(s) < n {
		s = make([]T, n)
	}
	s = s[:n]
	for i := range s {
		s[i] = v
	}
	return s
}

// initMatrix resets the matrix of a node whose sides have been set. Every cell starts with the value of the whole
// position, shifted a little in favour of the side whose move has the higher prior.
func (n *node) initMatrix(value float32) {
	rows, columns := n.sides[0].prior, n.sides[1].prior
	cells := len(rows) * len(columns)
	n.values = refill(n.values, cells, value)
	n.visits = refill(n.visits, cells, 0)
	n.inverseVisits = refill(n.inverseVisits, cells, 1)
	n.outcomes = refill(n.outcomes, cells*n.rolls, outcome{})
	n.iterations = 0
	n.value = value

	// A smaller bonus near a sure result keeps every value between -1 and 1.
	bonus := min(priorBonus, 1-value, 1+value)
	for row, ourPrior := range rows {
		for column, theirPrior := range columns {
			n.values[row*len(columns)+column] += bonus * (ourPrior - theirPrior)
		}
	}
}

func (n *node) cellAt(row, column int) int { return row*len(n.sides[1].moves) + column }

func (n *node) outcome(cell, roll int) *outcome { return &n.outcomes[cell*n.rolls+roll] }

// nextRoll returns the outcome that the next visit to a cell takes. Visits go round the outcomes in order.
func (n *node) nextRoll(cell int) int { return int(n.visits[cell]) % n.rolls }

func (n *node) hasUnevaluatedOutcome(cell int) bool { return int(n.visits[cell]) < n.rolls }

// selectCell returns the cell that is furthest behind its share of the visits.
// That share is the probability that both its moves are played, with something added for exploration.
func (n *node) selectCell() int {
	us, them := &n.sides[0], &n.sides[1]
	var buf [rootWidth + 1]float32 // A shortlist can have one move more than its width.
	columnWeights := buf[:len(them.moves)]
	for column := range columnWeights {
		columnWeights[column] = them.explorationWeight(column)
	}
	var best int
	var bestPriority float32
	for row := range us.moves {
		rowWeight := us.explorationWeight(row)
		rowStart := row * len(columnWeights)
		for column, inverseVisits := range n.inverseVisits[rowStart:][:len(columnWeights)] {
			if priority := rowWeight * columnWeights[column] * inverseVisits; priority > bestPriority {
				best, bestPriority = rowStart+column, priority
			}
		}
	}
	return best
}

// recordVisit counts a visit to a cell, and recomputes the cell's value from its outcomes.
func (n *node) recordVisit(cell int) {
	n.visits[cell]++
	n.inverseVisits[cell] = 1 / float32(1+n.visits[cell])
	evaluated := n.outcomes[cell*n.rolls:][:min(n.rolls, int(n.visits[cell]))]
	var sum float32
	for _, o := range evaluated {
		sum += o.value
	}
	n.values[cell] = sum / float32(len(evaluated))
}

// matchRegrets runs one iteration of regret matching for both sides, over the whole matrix.
func (n *node) matchRegrets() {
	us, them := &n.sides[0], &n.sides[1]
	theirStrategy := them.strategy
	theirPayoffs := them.payoffs[:len(theirStrategy)] // Equal lengths spare the inner loop its bounds checks.
	clear(theirPayoffs)
	var value float32
	for row, share := range us.strategy {
		var payoff float32
		for column, cellValue := range n.values[row*len(theirStrategy):][:len(theirStrategy)] {
			payoff += cellValue * theirStrategy[column]
			theirPayoffs[column] -= cellValue * share
		}
		us.payoffs[row] = payoff
		value += share * payoff
	}
	n.iterations++
	n.value += (value - n.value) * recency / float32(n.iterations+recency+1)
	us.updateRegrets(value, n.iterations)
	them.updateRegrets(-value, n.iterations)
}

// solve computes both average strategies afresh over the matrix as it finally stands, since the earlier iterations
// responded to values that have changed since.
func (n *node) solve() {
	clear(n.sides[0].strategySum)
	clear(n.sides[1].strategySum)
	// After a short search most cells still have their initial values.
	// To solve those exactly would make the bot play the same way every time.
	iterations := min(n.iterations, maxSolveIterations)
	n.iterations = 0
	for range iterations {
		n.matchRegrets()
	}
}

// result returns the searcher's average strategy, and the payoff of each of his moves against the foe's.
func (n *node) result() (strategy, payoffs []float32) {
	return n.sides[0].averageStrategy(), n.payoffsAgainst(n.sides[1].averageStrategy())
}

// payoffsAgainst returns the expected value of each of the searcher's moves against a strategy of the foe.
func (n *node) payoffsAgainst(theirStrategy []float32) []float32 {
	columns := len(theirStrategy)
	payoffs := make([]float32, len(n.sides[0].moves))
	for cell, value := range n.values {
		payoffs[cell/columns] += value * theirStrategy[cell%columns]
	}
	return payoffs
}
