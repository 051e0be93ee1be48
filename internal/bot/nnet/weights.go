package nnet

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the trained weights
	"encoding/binary"
	"math"
	"math/rand/v2"
	"sync"
)

// weightScale is the fixed-point scale of a weights file: the integer n stands for the weight n/weightScale.
const weightScale = 1024

//go:embed weights.gz
var trainedWeights []byte

// Trained returns the network that comes with the game. All callers share it, so none may change it.
var Trained = sync.OnceValue(func() *Network {
	network, err := Decode(trainedWeights)
	if err != nil {
		panic(err) // The features have changed, and the network has not been trained for them.
	}
	return network
})

// NewUntrained returns a network with small random weights, from which training can start.
func NewUntrained(rng *rand.Rand) *Network {
	n := &Network{}
	for unit := range HiddenSize {
		n.HiddenBias[unit] = 0.1
		n.ValueWeights[unit] = float32(rng.NormFloat64() * 0.1)
		for f := range n.MoveWeights {
			n.MoveWeights[f][unit] = float32(rng.NormFloat64() * 0.02)
		}
		// The network must value hit points from the start, or its first duels would never end.
		for hp := range Feature(wizardHPCount) {
			n.OwnWeights[hpFeatures+hp][unit] = n.ValueWeights[unit] * float32(hp) / wizardHPCount
		}
	}
	return n
}

// Decode reads a weights file, which is a gzipped sequence of little-endian int16 values in fixed point.
func Decode(file []byte) (*Network, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	n := &Network{}
	for _, row := range n.rows() {
		fixed := make([]int16, len(row))
		if err := binary.Read(r, binary.LittleEndian, fixed); err != nil {
			return nil, err
		}
		for i, weight := range fixed {
			row[i] = float32(weight) / weightScale
		}
	}
	return n, nil
}

// Encode returns a weights file for [Decode]. It rounds each weight, and clamps it to the range of the format.
func (n *Network) Encode() []byte {
	// Nothing here can fail: the compression level is valid, and the output goes to memory.
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	for _, row := range n.rows() {
		fixed := make([]int16, len(row))
		for i, weight := range row {
			rounded := math.Round(float64(weight) * weightScale)
			fixed[i] = int16(max(math.MinInt16, min(math.MaxInt16, rounded)))
		}
		_ = binary.Write(w, binary.LittleEndian, fixed)
	}
	_ = w.Close()
	return file.Bytes()
}

// rows returns slices that alias all the weights, in the order of a weights file.
func (n *Network) rows() [][]float32 {
	var rows [][]float32
	for _, matrix := range [][]Vector{n.OwnWeights[:], n.FoeWeights[:], n.MoveWeights[:]} {
		for i := range matrix {
			rows = append(rows, matrix[i][:])
		}
	}
	for i := range n.pairBias {
		rows = append(rows, n.pairBias[i][:])
	}
	return append(rows, n.HiddenBias[:], n.ValueWeights[:])
}
