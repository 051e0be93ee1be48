// Package nnet is the neural network that guides the search, with its inputs, its moves and its trained weights.
//
// The network reads the [Features] of a wizard and of his foe into one hidden layer, which feeds two heads. The value
// head says who is ahead. The move head gives a logit to each [Candidate] that a [MoveGenerator] has listed.
//
// The program internal/tools/train makes the weights. It must be run after any change to the numbering of [Feature]
// or [MoveFeature].
package nnet

import (
	"math"

	"spellcast/internal/game/hands"
)

// HiddenSize is the number of units in the hidden layer.
const HiddenSize = 128

// A Vector has one number for each hidden unit: its activation, or a weight that leads to or from it.
type Vector [HiddenSize]float32

// Dot returns the dot product of two vectors.
func (v *Vector) Dot(other *Vector) float32 {
	// Four independent sums let the processor overlap the additions.
	var a, b, c, d float32
	for i := 0; i < HiddenSize; i += 4 {
		a += v[i] * other[i]
		b += v[i+1] * other[i+1]
		c += v[i+2] * other[i+2]
		d += v[i+3] * other[i+3]
	}
	return (a + b) + (c + d)
}

// A Network holds the weights. Its methods do not change them, so any number of goroutines may share a Network.
type Network struct {
	// OwnWeights lead to the hidden layer from the features of the wizard whose point of view is taken.
	OwnWeights [FeatureCount]Vector
	// FoeWeights lead to the hidden layer from the features of his foe.
	FoeWeights [FeatureCount]Vector
	// HiddenBias is the bias of each hidden unit.
	HiddenBias Vector
	// ValueWeights lead from the hidden layer to the value head.
	ValueWeights Vector
	// MoveWeights lead from the hidden layer to the term that each feature of a move adds to the move's logit.
	MoveWeights [MoveFeatureCount]Vector
	// pairBias is indexed by the lower prefix first. See PairBias.
	pairBias [hands.PrefixCount][hands.PrefixCount]float32
}

// Forward computes the hidden layer from the point of view of the wizard with the features own.
// The activation function is ReLU. Unit 0 is always 1, which gives each move feature a bias.
func (n *Network) Forward(hidden *Vector, own, foe *Features) {
	// Every input is 0 or 1, so the matrix product is the sum of the rows of the active features.
	var featureBuf [MaxActiveFeatures]Feature
	var rowBuf [2*MaxActiveFeatures + 3]*Vector
	rows := rowBuf[:0]
	for _, f := range own.AppendActive(featureBuf[:0]) {
		rows = append(rows, &n.OwnWeights[f])
	}
	for _, f := range foe.AppendActive(featureBuf[:0]) {
		rows = append(rows, &n.FoeWeights[f])
	}

	// Adding four rows at once saves most of the loads and stores.
	for len(rows)%4 != 0 {
		rows = append(rows, &n.OwnWeights[paddingFeature])
	}
	*hidden = n.HiddenBias
	for ; len(rows) > 0; rows = rows[4:] {
		a, b := rows[0], rows[1]
		c, d := rows[2], rows[3]
		for i := range hidden {
			hidden[i] += (a[i] + b[i]) + (c[i] + d[i])
		}
	}

	for i, x := range hidden {
		hidden[i] = relu(x)
	}
	hidden[0] = 1
}

// relu returns max(0, x). It masks x with its own sign bit, so that there is no branch to mispredict.
func relu(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// Advantage returns how far a wizard is ahead of his foe, as half the logarithm of the odds that he wins.
func (n *Network) Advantage(own, foe *Features) float64 {
	var ownHidden, foeHidden Vector
	n.Forward(&ownHidden, own, foe)
	n.Forward(&foeHidden, foe, own)
	return float64(n.ValueWeights.Dot(&ownHidden) - n.ValueWeights.Dot(&foeHidden))
}

// SetLogits sets the Logit of each candidate move of a wizard who faces that foe.
func (n *Network) SetLogits(own, foe *Features, candidates []Candidate) {
	var hidden Vector
	n.Forward(&hidden, own, foe)
	n.SetLogitsFrom(&hidden, candidates)
}

// SetLogitsFrom is like [Network.SetLogits], for a hidden layer that [Network.Forward] has already computed.
func (n *Network) SetLogitsFrom(hidden *Vector, candidates []Candidate) {
	// Candidates share most of their features, so the term of each feature is computed only once.
	var computed [MoveFeatureCount]bool
	var terms [MoveFeatureCount]float32
	var buf [MaxMoveFeatures]MoveFeature
	for i := range candidates {
		c := &candidates[i]
		c.Logit = *n.PairBias(c.Prefixes)
		for _, f := range c.AppendFeatures(buf[:0]) {
			if !computed[f] {
				computed[f] = true
				terms[f] = hidden.Dot(&n.MoveWeights[f])
			}
			c.Logit += terms[f]
		}
	}
}

// PairBias points to the weight that says how well two hands' prefixes go together, whichever hand has which.
// It is added to the logit of every move that leaves the hands at those prefixes.
func (n *Network) PairBias(p hands.Prefixes) *float32 {
	return &n.pairBias[min(p.Left, p.Right)][max(p.Left, p.Right)]
}
