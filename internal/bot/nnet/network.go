// Package nnet is the neural network that guides the search, with its inputs, its moves and its trained weights.
//
// The network reads the [Features] of a wizard and of his foe into a hidden layer, which feeds two heads. The value
// head has a second hidden layer, and says who is ahead. The move head gives a logit to each [Candidate] that a
// [MoveGenerator] has listed. All the arithmetic is on integers, so every machine computes the same.
//
// The program internal/tools/train makes the weights. It must be run after any change to the numbering of [Feature]
// or [MoveFeature].
package nnet

import "spellcast/internal/bot/simd"

const (
	// HiddenSize is the number of units in the first hidden layer.
	HiddenSize = simd.Width
	// ValueSize is the number of units in the hidden layer of the value head.
	ValueSize = 32

	// Scale is the fixed-point scale of weights and activations: the integer n stands for n/Scale.
	Scale = 1 << scaleBits
	// scaleBits is the shift that brings a product back to Scale.
	scaleBits = 9
)

// A Network holds the weights. Its methods do not change them, so any number of goroutines may share a Network.
// The matrices must come first, so that their rows are aligned for the kernels.
type Network struct {
	// InputWeights lead from each input to the first hidden layer.
	InputWeights [InputCount]simd.Vector
	// ValueWeights lead from the first hidden layer to each hidden unit of the value head.
	ValueWeights [ValueSize]simd.Vector
	// OutputWeights lead from those units to the value.
	OutputWeights [ValueSize]int16
	// MoveWeights lead from the first hidden layer to the term that each feature of a move adds to the move's logit.
	MoveWeights [MoveFeatureCount]simd.Vector
	// PairBias says how well the prefixes of two hands go together. It is indexed by Candidate.Pair, and is added to
	// the candidate's logit.
	PairBias [PairCount]int16
}

// forward computes the first hidden layer from the point of view of the wizard with the features own.
// Unit 0 is always 1, which gives a bias to each row of weights that reads the layer.
func (n *Network) forward(hidden *simd.Vector, own, foe *Features) {
	// Every input is 0 or 1, so the matrix product is the sum of the rows of the active inputs.
	var buf [MaxActiveInputs]Feature
	simd.SumRowsReLU(hidden, n.InputWeights[:], AppendInputs(buf[:0], own, foe))
	hidden[0] = Scale
}

// allValueRows lists every row of Network.ValueWeights.
var allValueRows = func() (rows [ValueSize]simd.Row) {
	for i := range rows {
		rows[i] = simd.Row(i)
	}
	return rows
}()

// surplusHPValue is the advantage of each hit point beyond those that the network knows. It is a little less than the
// network gives a wizard's last hit point before his full health.
const surplusHPValue = 0.04

// Advantage returns how far a wizard is ahead of his foe, as half the logarithm of the odds that he wins.
func (n *Network) Advantage(own, foe *Features) float64 {
	var hidden simd.Vector
	var ownSums, foeSums [ValueSize]int32
	n.forward(&hidden, own, foe)
	simd.DotRows(ownSums[:], &hidden, n.ValueWeights[:], allValueRows[:])
	n.forward(&hidden, foe, own)
	simd.DotRows(foeSums[:], &hidden, n.ValueWeights[:], allValueRows[:])

	var total int64
	for unit := range ValueSize {
		total += int64(n.OutputWeights[unit]) * int64(max(0, ownSums[unit])-max(0, foeSums[unit]))
	}
	return float64(total)/(Scale*Scale*Scale) + surplusHPValue*(float64(own.surplusHP)-float64(foe.surplusHP))
}

// Score sets the Logit of each move in the list of a wizard who faces that foe, and returns the list's candidates.
func (n *Network) Score(own, foe *Features, list *MoveList) []Candidate {
	var hidden simd.Vector
	n.forward(&hidden, own, foe)
	// The term of a feature is at its slot. Slot 0 stands for no feature, so its term stays 0.
	var terms [1 + maxListFeatures]int32
	simd.DotRows(terms[1:], &hidden, n.MoveWeights[:], list.Features)
	for i := range list.Candidates {
		c := &list.Candidates[i]
		sum := int32(n.PairBias[c.Pair]) << scaleBits
		sum += terms[c.slots[0]] + terms[c.slots[1]] + terms[c.slots[2]] + terms[c.slots[3]]
		if c.slots[minMoveFeatures] != 0 {
			sum += terms[c.slots[4]] + terms[c.slots[5]] + terms[c.slots[6]] + terms[c.slots[7]]
		}
		c.Logit = float32(sum) / (Scale * Scale)
	}
	return list.Candidates
}
