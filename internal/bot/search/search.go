// Package search picks a wizard's moves by a tree search for simultaneous moves, guided by the neural network of
// package nnet. It works from a View alone, and plays out positions with the real rules.
//
// Each node of the tree is a matrix game between the searcher and his foe, which is solved by regret matching. The
// value of a position is the searcher's expected result, from -1 for a sure loss to 1 for a sure win.
//
// [Player] answers a wizard's questions, [Advise] lists his best moves, and [Assess] weighs a move that he has made.
// A [Character] makes a player weaker and more human. [SelfPlay] serves training.
// docs/archmage.md describes the method.
package search

import (
	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rulesets"
)

// PositionsPerSecond is about how many positions one core of a small machine evaluates.
const PositionsPerSecond = 150_000

// Options says how to search. The same options and view give the same result, unless the context ends first.
type Options struct {
	// Seed settles the random choices.
	Seed uint64
	// Positions is how many positions to evaluate in a duel of two. With more wizards the search evaluates fewer.
	Positions int
	// Method is the search algorithm.
	Method Method
	// Network, unless it is nil, takes the place of the network that was trained for the duel's rules.
	Network *nnet.Network
	// Character, unless it is nil, gives the searcher favourite spells and oversights.
	Character *Character
}

// networkFor returns the network that guides the search of a view.
func (o Options) networkFor(view *duel.View) *nnet.Network {
	if o.Network != nil {
		return o.Network
	}
	return nnet.TrainedFor(rulesets.Of(view))
}

// positionsFor returns how many positions to evaluate when that many wizards are alive. The number falls with the
// square of theirs: each position costs in proportion to the wizards, and as many bots may have to share the time.
func (o Options) positionsFor(wizards int) int {
	const floor = 200 // A search is never scaled down below this.
	scaled := o.Positions * 4 / max(4, wizards*wizards)
	return max(scaled, min(o.Positions, floor))
}

// A Method is a search algorithm. The zero Method is regret matching, which the adept and the archmage use.
// [OnePly] and [DecoupledUCT] are baselines to measure it against.
type Method struct {
	// iterate runs one iteration of a baseline from the root. It is nil for regret matching.
	iterate func(t *tree, root *node)
	// triesEveryMove gives the searcher all his moves at the root, in place of a shortlist.
	triesEveryMove bool
}

func (m Method) isRegretMatching() bool { return m.iterate == nil }
