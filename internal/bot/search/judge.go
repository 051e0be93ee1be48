package search

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the weights
	"encoding/binary"
	"math"
	"sync"

	"spellcast/internal/game/hands"
)

const width = 128

// A row is the judge's hidden layer, or the weights that lead to or from it.
type row [width]float32

// A judge is a small neural network, trained by self-play. From the stances of a wizard and
// his foe it forms an impression, which says who is ahead and which moves are worth a look.
type judge struct {
	own, foe [featureCount]row
	base     row
	worth    row
	traits   [traitCount]row
	// pairs says how well two hands' stages go together. The lower stage comes first.
	pairs [hands.PrefixCount][hands.PrefixCount]float32
}

// impress forms the impression that one wizard has of his duel with another.
func (j *judge) impress(h *row, own, foe *stance) {
	var room [mostFeatures]feature
	var more [2*mostFeatures + 3]*row
	rows := more[:0]
	for _, f := range own.features(room[:0]) {
		rows = append(rows, &j.own[f])
	}
	for _, f := range foe.features(room[:0]) {
		rows = append(rows, &j.foe[f])
	}
	for len(rows)%4 != 0 {
		rows = append(rows, &j.own[noFeature])
	}
	// Adding four rows at once saves most of the loads and stores.
	for *h = j.base; len(rows) > 0; rows = rows[4:] {
		a, b, c, d := rows[0], rows[1], rows[2], rows[3]
		for i := range h {
			h[i] += (a[i] + b[i]) + (c[i] + d[i])
		}
	}
	for i, x := range h {
		bits := math.Float32bits(x)
		h[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31)) // max(0, x), with no branch to mispredict
	}
	h[0] = 1 // which gives each trait a bias
}

func (r *row) dot(other *row) float32 {
	var a, b, c, d float32
	for i := 0; i < width; i += 4 {
		a += r[i] * other[i]
		b += r[i+1] * other[i+1]
		c += r[i+2] * other[i+2]
		d += r[i+3] * other[i+3]
	}
	return (a + b) + (c + d)
}

// lead returns how far one wizard is ahead of another: half the log of the odds that he would win.
func (j *judge) lead(one, other *stance) float64 {
	var his, hers row
	j.impress(&his, one, other)
	j.impress(&hers, other, one)
	return float64(j.worth.dot(&his) - j.worth.dot(&hers))
}

// weights lists them all, in the order of the file.
func (j *judge) weights() (all [][]float32) {
	for _, rows := range [][]row{j.own[:], j.foe[:], j.traits[:]} {
		for i := range rows {
			all = append(all, rows[i][:])
		}
	}
	for i := range j.pairs {
		all = append(all, j.pairs[i][:])
	}
	return append(all, j.base[:], j.worth[:])
}

// judgeFile is gzipped, and holds each weight as a little-endian int16, in steps of 1/weightScale.
//
//go:embed judge.gz
var judgeFile []byte

const weightScale = 1024

func readJudge(file []byte) (*judge, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	j := &judge{}
	for _, weights := range j.weights() {
		steps := make([]int16, len(weights))
		if err := binary.Read(r, binary.LittleEndian, steps); err != nil {
			return nil, err
		}
		for i, step := range steps {
			weights[i] = float32(step) / weightScale
		}
	}
	return j, nil
}

var trainedJudge = sync.OnceValue(func() *judge {
	j, err := readJudge(judgeFile)
	if err != nil {
		panic(err) // the features have changed, and the judge has not been trained for them
	}
	return j
})
