package main

import (
	"math"
	"math/rand/v2"
)

const (
	// replayFactor is how many remembered examples are learnt from in a round, for each new example.
	replayFactor = 6
	// snapshotsPerRound is how many of the models that a round passes through are averaged to give its result.
	snapshotsPerRound = 20
)

// A batch is the examples from some duels.
type batch struct {
	values []valueExample
	moves  []moveExample
}

func (b *batch) add(other batch) {
	b.values = append(b.values, other.values...)
	b.moves = append(b.moves, other.moves...)
}

// A loss says how far the model's outputs are from their targets.
type loss struct {
	// value is the root-mean-square error of the values.
	value float64
	// moves is the mean cross-entropy of the move probabilities.
	moves float64
}

// trainOnce trains on each example of a batch once, in random order, and returns the loss that it measured on the way.
func (t *trainer) trainOnce(b batch, rng *rand.Rand) loss {
	var total loss
	for _, i := range rng.Perm(len(b.values) + len(b.moves)) {
		if i < len(b.values) {
			total.value += t.trainValue(&b.values[i])
		} else {
			total.moves += t.trainMoves(&b.moves[i-len(b.values)])
		}
	}
	return loss{value: math.Sqrt(total.value / float64(len(b.values))), moves: total.moves / float64(len(b.moves))}
}

// replay trains on that many random examples of each kind from the batches. It returns the average of the models that
// it passed through, in which most of the noise of single steps cancels.
func (t *trainer) replay(batches []batch, count int, rng *rand.Rand) *model {
	average := &model{}
	for snapshot := range snapshotsPerRound {
		for range count / snapshotsPerRound {
			b := &batches[rng.IntN(len(batches))]
			t.trainValue(&b.values[rng.IntN(len(b.values))])
			t.trainMoves(&b.moves[rng.IntN(len(b.moves))])
		}
		average.moveTowards(t.model, 1/float32(snapshot+1))
	}
	return average
}
