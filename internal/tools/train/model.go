package main

import (
	"math"
	"math/rand/v2"

	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/simd"
)

// A model is an [nnet.Network] in floating point, which is what training changes. Its fields are those of a Network.
type model struct {
	input    [nnet.InputCount]simd.FloatVector
	value    [nnet.ValueSize]simd.FloatVector
	output   [nnet.ValueSize]float32
	move     [nnet.MoveFeatureCount]simd.FloatVector
	pairBias [nnet.PairCount]float32
}

// newUntrainedModel returns a model with small random weights, from which training can start.
func newUntrainedModel(rng *rand.Rand) *model {
	m := &model{}
	randomise := func(row []float32, deviation float64) {
		for i := range row {
			row[i] = float32(rng.NormFloat64() * deviation)
		}
	}
	for i := range m.input {
		randomise(m.input[i][:], 0.03)
	}
	for i := range m.value {
		randomise(m.value[i][:], 0.06)
	}
	for i := range m.move {
		randomise(m.move[i][:], 0.02)
	}
	randomise(m.output[:], 0.15)
	return m
}

// modelOf returns a model with the weights of a network.
func modelOf(network *nnet.Network) *model {
	m := &model{}
	rows := m.rows()
	for r, integers := range network.Rows() {
		for i, weight := range integers {
			rows[r][i] = float32(weight) / nnet.Scale
		}
	}
	return m
}

// network rounds the weights to those of a Network, and clamps them to its range.
func (m *model) network() *nnet.Network {
	network := &nnet.Network{}
	rows := m.rows()
	for r, integers := range network.Rows() {
		for i, weight := range rows[r] {
			rounded := math.Round(float64(weight) * nnet.Scale)
			integers[i] = int16(max(math.MinInt16, min(math.MaxInt16, rounded)))
		}
	}
	return network
}

// rows returns slices that alias all the weights, in the order of [nnet.Network.Rows].
func (m *model) rows() [][]float32 {
	var rows [][]float32
	appendMatrix := func(matrix []simd.FloatVector) {
		for i := range matrix {
			rows = append(rows, matrix[i][:])
		}
	}
	appendMatrix(m.input[:])
	appendMatrix(m.value[:])
	rows = append(rows, m.output[:])
	appendMatrix(m.move[:])
	return append(rows, m.pairBias[:])
}

// moveTowards moves every weight that part of the way to the same weight of another model.
func (m *model) moveTowards(other *model, part float32) {
	targets := other.rows()
	for r, row := range m.rows() {
		for i, target := range targets[r] {
			row[i] += part * (target - row[i])
		}
	}
}

// A pass is one run of a model from one wizard's point of view, with all that backpropagation needs.
type pass struct {
	inputs []nnet.Feature
	hidden simd.FloatVector
	// valueUnits holds the activations of the value head's hidden layer.
	valueUnits [nnet.ValueSize]float32
}

// forward computes the first hidden layer, as a Network does.
func (m *model) forward(p *pass, own, foe *nnet.Features) {
	p.inputs = nnet.AppendInputs(p.inputs[:0], own, foe)
	p.hidden = simd.FloatVector{}
	for _, input := range p.inputs {
		p.hidden.AddScaled(1, &m.input[input])
	}
	for unit, sum := range p.hidden {
		p.hidden[unit] = simd.PositivePart(sum)
	}
	p.hidden[0] = 1
}

// strength runs the value head. A wizard's advantage is his strength less that of his foe.
func (m *model) strength(p *pass, own, foe *nnet.Features) float32 {
	m.forward(p, own, foe)
	var strength float32
	for unit := range p.valueUnits {
		p.valueUnits[unit] = simd.PositivePart(p.hidden.Dot(&m.value[unit]))
		strength += m.output[unit] * p.valueUnits[unit]
	}
	return strength
}
