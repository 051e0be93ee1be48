//go:build train

package search

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"math"
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// A lesson is a position from self-play, with what the search made of it.
type lesson struct {
	stances [2]stance
	// worth is to the first wizard.
	worth  float32
	moves  [2][]move
	shares [2][]float32
}

func newLesson(g *rules.Game) (l lesson) {
	for i := range l.stances {
		l.stances[i].read(g, duel.ID(i+1))
	}
	return l
}

// newJudge returns one that knows nothing.
func newJudge(rng *rand.Rand) *judge {
	j := &judge{}
	for i := range width {
		j.base[i], j.worth[i] = 0.1, float32(rng.NormFloat64()*0.1)
		for t := range j.traits {
			j.traits[t][i] = float32(rng.NormFloat64() * 0.02)
		}
		// Hit points count from the start, or the first duels would never end.
		for hp := range feature(16) {
			j.own[hitPoints+hp][i] = j.worth[i] * float32(hp) / 16
		}
	}
	return j
}

// A pupil trains a judge by Adagrad, with one step size for each row.
type pupil struct {
	*judge
	pace float32
	// The sums of squared gradients.
	ownSeen, foeSeen    [featureCount]float32
	traitSeen           [traitCount]float32
	baseSeen, worthSeen float32
	lister              lister
	// The sums of the errors so far.
	worthError, moveError float64
}

// moveWeight is how much choosing moves counts against judging positions.
const moveWeight = 0.12

func (p *pupil) step(weights, gradient *row, scale, size float32, seen *float32) {
	*seen += scale * scale * size
	rate := p.pace * scale / float32(math.Sqrt(float64(*seen)+0.02))
	for i := range weights {
		weights[i] -= rate * gradient[i]
	}
}

func (p *pupil) study(l *lesson) {
	var impressions, gradients [2]row
	for i := range 2 {
		p.impress(&impressions[i], &l.stances[i], &l.stances[1-i])
	}
	miss := float32(math.Tanh(float64(p.worth.dot(&impressions[0])-p.worth.dot(&impressions[1])))) - l.worth
	p.worthError += float64(miss * miss)
	var difference row
	for k := range width {
		gradients[0][k], gradients[1][k] = miss*p.worth[k], -miss*p.worth[k]
		difference[k] = impressions[0][k] - impressions[1][k]
	}
	p.step(&p.worth, &difference, miss, difference.dot(&difference)/width, &p.worthSeen)

	var room [mostFeatures]feature
	for i := range 2 {
		gradient := &gradients[i]
		p.studyMoves(l, i, &impressions[i], gradient)
		for k, h := range impressions[i] {
			if h == 0 || k == 0 {
				gradient[k] = 0
			}
		}
		size := gradient.dot(gradient) / width
		p.step(&p.base, gradient, 1, size, &p.baseSeen)
		for _, f := range l.stances[i].features(room[:0]) {
			p.step(&p.own[f], gradient, 1, size, &p.ownSeen[f])
		}
		for _, f := range l.stances[1-i].features(room[:0]) {
			p.step(&p.foe[f], gradient, 1, size, &p.foeSeen[f])
		}
	}
}

// studyMoves brings one wizard's prior nearer to the search's shares, and adds to the gradient of his impression.
func (p *pupil) studyMoves(l *lesson, i int, impression, gradient *row) {
	candidates := p.lister.list(&l.stances[i])
	p.rateWith(impression, candidates)
	var misses [traitCount]float32
	var room [8]trait
	var more [256]float32
	for c, miss := range chances(more[:0], candidates) {
		for m := range l.moves[i] {
			if l.moves[i][m] == candidates[c].move {
				p.moveError -= float64(l.shares[i][m]) * math.Log(float64(miss)+1e-9) / 2
				miss -= l.shares[i][m]
			}
		}
		*p.pair(candidates[c].stages) -= p.pace * 0.3 * miss
		for _, t := range candidates[c].traits(room[:0]) {
			misses[t] += miss
		}
	}
	size := impression.dot(impression) / width
	for t, miss := range misses {
		if miss < -0.001 || miss > 0.001 {
			for k := range gradient {
				gradient[k] += moveWeight * miss * p.traits[t][k]
			}
			p.step(&p.traits[t], impression, miss, size, &p.traitSeen[t])
		}
	}
}

// file is the reverse of readJudge.
func (j *judge) file() []byte {
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	for _, weights := range j.weights() {
		steps := make([]int16, len(weights))
		for i, weight := range weights {
			steps[i] = int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(weight)*weightScale))))
		}
		_ = binary.Write(w, binary.LittleEndian, steps) // to memory
	}
	_ = w.Close()
	return file.Bytes()
}
