package search

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// These were tuned against a search over ten times as long.
const (
	// rootMoves, replyMoves and innerMoves are how many each wizard has at the root, in the next set, and after that.
	rootMoves, replyMoves, innerMoves = 20, 12, 6
	// surveyed is how many cells a new node has tried at once.
	surveyed = 3
	// trust is the regret that a node begins with, shared out as the judge's first thought is.
	trust = 1
	// A move that is not played is still looked into: by curiosity times that first thought, and by idleness.
	curiosity, idleness = 0.7, 0.03
	// hunch is how much better an untried cell is taken to be for a wizard, for all of that first thought.
	hunch = 0.15
	// recency is how much more the latest steps count in a node's worth than the early ones.
	recency = 5
	// solvingSteps is the most that the root takes once its cells are all that they will be.
	solvingSteps = 300
	// leastShare is the least with which a move is played. Less is mostly left over from the first of those steps.
	leastShare = 0.04
)

// discount is what a result keeps of its worth for each set of gestures that it is put off, so that a won duel is ended.
const discount = 0.992

// A tree searches one position for one wizard. He and his foe choose at every node,
// and any other wizards play as the judge expects. It keeps its memory from one search to the next.
type tree struct {
	wizard duel.ID
	method Method
	// evenHanded takes the foe for the searcher's equal, as in training and in a review.
	evenHanded bool
	// crowded says that more than two wizards stood when the search began.
	crowded bool
	// doggedness is by wizard.
	doggedness [duel.MaxWizards + 1]float32
	rng        *rand.Rand
	crew       crew
	lister     lister
	scratch    rules.Game
	nodes      []*node
	used       int
	// judged counts the positions that have been looked at.
	judged int
	// narrow, if it is set, may change the list of moves that a wizard has at the root.
	narrow func(wizard duel.ID, s *stance, all []candidate) []candidate
}

// search looks at about that many positions, or fewer if the context ends, and returns the root.
func (t *tree) search(ctx context.Context, g *rules.Game, positions int) *node {
	root := t.plant(g)
	if t.method.step != nil {
		t.repeat(ctx, positions, func() { t.method.step(t, root) })
		return root
	}
	if t.confident() {
		t.expectHaste(ctx, root, positions)
	}
	t.repeat(ctx, positions, func() { t.visit(root) })
	root.solve()
	return root
}

// repeat takes a step, and more until that many positions have been looked at in all, or the context ends.
func (t *tree) repeat(ctx context.Context, positions int, step func()) {
	rest := 0
	for step(); t.judged < positions; step() {
		if t.judged >= rest {
			if rest = t.judged + 128; ctx.Err() != nil {
				return
			}
			runtime.Gosched() // so that a window in this process never waits for a core
		}
	}
}

func (t *tree) plant(g *rules.Game) *node {
	t.used, t.judged = 0, 0
	standing := 0
	for id := duel.ID(1); int(id) <= g.Wizards(); id++ {
		if g.Being(id).State() == duel.Alive {
			standing++
		}
	}
	t.crowded = standing > 2
	root := t.newNode()
	root.game.CopyFrom(g)
	worth, _ := t.judge(g)
	t.expand(root, worth, rootMoves)
	return root
}

func (t *tree) newNode() *node {
	if t.used++; t.used > len(t.nodes) {
		t.nodes = append(t.nodes, &node{})
	}
	return t.nodes[t.used-1]
}

// visit goes down from a node to something that is not yet known, and brings back what it finds.
func (t *tree) visit(n *node) {
	cell := n.pick()
	if n.untried(cell) {
		t.try(n, cell)
		n.learn()
		return
	}
	roll := int(n.visits[cell]) % n.rolls
	switch o := &n.outcomes[cell*n.rolls+roll]; {
	case o.final:
		t.judged++
	case o.next == nil:
		t.grow(n, cell, roll)
		t.survey(o.next)
		o.worth = discount * o.next.worth
	default:
		t.visit(o.next)
		o.worth = discount * o.next.worth
	}
	n.settle(cell)
	n.learn()
}

// try has the judge look at the next outcome of a cell.
func (t *tree) try(n *node, cell int) {
	roll := int(n.visits[cell])
	o := &n.outcomes[cell*n.rolls+roll]
	t.play(&t.scratch, n, cell, roll)
	o.worth, o.final = t.judge(&t.scratch)
	o.worth *= discount
	t.judged++
	n.settle(cell)
}

