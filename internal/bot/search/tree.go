package search

import (
	"context"
	"math/rand/v2"
	"runtime"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/yield"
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

// A tree searches one position for one wizard, the searcher. He and his rival, who is his most dangerous enemy, choose
// their moves at every node, and any other wizards play as the network predicts. A tree reuses its memory from one
// search to the next.
type tree struct {
	searcher duel.ID
	method   Method
	// assumeEqualFoe switches off the assumption that the foe searches less deeply. Training and reviews set it.
	assumeEqualFoe bool
	// persistence holds the result of estimatePersistence for each wizard.
	persistence [duel.MaxWizards + 1]float32
	// madeGestures is nil, unless the searcher has already made his gestures at the root.
	madeGestures *duel.Gestures
	// filterRootMoves may change the scored candidates that a wizard has at the root.
	filterRootMoves func(wizard duel.ID, features *nnet.Features, all []nnet.Candidate) []nnet.Candidate
	// rng serves determinization and DecoupledUCT. Regret matching draws no random numbers.
	rng *rand.Rand

	// house is nil unless house rules call for a correction of the network.
	house *houseModel
	// temperament is nil unless the searcher has a Character.
	temperament *temperament

	policy    policy
	generator nnet.MoveGenerator
	// scratch holds a position that is evaluated without getting a node.
	scratch rules.Game
	// features holds those of each living wizard at the node that is being expanded.
	features [duel.MaxWizards + 1]nnet.Features
	// shortlist holds the best moves of the side that is being set up.
	shortlist []nnet.Candidate

	// nodes[:nodeCount] are the nodes of this search, with the roots first. The rest await reuse.
	nodes     []*node
	nodeCount int
	memory    nodeMemory
	roots     rootSet
	// evaluated counts the positions that this search has evaluated.
	evaluated int
	// crowded says that more than two wizards are alive at the root.
	crowded bool
}

// search evaluates about that many positions, or fewer if the context ends. It leaves the result in t.roots.
// A baseline method searches only the first guess.
func (t *tree) search(ctx context.Context, guesses []guess, positions int) {
	t.reset(guesses)
	if !t.method.isRegretMatching() {
		t.iterateUntil(ctx, positions, func() { t.method.iterate(t, t.roots.nodes[0]) })
		return
	}
	if t.assumesShallowFoe() {
		t.modelShallowFoe(ctx, positions)
	}
	t.iterateUntil(ctx, positions, t.iterate)
	t.roots.solve()
}

// iterateUntil calls iterate once, and then again until the search has evaluated that many positions in all, or the
// context ends.
func (t *tree) iterateUntil(ctx context.Context, positions int, iterate func()) {
	const positionsBetweenChecks = 1024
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
		yield.Point()
		iterate()
	}
}

// reset empties the tree, and gives it a root for each guess.
func (t *tree) reset(guesses []guess) {
	t.nodeCount = 0
	t.evaluated = 0
	t.memory.reset()
	t.crowded = isCrowded(guesses[0].game)

	width := rootWidth
	moves := t.rootMoves(guesses)
	if t.method.triesEveryMove {
		width = len(moves)
	}
	var own side
	t.shortlistMoves(moves, width)
	own.init(&t.memory, t.searcher, t.shortlist)

	for _, g := range guesses {
		root := t.newNode()
		root.isRoot = true
		root.game.CopyFrom(g.game)
		t.seatWizards(root)
		root.sides[0] = own
		for i := 1; i < len(root.sides); i++ {
			t.initRootSide(root, &root.sides[i], g)
		}
		value, _ := t.evaluate(g.game)
		root.initMatrix(&t.memory, value)
	}
	t.roots.init(&t.memory, t.nodes[:t.nodeCount], guesses)
	if t.temperament != nil {
		copy(t.roots.bonuses, t.temperament.payoffBonuses(own.moves, t.nodes[0].value))
	}
}

// newNode returns an unused node, which may still hold the contents of an earlier search.
func (t *tree) newNode() *node {
	if t.nodeCount == len(t.nodes) {
		t.nodes = append(t.nodes, &node{})
	}
	t.nodeCount++
	return t.nodes[t.nodeCount-1]
}

// iterate runs one iteration of the search.
func (t *tree) iterate() {
	root := t.roots.selectRoot()
	t.visit(root)
	t.roots.matchRegrets(root)
}

// visit descends from a node until it can evaluate a new position. On the way back it updates the value and the
// strategies of each node.
func (t *tree) visit(n *node) {
	cell := n.selectCell()
	if n.hasUnevaluatedOutcome(cell) {
		t.evaluateNextOutcome(n, cell)
		n.matchRegrets()
		return
	}
	roll := n.nextRoll(cell)
	o := n.outcome(cell, roll)
	switch o.child {
	case terminal:
		t.evaluated++
	case noChild:
		child := t.addChild(n, cell, roll)
		t.evaluateFirstCells(child)
		o.value = Discount * child.value
	default:
		child := t.nodes[o.child]
		t.visit(child)
		o.value = Discount * child.value
	}
	n.recordVisit(cell)
	n.matchRegrets()
}

// evaluateNextOutcome plays out the first outcome of a cell that has no value yet, evaluates it, and counts a visit.
func (t *tree) evaluateNextOutcome(n *node, cell int) {
	roll := int(n.visits[cell])
	t.play(&t.scratch, n, cell, roll)
	value, over := t.evaluate(&t.scratch)
	o := outcome{value: value * Discount, child: noChild}
	if over {
		o.child = terminal
	}
	*n.outcome(cell, roll) = o
	t.evaluated++
	n.recordVisit(cell)
}

// addChild gives an outcome that has been evaluated a node of its own, and returns that node.
func (t *tree) addChild(n *node, cell, roll int) *node {
	o := n.outcome(cell, roll)
	o.child = int32(t.nodeCount)
	child := t.newNode()
	child.isRoot = false
	t.play(&child.game, n, cell, roll)

	width := innerWidth
	if n.isRoot && n.rolls == 1 { // With several rolls, the visits are spread too thin for a wider node.
		width = replyWidth
	}
	t.seatWizards(child)
	for i := range child.sides {
		t.initInnerSide(child, &child.sides[i], width)
	}
	child.initMatrix(&t.memory, o.value/Discount)
	return child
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
	row, column := n.movesOf(cell)
	p.moves[us.wizard] = withDefaultFoe(us.moves[row], them.wizard)
	p.moves[them.wizard] = them.moves[column]
	for i := 2; i < len(n.sides); i++ {
		p.moves[n.sides[i].wizard] = n.bystanderMove(i, roll)
	}

	g.CopyFrom(&n.game)
	p.beginSet(g, &n.foes)
	// Since 5 and 7 are coprime to confusionRolls, each cell meets every fall of Confusion, in an order of its own.
	p.confusionRoll = (roll*5 + (row+column)*7) % confusionRolls(g)
	g.PlaySet(p)
}
