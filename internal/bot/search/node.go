package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// A node is a position, and the matrix game that its two searching wizards play there.
// Each cell is a pair of their moves, and holds what that is worth to the first.
type node struct {
	game rules.Game
	foes [duel.MaxWizards + 1]duel.ID
	// sides has the searcher, his foe, and then everyone else who has a move.
	sides []side
	// rolls is how many outcomes a cell has: 1, unless chance or other wizards have a say.
	rolls int

	worths []float32
	visits []int32
	// hunger is how much a cell gains from one more visit, if its moves are played.
	hunger   []float32
	outcomes []outcome

	steps int
	worth float32
}

// An outcome is a position that a cell leads to.
type outcome struct {
	worth float32
	final bool
	// next is nil while the judge's word is all that is known of it.
	next *node
}

// A side is one wizard's moves at a node.
type side struct {
	wizard duel.ID
	moves  []move
	// prior is the judge's first thought, mix how he would play now, and total the sum of all mixes so far.
	prior, mix, total []float32
	regret            []float32
	// gain is what each move is worth to him against the other's mix.
	gain []float32
	// habit is the share of his turns in which he plays each move come what may, and free the share that is left.
	habit []float32
	free  float32
}

func filled[T float32 | int32 | outcome](s []T, n int, v T) []T {
	if cap(s) < n {
		s = make([]T, n)
	}
	s = s[:n]
	for i := range s {
		s[i] = v
	}
	return s
}

func (s *side) open(wizard duel.ID, candidates []candidate) {
	s.wizard, s.moves, s.prior = wizard, s.moves[:0], chances(s.prior[:0], candidates)
	s.mix, s.regret = append(s.mix[:0], s.prior...), s.regret[:0]
	for i, c := range candidates {
		s.moves, s.regret = append(s.moves, c.move), append(s.regret, trust*s.prior[i])
	}
	s.total, s.gain = filled(s.total, len(candidates), 0), filled(s.gain, len(candidates), 0)
	s.habit, s.free = filled(s.habit, len(candidates), 0), 1
}

// expect has him play a move in that much more of his turns, come what may. He must be left free in some.
func (s *side) expect(move int, share float32) {
	s.habit[move] += share
	s.free -= share
	s.remix()
}

// open readies the matrix. A cell that has not been tried is taken to be worth what
// the whole position is, and a little more to the side whose move the judge likes better.
func (n *node) open(worth float32) {
	cells := len(n.sides[0].moves) * len(n.sides[1].moves)
	n.worths, n.visits, n.hunger = filled(n.worths, cells, worth), filled(n.visits, cells, 0), filled(n.hunger, cells, 1)
	// Leaning less near a sure result keeps every worth from -1 to 1.
	lean := min(hunch, 1-worth, 1+worth)
	for a, ours := range n.sides[0].prior {
		for b, theirs := range n.sides[1].prior {
			n.worths[a*len(n.sides[1].prior)+b] += lean * (ours - theirs)
		}
	}
	n.outcomes = filled(n.outcomes, cells*n.rolls, outcome{})
	n.steps, n.worth = 0, worth
}

// pick returns the cell that is furthest behind its share of the visits. That
// share is how often its moves are played, with a little for curiosity.
func (n *node) pick() (cell int) {
	us, them := &n.sides[0], &n.sides[1]
	var room [rootMoves + 1]float32
	theirs := room[:len(them.moves)]
	for b := range theirs {
		theirs[b] = them.mix[b] + curiosity*them.prior[b] + idleness
	}
	var most float32
	for a := range us.moves {
		ours := us.mix[a] + curiosity*us.prior[a] + idleness
		for b, hunger := range n.hunger[a*len(theirs):][:len(theirs)] {
			if need := ours * theirs[b] * hunger; need > most {
				cell, most = a*len(theirs)+b, need
			}
		}
	}
	return cell
}

func (n *node) untried(cell int) bool { return int(n.visits[cell]) < n.rolls }

// settle counts a visit to a cell, one of whose outcomes has been looked into.
func (n *node) settle(cell int) {
	n.visits[cell]++
	n.hunger[cell] = 1 / float32(1+n.visits[cell])
	known := n.outcomes[cell*n.rolls:][:min(n.rolls, int(n.visits[cell]))]
	var sum float32
	for _, o := range known {
		sum += o.worth
	}
	n.worths[cell] = sum / float32(len(known))
}

// learn takes one step of regret matching for both sides, over the whole matrix.
func (n *node) learn() {
	us, them := &n.sides[0], &n.sides[1]
	theirMix, theirGain := them.mix, them.gain[:len(them.mix)]
	clear(theirGain)
	var worth float32
	for a, share := range us.mix {
		var gain float32
		for b, w := range n.worths[a*len(theirMix):][:len(theirMix)] {
			gain += w * theirMix[b]
			theirGain[b] -= w * share
		}
		us.gain[a] = gain
		worth += share * gain
	}
	n.steps++
	n.worth += (worth - n.worth) * recency / float32(n.steps+recency+1)
	us.learn(worth, n.steps)
	them.learn(-worth, n.steps)
}

func (s *side) learn(worth float32, step int) {
	// He regrets only what he does when he is free.
	for i, share := range s.habit {
		worth -= share * s.gain[i]
	}
	worth /= s.free
	for i, gain := range s.gain {
		s.total[i] += float32(step) * s.mix[i]
		if s.regret[i] += gain - worth; s.regret[i] < 0 {
			s.regret[i] = 0
		}
	}
	s.remix()
}

// remix plays each move in proportion to the regret of not having played it.
func (s *side) remix() {
	var sum float32
	for _, regret := range s.regret {
		sum += regret
	}
	weights := s.regret
	if sum == 0 {
		weights, sum = s.prior, 1
	}
	scale := s.free / sum
	for i, weight := range weights {
		s.mix[i] = s.habit[i] + weight*scale
	}
}

// solve averages both strategies afresh over the matrix as it now stands, since earlier steps answered cells that have changed.
func (n *node) solve() {
	clear(n.sides[0].total)
	clear(n.sides[1].total)
	// A short search leaves mostly hunches, and to solve those closely would make its play the same every time.
	steps := min(n.steps, solvingSteps)
	for n.steps = 0; n.steps < steps; {
		n.learn()
	}
}

// verdict returns the searcher's average strategy, and what each of his moves is worth against the other's.
func (n *node) verdict() (shares, gains []float32) {
	shares, theirs := n.sides[0].average(), n.sides[1].average()
	gains = make([]float32, len(shares))
	for cell, worth := range n.worths {
		gains[cell/len(theirs)] += worth * theirs[cell%len(theirs)]
	}
	return shares, gains
}

func (s *side) average() []float32 {
	shares := slices.Clone(s.total)
	normalise(shares)
	return shares
}
