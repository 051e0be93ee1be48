package search

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
)

// The shape of the tree. These were tuned against a search over ten times as long.
const (
	// rootWidth is how many of his best moves each wizard has at the root.
	rootWidth = 20
	// replyWidth is the same for the next set of gestures.
	replyWidth = 12
	// innerWidth is the same for all later sets.
	innerWidth = 6
	// cellsPerNewNode is how many cells of a node are evaluated as soon as the node is made.
	cellsPerNewNode = 3
)

// Discount multiplies a value once for each set of gestures that it lies ahead, so that the search ends a won duel.
const Discount = 0.992

// A tree searches one position for one wizard, the searcher. He and his foe choose their moves at every node, and any
// other wizards play as the network predicts. A tree reuses its memory from one search to the next.
type tree struct {
	searcher duel.ID
	method   Method
	// assumeEqualFoe switches off the assumption that the foe searches less deeply. Training and reviews set it.
	assumeEqualFoe bool
	// persistence holds the result of estimatePersistence for each wizard.
	persistence [duel.MaxWizards + 1]float32
	// filterRootMoves, unless it is nil, may change the scored candidates that a wizard has at the root.
	filterRootMoves func(wizard duel.ID, features *nnet.Features, all []nnet.Candidate) []nnet.Candidate
	// rng serves determinization and DecoupledUCT. Regret matching draws no random numbers.
	rng *rand.Rand

	policy    policy
	generator nnet.MoveGenerator
	// scratch holds a position that is evaluated without getting a node.
	scratch rules.Game
	// nodes[:nodeCount] are the nodes of this search, with the root first. The rest await reuse.
	nodes     []*node
	nodeCount int
	// evaluated counts the positions that this search has evaluated.
	evaluated int
	// crowded says that more than two wizards are alive at the root.
	crowded bool
}

// search evaluates about that many positions, or fewer if the context ends, and returns the root.
// The root is valid until the next search.
func (t *tree) search(ctx context.Context, g *rules.Game, positions int) *node {
	root := t.reset(g)
	if !t.method.isRegretMatching() {
		t.iterateUntil(ctx, positions, func() { t.method.iterate(t, root) })
		return root
	}
	if t.assumesShallowFoe() {
		t.modelShallowFoe(ctx, root, positions)
	}
	t.iterateUntil(ctx, positions, func() { t.visit(root) })
	root.solve()
	return root
}

// iterateUntil calls iterate once, and then again until the search has evaluated that many positions in all, or the
// context ends.
func (t *tree) iterateUntil(ctx context.Context, positions int, iterate func()) {
	const positionsBetweenChecks = 128
	nextCheck := 0
	iterate()
	for t.evaluated < positions {
		if t.evaluated >= nextCheck {
			if ctx.Err() != nil {
				return
			}
			runtime.Gosched() // A window in this process must never wait for a core.
			nextCheck = t.evaluated + positionsBetweenChecks
		}
		iterate()
	}
}

// reset empties the tree, and returns a new root for a position.
func (t *tree) reset(g *rules.Game) *node {
	t.nodeCount = 0
	t.evaluated = 0
	alive := 0
	for id := duel.ID(1); int(id) <= g.WizardCount(); id++ {
		if g.Being(id).State() == duel.Alive {
			alive++
		}
	}
	t.crowded = alive > 2

	root := t.newNode()
	root.game.CopyFrom(g)
	value, _ := t.evaluate(g)
	t.expand(root, value, rootWidth)
	return root
}

func (t *tree) root() *node { return t.nodes[0] }

// newNode returns an unused node, which may still hold the contents of an earlier search.
func (t *tree) newNode() *node {
	if t.nodeCount == len(t.nodes) {
		t.nodes = append(t.nodes, &node{})
	}
	t.nodeCount++
	return t.nodes[t.nodeCount-1]
}

// visit runs one iteration of the search. It descends from a node until it can evaluate a new position, and on the
// way back it updates the value and the strategies of each node.
func (t *tree) visit(n *node) {
	cell := n.selectCell()
	if n.hasUnevaluatedOutcome(cell) {
		t.evaluateNextOutcome(n, cell)
		n.matchRegrets()
		return
	}
	roll := n.nextRoll(cell)
	o := n.outcome(cell, roll)
	switch {
	case o.terminal:
		t.evaluated++
	case o.child == nil:
		t.addChild(n, cell, roll)
		t.evaluateFirstCells(o.child)
		o.value = Discount * o.child.value
	default:
		t.visit(o.child)
		o.value = Discount * o.child.value
	}
	n.recordVisit(cell)
	n.matchRegrets()
}

// evaluateNextOutcome plays out the first outcome of a cell that has no value yet, evaluates it, and counts a visit.
func (t *tree) evaluateNextOutcome(n *node, cell int) {
	roll := int(n.visits[cell])
	t.play(&t.scratch, n, cell, roll)
	value, terminal := t.evaluate(&t.scratch)
	o := n.outcome(cell, roll)
	o.value = value * Discount
	o.terminal = terminal
	t.evaluated++
	n.recordVisit(cell)
}

