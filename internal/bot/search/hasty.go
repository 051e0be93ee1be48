package search

import "context"

// A perfect mix gains nothing from a foe who plays the right moves in the wrong shares, and that is how most go wrong.
// Few think as far as the search does, and what they settle on is much what it thought of their moves early on.
// So it expects that of the foe in most of his turns. In the rest he plays perfectly, which keeps it from leaning too far.

const (
	// hastiness is the share of his free turns in which a foe is expected to stop thinking early.
	hastiness = 0.7
	// early is the share of a search in which he may stop.
	early = 0.2
	// firstThought is about how many steps a node takes to get away from the judge's first thought.
	firstThought = 10
	// contempt is how much worse a draw is than an even position, which it expects to win more often than not.
	contempt = 0.4
)

// confident reports whether the search expects to think further than the foe.
func (t *tree) confident() bool { return t.method.step == nil && !t.evenHanded }

// expectHaste makes the early part of a search of that many positions, and makes a habit of how the foe plays in it.
func (t *tree) expectHaste(ctx context.Context, root *node, positions int) {
	them := &root.sides[1]
	hasty := make([]float32, len(them.moves))
	t.repeat(ctx, int(early*float64(positions)), func() {
		// There is no telling how long he thinks, so each doubling of it counts the same.
		for i, share := range them.mix {
			hasty[i] += (share - them.habit[i]) / float32(firstThought+root.steps)
		}
		t.visit(root)
	})
	normalise(hasty)
	turns := hastiness * them.free
	for i, share := range hasty {
		them.expect(i, turns*share)
	}
}
