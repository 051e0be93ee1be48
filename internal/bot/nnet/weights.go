package nnet

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed" // for the trained weights
	"encoding/binary"
	"fmt"
	"strings"
	"sync"

	"spellcast/internal/bot/simd"
	"spellcast/internal/game/rules"
)

// A weights file is gzipped. It begins with the lines of text that headerLines returns, which say what the network
// reads and which rules it has learnt. Then come the fields of a Network in order, as little-endian integers.

//go:embed weights.gz
var trainedWeights []byte

// Trained returns the network that comes with the game. All callers share it, so none may change it.
var Trained = sync.OnceValue(func() *Network {
	network, err := Decode(trainedWeights)
	if err != nil {
		panic(err) // The features or the rules have changed, and the network has not been trained for them.
	}
	return network
})

// headerLines returns the header of the weights files that this program reads and writes.
func headerLines() []string {
	return []string{
		"spellcast weights",
		fmt.Sprintf("rules: classic, version %d", rules.Version),
		"wizard features: " + describeGroups(featureGroups, FeatureCount),
		"move features: " + describeGroups(moveFeatureGroups, MoveFeatureCount),
		fmt.Sprintf("layers: hidden %d, value %d", HiddenSize, ValueSize),
		fmt.Sprintf("numbers: int16, scale %d", Scale),
	}
}

// describeGroups lists the name and the size of each group, among that many features in all.
func describeGroups(groups []group, count simd.Row) string {
	var parts []string
	for i, g := range groups {
		end := count
		if i+1 < len(groups) {
			end = groups[i+1].first
		}
		parts = append(parts, fmt.Sprintf("%s %d", g.name, end-g.first))
	}
	return strings.Join(parts, ", ")
}

// Decode reads a weights file. It refuses a file that is for other features or other rules.
func Decode(file []byte) (*Network, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(unzipped)
	for _, want := range headerLines() {
		line, _ := r.ReadSlice('\n') // After an error the line is incomplete, so it differs.
		if string(line) != want+"\n" {
			return nil, fmt.Errorf("its header has %.400q in place of %q", bytes.TrimSpace(line), want)
		}
	}
	n := &Network{}
	for _, row := range n.Rows() {
		if err := binary.Read(r, binary.LittleEndian, row); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// Encode returns a weights file for [Decode].
func (n *Network) Encode() []byte {
	// Nothing here can fail, since the output goes to memory.
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	for _, line := range headerLines() {
		_, _ = fmt.Fprintln(w, line)
	}
	for _, row := range n.Rows() {
		_ = binary.Write(w, binary.LittleEndian, row)
	}
	_ = w.Close()
	return file.Bytes()
}

// Rows returns slices that alias all the weights, in the order of the fields of a Network.
func (n *Network) Rows() [][]int16 {
	var rows [][]int16
	appendMatrix := func(matrix []simd.Vector) {
		for i := range matrix {
			rows = append(rows, matrix[i][:])
		}
	}
	appendMatrix(n.InputWeights[:])
	appendMatrix(n.ValueWeights[:])
	rows = append(rows, n.OutputWeights[:])
	appendMatrix(n.MoveWeights[:])
	return append(rows, n.PairBias[:])
}