// grow gives an outcome a node of its own.
func (t *tree) grow(n *node, cell, roll int) {
	o := &n.outcomes[cell*n.rolls+roll]
	o.next = t.newNode()
	t.play(&o.next.game, n, cell, roll)
	most := innerMoves
	if n == t.nodes[0] && n.rolls == 1 { // or else the visits are spread too thin for more
		most = replyMoves
	}
	t.expand(o.next, o.worth/discount, most)
}

// survey tries a few cells of a new node at once, since the way down to it costs as much as they do.
func (t *tree) survey(n *node) {
	for range surveyed {
		cell := n.pick()
		if !n.untried(cell) {
			return
		}
		t.try(n, cell)
		n.learn()
	}
}

// play makes g the position that one outcome of a cell leads to.
func (t *tree) play(g *rules.Game, n *node, cell, roll int) {
	c, columns := &t.crew, len(n.sides[1].moves)
	c.moves[n.sides[0].wizard], c.moves[n.sides[1].wizard] = n.sides[0].moves[cell/columns], n.sides[1].moves[cell%columns]
	// A roll means the same in every cell, so that moves are compared under the same luck.
	var dice rand.PCG
	dice.Seed(uint64(roll), 1)
	for i := range n.sides[2:] {
		s := &n.sides[2+i]
		c.moves[s.wizard] = s.moves[draw(s.prior, float32(dice.Uint64()>>40)/(1<<24))]
	}
	g.CopyFrom(&n.game)
	c.game, c.foes, c.roll, c.blows = g, n.foes, (roll*5+cell*7)%rolls, c.blows[:0]
	g.PlaySet(c)
}

// champion returns the searcher, or a team-mate if he has fallen, or Nobody if they all have.
func (t *tree) champion(g *rules.Game) duel.ID {
	for i := range g.Wizards() {
		if id := duel.ID((int(t.wizard)-1+i)%g.Wizards() + 1); g.Being(id).State() == duel.Alive && g.Allies(t.wizard, id) {
			return id
		}
	}
	return duel.Nobody
}

// judge returns what a position is worth to the searcher's team, from -1 to 1, and whether that is final.
func (t *tree) judge(g *rules.Game) (worth float32, final bool) {
	champion := t.champion(g)
	switch {
	case g.Drawn() && t.confident():
		return -contempt, true
	case g.Drawn():
		return 0, true
	case g.Won(t.wizard):
		return 1, true
	case g.Over(), champion == duel.Nobody:
		return -1, true
	}
	// Each wizard's power is his odds against the champion. In a crowd even a weak one counts for something.
	steepness, ours, all := 2.0, 1.0, 1.0
	if t.crowded {
		steepness = 0.8
	}
	var own, other stance
	own.read(g, champion)
	for id := duel.ID(1); int(id) <= g.Wizards(); id++ {
		if id == champion || g.Being(id).State() != duel.Alive {
			continue
		}
		other.read(g, id)
		power := math.Exp(steepness * t.crew.judge.lead(&other, &own))
		if all += power; t.crowded && g.Allies(champion, id) {
			ours += power
		}
	}
	return float32(2*ours/all - 1), false
}

// expand lists the moves at a node whose game has been set.
func (t *tree) expand(n *node, worth float32, most int) {
	g := &n.game
	var stances [duel.MaxWizards + 1]stance
	var room [duel.MaxWizards]duel.ID
	order := append(room[:0], t.champion(g))
	order = append(order, foeOf(g, order[0]))
	n.rolls = 1
	for id := duel.ID(1); int(id) <= g.Wizards(); id++ {
		if g.Being(id).State() != duel.Alive {
			continue
		}
		stances[id].read(g, id)
		if n.foes[id] = foeOf(g, id); !slices.Contains(order, id) {
			order = append(order, id)
		}
		if b := stances[id].binding; len(order) > 2 || b.Spell == duel.Confusion && b.Gesture == duel.Unseen {
			n.rolls = rolls
		}
	}
	n.sides = slices.Grow(n.sides[:0], len(order))[:len(order)]
	for i, id := range order {
		candidates := t.lister.list(&stances[id])
		t.crew.judge.rate(&stances[id], &stances[n.foes[id]], candidates)
		if t.used == 1 && t.narrow != nil {
			s := stances[id]
			candidates = t.narrow(id, &s, candidates)
		}
		candidates, dogged := shortlist(candidates, most)
		// A search that counted on a foe's habits in later sets too would put off its defence.
		if n.sides[i].open(id, candidates); t.used == 1 {
			n.sides[i].expect(dogged, t.doggedness[id])
		}
	}
	n.open(worth)
}
