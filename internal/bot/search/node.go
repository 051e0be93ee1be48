package search

import (
	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/simd"
	"spellcast/internal/game/rules"
)

// How a node weighs what its visits find. These were tuned against a search over ten times as long.
const (
	// priorBonus is how much a wizard's move with a prior of 1 is assumed to gain him, until its cell is evaluated.
	priorBonus = 0.15
	// recency is how much more the latest iterations count in a node's value than the early ones.
	recency = 5
)

// A node is a position, and the zero-sum matrix game that the searcher and his rival play there. The searcher's moves
// are the rows and the rival's moves are the columns. A cell is an index into the matrix, in row-major order, with
// each row padded for simd.
type node struct {
	// sides holds the searcher (or his team's leader), his rival, and then every other living wizard.
	sides []side
	// rolls is how many outcomes each cell has. It is 1, unless Confusion or other wizards add chance.
	rolls int
	// isRoot says that the searcher's strategy belongs to all the roots together, so that this node does not update it.
	isRoot bool

	// visits counts the visits to each cell.
	visits []int32
	// inverseVisits caches 1/(1+visits) for each cell. It is 0 in the padding.
	inverseVisits []float32
	// outcomes holds the outcomes of each cell in turn. An outcome that has not been evaluated may hold anything.
	outcomes []outcome

	// iterations counts the iterations of regret matching.
	iterations int
	// value is a running mean of the value of the matrix game to the searcher.
	value float32

	game rules.Game
	// foes holds the enemy whom each living wizard attacks, unless his move names another.
	foes [duel.MaxWizards + 1]duel.ID
}

// A side is one wizard's moves at a node, and his strategy over them.
type side struct {
	regretMatcher
	wizard duel.ID
	moves  []nnet.Move

	// The searcher and the rival have these too. Both are padded for simd.

	// values holds the value of each cell to this wizard. It has a row for each move of the other wizard.
	values []float32
	// payoffs holds the value of each move to this wizard, against the other's latest strategy.
	payoffs []float32
}

// init resets the side to a wizard's scored candidates.
func (s *side) init(memory *nodeMemory, wizard duel.ID, candidates []nnet.Candidate) {
	s.wizard = wizard
	s.moves = memory.moves.take(len(candidates))
	for i := range candidates {
		s.moves[i] = candidates[i].Move
	}
	s.regretMatcher.init(&memory.floats, nnet.Softmax(memory.floats.take(len(candidates)), candidates))
}

// initValues gives every cell the value of the whole position to the wizard, shifted by up to bonus in favour of the
// side whose move has the higher prior.
func (s *side) initValues(floats *arena[float32], other *side, value, bonus float32) {
	stride := len(s.exploration)
	s.payoffs = floats.take(stride)
	s.values = floats.takeZeros(len(other.prior) * stride)
	for row, otherPrior := range other.prior {
		values := s.values[row*stride:][:len(s.prior)]
		for i, prior := range s.prior {
			values[i] = value + bonus*(prior-otherPrior)
		}
	}
}

// An outcome is a position to which a cell can lead.
type outcome struct {
	// value is the discounted value of the position to the searcher.
	value float32
	// child is the index of the position's node in tree.nodes, or noChild, or terminal.
	child int32
}

const (
	// noChild says that the search has yet to go on from an outcome. The node at that index is a root.
	noChild = 0
	// terminal says that the duel is over for the searcher's team.
	terminal = -1
)

// initMatrix resets the matrix of a node whose sides have been set, and whose position has that value.
func (n *node) initMatrix(memory *nodeMemory, value float32) {
	us, them := &n.sides[0], &n.sides[1]
	cells := len(us.moves) * n.stride()
	n.visits = memory.counts.takeZeros(cells)
	n.outcomes = memory.outcomes.take(cells * n.rolls)
	n.inverseVisits = memory.floats.takeZeros(cells)
	for row := range us.moves {
		inverseVisits := n.inverseVisits[n.cellAt(row, 0):][:len(them.moves)]
		for column := range inverseVisits {
			inverseVisits[column] = 1
		}
	}
	n.iterations = 0
	n.value = value

	// A smaller bonus near a sure result keeps every value between -1 and 1.
	bonus := min(priorBonus, 1-value, 1+value)
	us.initValues(&memory.floats, them, value, bonus)
	them.initValues(&memory.floats, us, -value, bonus)
}

// stride returns the length of a row of the matrix, with its padding.
func (n *node) stride() int { return len(n.sides[1].exploration) }

func (n *node) cellAt(row, column int) int { return row*n.stride() + column }

func (n *node) movesOf(cell int) (row, column int) { return cell / n.stride(), cell % n.stride() }

// cellValue returns the value of a cell to the searcher.
func (n *node) cellValue(cell int) float32 { return -n.sides[1].values[cell] }

func (n *node) outcome(cell, roll int) *outcome { return &n.outcomes[cell*n.rolls+roll] }

// nextRoll returns the outcome that the next visit to a cell takes. Visits go round the outcomes in order.
func (n *node) nextRoll(cell int) int { return int(n.visits[cell]) % n.rolls }

func (n *node) hasUnevaluatedOutcome(cell int) bool { return int(n.visits[cell]) < n.rolls }

// selectCell returns the cell that is furthest behind its share of the visits.
// That share is the probability that both its moves are played, with something added for exploration.
func (n *node) selectCell() int {
	us, them := &n.sides[0], &n.sides[1]
	return simd.ArgMaxWeighted(n.inverseVisits, us.exploration[:len(us.moves)], them.exploration)
}

// recordVisit counts a visit to a cell, and sets the cell's value to the mean of its evaluated outcomes.
func (n *node) recordVisit(cell int) {
	n.visits[cell]++
	n.inverseVisits[cell] = 1 / float32(1+n.visits[cell])
	evaluated := n.outcomes[cell*n.rolls:][:min(n.rolls, int(n.visits[cell]))]
	var total float32
	for _, o := range evaluated {
		total += o.value
	}
	mean := total / float32(len(evaluated))

	us, them := &n.sides[0], &n.sides[1]
	row, column := n.movesOf(cell)
	us.values[column*len(us.payoffs)+row] = mean
	them.values[cell] = -mean
}

// matchRegrets runs one iteration of regret matching for both sides, over the whole matrix.
func (n *node) matchRegrets() {
	us, them := &n.sides[0], &n.sides[1]
	simd.WeightedSum(us.payoffs, us.values, them.strategy)
	simd.WeightedSum(them.payoffs, them.values, us.strategy)
	n.iterations++
	if n.isRoot {
		them.recordStrategy(n.iterations)
	} else {
		us.update(us.payoffs)
	}
	value := -them.update(them.payoffs)
	n.value += (value - n.value) * recency / float32(n.iterations+recency+1)
}

// payoffsAgainst returns the expected value of each of the searcher's moves against a strategy of the rival.
func (n *node) payoffsAgainst(theirStrategy []float32) []float32 {
	us := &n.sides[0]
	payoffs := make([]float32, len(us.payoffs))
	simd.WeightedSum(payoffs, us.values, theirStrategy)
	return payoffs[:len(us.moves)]
}
