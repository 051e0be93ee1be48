package search

import (
	"iter"
	"math"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/rules"
)

// This file deals with duels of more than two. A node is a game between the searcher and one rival, and every other
// wizard is a bystander, whose move is drawn from the network's probabilities.

const (
	// crowdRolls is how many sets of moves are drawn for the bystanders at a node.
	crowdRolls = 4
	// bystanderPersistence is the least probability that a bystander plays his persistent move at a root. Since he does
	// not look for the searcher's weak points as the rival does, he must at least be expected to finish his spells.
	bystanderPersistence = 0.4
	// dangerPerGesture is what each gesture of his longest unfinished spell adds to an enemy's advantage, in picking
	// the rival. The network rates a spell by what it does against the best defence, which the search has yet to find.
	dangerPerGesture = 0.1
)

// livingWizards yields the wizards who are alive, in seat order.
func livingWizards(g *rules.Game) iter.Seq[duel.ID] {
	return func(yield func(duel.ID) bool) {
		for id := duel.ID(1); int(id) <= g.WizardCount(); id++ {
			if g.Being(id).State() == duel.Alive && !yield(id) {
				return
			}
		}
	}
}

// livingEnemies yields the living wizards who are not on a wizard's team, in seat order.
func livingEnemies(g *rules.Game, wizard duel.ID) iter.Seq[duel.ID] {
	return func(yield func(duel.ID) bool) {
		for id := range livingWizards(g) {
			if !g.AreAllies(wizard, id) && !yield(id) {
				return
			}
		}
	}
}

func countLiving(g *rules.Game) int {
	count := 0
	for range livingWizards(g) {
		count++
	}
	return count
}

// isCrowded reports whether more than two wizards are alive.
func isCrowded(g *rules.Game) bool { return countLiving(g) > 2 }

// rivalOf returns the enemy who is most dangerous to a wizard. The features of the game must have been read.
func (t *tree) rivalOf(g *rules.Game, wizard duel.ID) duel.ID {
	if !t.crowded {
		return foeOf(g, wizard)
	}
	rival, rivalDanger := duel.Nobody, math.Inf(-1)
	for id := range livingEnemies(g, wizard) {
		enemy := &t.features[id]
		gestures := max(enemy.Prefixes.Left.Len(), enemy.Prefixes.Right.Len())
		danger := t.policy.network.Advantage(enemy, &t.features[wizard]) + dangerPerGesture*float64(gestures)
		if danger > rivalDanger {
			rival, rivalDanger = id, danger
		}
	}
	return rival
}

func (n *node) isBystander(s *side) bool { return s != &n.sides[0] && s != &n.sides[1] }

// avoidSurrender makes a bystander all but never risk a surrender. He does not adapt as the rival does, so the search
// would otherwise count on tricking him into one.
func avoidSurrender(candidates []nnet.Candidate) {
	const penalty = 20
	for i := range candidates {
		if candidates[i].RisksSurrender {
			candidates[i].Logit -= penalty
		}
	}
}

// bystanderMove returns the move that the wizard of n.sides[i] makes in one roll. It is the same in every cell, so
// that cells are compared under the same luck. In every other roll an enemy turns on the searcher.
func (n *node) bystanderMove(i, roll int) nnet.Move {
	s, leader := &n.sides[i], n.sides[0].wizard
	// The rolls are spread evenly over the wizard's strategy, and each wizard starts at a place of his own.
	stratum := (roll + i) % crowdRolls
	move := s.moves[nnet.Sample(s.strategy, (float32(stratum)+0.5)/crowdRolls)]
	if stratum%2 == 0 && !n.game.AreAllies(s.wizard, leader) {
		return withDefaultFoe(move, leader)
	}
	return move
}

// withDefaultFoe returns a move whose spells at the foe go to that wizard, unless the move names another.
func withDefaultFoe(move nnet.Move, foe duel.ID) nnet.Move {
	if move.FoeSeat == 0 {
		move.FoeSeat = uint8(foe)
	}
	return move
}