// addChild gives an outcome that has been evaluated a node of its own.
func (t *tree) addChild(n *node, cell, roll int) {
	o := n.outcome(cell, roll)
	o.child = t.newNode()
	t.play(&o.child.game, n, cell, roll)
	width := innerWidth
	if n == t.root() && n.rolls == 1 { // With several rolls, the visits are spread too thin for a wider node.
		width = replyWidth
	}
	t.expand(o.child, o.value/Discount, width)
}

// evaluateFirstCells evaluates a few cells of a new node at once, since the descent to it costs as much as they do.
func (t *tree) evaluateFirstCells(n *node) {
	for range cellsPerNewNode {
		cell := n.selectCell()
		if !n.hasUnevaluatedOutcome(cell) {
			return
		}
		t.evaluateNextOutcome(n, cell)
		n.matchRegrets()
	}
}

// play overwrites g with the position to which one outcome of a node's cell leads.
func (t *tree) play(g *rules.Game, n *node, cell, roll int) {
	p := &t.policy
	us, them := &n.sides[0], &n.sides[1]
	p.moves[us.wizard] = us.moves[cell/len(them.moves)]
	p.moves[them.wizard] = them.moves[cell%len(them.moves)]

	// A roll gives the other wizards the same moves in every cell, so that cells are compared under the same luck.
	var dice rand.PCG
	dice.Seed(uint64(roll), 1)
	for i := 2; i < len(n.sides); i++ {
		other := &n.sides[i]
		uniform := float32(dice.Uint64()>>40) / (1 << 24)
		p.moves[other.wizard] = other.moves[nnet.Sample(other.prior, uniform)]
	}

	g.CopyFrom(&n.game)
	p.beginSet(g, &n.foes)
	// Since 5 and 7 are coprime to confusionRolls, each cell meets every fall of Confusion, in an order of its own.
	p.confusionRoll = (roll*5 + cell*7) % confusionRolls
	g.PlaySet(p)
}

// expand sets up a node whose game has been set and has that value. Each living wizard gets a side, with as many of
// his best moves as width says, and his persistent move.
func (t *tree) expand(n *node, value float32, width int) {
	g := &n.game
	var features [duel.MaxWizards + 1]nnet.Features
	var orderBuf [duel.MaxWizards]duel.ID
	leader := t.teamLeader(g)
	order := append(orderBuf[:0], leader, foeOf(g, leader))
	n.rolls = 1
	for id := duel.ID(1); int(id) <= g.WizardCount(); id++ {
		if g.Being(id).State() != duel.Alive {
			continue
		}
		features[id].Read(g, id)
		n.foes[id] = foeOf(g, id)
		if !slices.Contains(order, id) {
			order = append(order, id)
		}
		binding := features[id].Binding
		awaitsDice := binding.Spell == duel.Confusion && binding.Gesture == duel.Unseen
		if awaitsDice || len(order) > 2 {
			n.rolls = confusionRolls
		}
	}

	n.sides = slices.Grow(n.sides[:0], len(order))[:len(order)]
	for i, id := range order {
		t.initSide(n, &n.sides[i], id, &features[id], &features[n.foes[id]], width)
	}
	n.initMatrix(value)
}

// initSide lists, scores and shortlists the moves of one wizard at a node.
func (t *tree) initSide(n *node, s *side, wizard duel.ID, own, foe *nnet.Features, width int) {
	isRoot := n == t.root()
	candidates := t.generator.Moves(own)
	t.policy.network.SetLogits(own, foe, candidates)
	if isRoot && t.filterRootMoves != nil {
		escaping := *own // Passing own itself would move the features of every node to the heap.
		candidates = t.filterRootMoves(wizard, &escaping, candidates)
	}
	candidates, persistent := shortlist(candidates, width)
	s.init(wizard, candidates)
	// A search that relied on the foe's habits in later sets too would put off its defence.
	if isRoot {
		s.addHabit(persistent, t.persistence[wizard])
	}
}

// shortlist returns the n candidates with the highest logits, followed by the persistent move if that is not among
// them, and the index of the persistent move. It overwrites candidates.
func shortlist(candidates []nnet.Candidate, n int) (list []nnet.Candidate, persistentIndex int) {
	persistent := persistentMove(candidates)
	list = topCandidates(candidates, n)
	if i := slices.IndexFunc(list, func(c nnet.Candidate) bool { return c.Move == persistent.Move }); i >= 0 {
		return list, i
	}
	return append(list, persistent), len(list)
}

// topCandidates returns the n candidates with the highest logits, the highest first. It is a stable insertion sort
// into the first n elements of candidates, which it overwrites.
func topCandidates(candidates []nnet.Candidate, n int) []nnet.Candidate {
	n = min(n, len(candidates))
	for i := 1; i < len(candidates); i++ {
		c := candidates[i]
		at := min(i, n-1)
		if i >= n && c.Logit <= candidates[at].Logit {
			continue
		}
		for ; at > 0 && candidates[at-1].Logit < c.Logit; at-- {
			candidates[at] = candidates[at-1]
		}
		candidates[at] = c
	}
	return candidates[:n]
}
