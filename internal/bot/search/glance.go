package search

import (
	"math"
	"slices"
)

// OneMoveAhead scores every move against each of the foe's likeliest, and looks no further.
var OneMoveAhead = Method{(*tree).glance}

func (t *tree) glance(root *node) {
	us, them := &root.sides[0], &root.sides[1]
	var own stance
	own.read(&root.game, us.wizard)
	us.open(us.wizard, t.narrow(us.wizard, &own, t.lister.list(&own)))
	root.open(root.worth)
	for cell := range root.worths {
		// In a crowd, where every cell has many outcomes, one of each will do.
		for root.untried(cell) && (!t.crowded || root.visits[cell] == 0) {
			t.try(root, cell)
		}
	}
	copy(them.total, them.mix)
	us.total[0] = 1
	_, gains := root.verdict()
	// Moves that are all but equal share the choice, and more of them at first, so that it has many openings.
	tolerance := 0.01
	if turn, _ := root.game.Turn(); turn <= 2 {
		tolerance = 0.03
	}
	for i, gain := range gains {
		us.total[i] = float32(math.Exp(float64(gain-slices.Max(gains)) / tolerance))
	}
	t.judged = math.MaxInt
}
