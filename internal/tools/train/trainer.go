package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"spellcast/internal/bot/nnet"
)

// An example is a position from self-play, with the targets that the network is to learn for it.
// Each array is indexed by the wizard's seat, from 0.
type example struct {
	features [2]nnet.Features
	// value is the target value of the position to the first wizard, from -1 to 1.
	value float32
	// moves holds the moves that were searched. The target probability of every other move is 0.
	moves [2][]nnet.Move
	// probabilities holds the target probability of each of the moves.
	probabilities [2][]float32
}

// A loss says how far the network's outputs are from their targets.
type loss struct {
	// value is the squared error of the value.
	value float64
	// moves is the cross-entropy of the move probabilities, averaged over the two wizards.
	moves float64
}

const (
	// moveLossWeight is how much the move head counts in the gradient of the hidden layer, beside the value head.
	moveLossWeight = 0.12
	// pairBiasRate scales the learning rate for the pair biases, which learn by plain gradient descent.
	pairBiasRate = 0.3
	// minMoveGradient is the gradient at or below which a move feature is not worth the time of an update.
	minMoveGradient = 0.001
	// adagradEpsilon keeps the first steps of a row from being huge.
	adagradEpsilon = 0.02
)

// A trainer trains a network by backpropagation, one example at a time.
// It uses Adagrad, with one step size for each row of weights.
type trainer struct {
	network      *nnet.Network
	learningRate float32
	generator    nnet.MoveGenerator
	// squares holds Adagrad's sum of the mean squared gradients for each row of the network.
	squares struct {
		own, foe    [nnet.FeatureCount]float32
		move        [nnet.MoveFeatureCount]float32
		bias, value float32
	}
}

// A gradient is the gradient of the loss with respect to one row of weights: scale times direction.
type gradient struct {
	direction *nnet.Vector
	// meanSquare is the mean of the squares of direction. Many rows share a direction, so it is computed once.
	meanSquare float32
	scale      float32
}

func newGradient(direction *nnet.Vector) gradient {
	return gradient{direction: direction, meanSquare: direction.Dot(direction) / nnet.HiddenSize, scale: 1}
}

func (g gradient) times(factor float32) gradient {
	g.scale *= factor
	return g
}

// descend takes one Adagrad step for a row of weights, whose sum of squared gradients is *squares.
func (t *trainer) descend(weights *nnet.Vector, squares *float32, g gradient) {
	*squares += g.scale * g.scale * g.meanSquare
	step := t.learningRate * g.scale / float32(math.Sqrt(float64(*squares)+adagradEpsilon))
	for i := range weights {
		weights[i] -= step * g.direction[i]
	}
}

// trainEpoch trains on each example once, in random order.
// It returns the root-mean-square error of the values, and the mean cross-entropy of the moves.
func (t *trainer) trainEpoch(examples []example, rng *rand.Rand) (valueError, moveError float64) {
	var total loss
	for _, i := range rng.Perm(len(examples)) {
		l := t.trainOn(&examples[i])
		total.value += l.value
		total.moves += l.moves
	}
	n := float64(len(examples))
	return math.Sqrt(total.value / n), total.moves / n
}

// trainOn takes one gradient step on an example, and returns the loss that it measured on the way.
func (t *trainer) trainOn(e *example) loss {
	// The network is run once from each wizard's point of view, so there are two hidden layers.
	var hidden, hiddenGradients [2]nnet.Vector
	for seat := range 2 {
		t.network.Forward(&hidden[seat], &e.features[seat], &e.features[1-seat])
	}
	l := loss{value: t.trainValueHead(e.value, &hidden, &hiddenGradients)}
	for seat := range 2 {
		l.moves += t.trainMoveHead(e, seat, &hidden[seat], &hiddenGradients[seat]) / 2
		t.trainHiddenLayer(&e.features[seat], &e.features[1-seat], &hidden[seat], &hiddenGradients[seat])
	}
	return l
}

// trainValueHead moves the value towards a target, sets the gradients of both hidden layers, and returns the squared
// error. The gradient is that of the cross-entropy of the chance of winning, in which the derivative of tanh cancels.
func (t *trainer) trainValueHead(target float32, hidden, hiddenGradients *[2]nnet.Vector) float64 {
	weights := &t.network.ValueWeights
	advantage := weights.Dot(&hidden[0]) - weights.Dot(&hidden[1])
	residual := float32(math.Tanh(float64(advantage))) - target
	var difference nnet.Vector
	for unit := range nnet.HiddenSize {
		hiddenGradients[0][unit] = residual * weights[unit]
		hiddenGradients[1][unit] = -residual * weights[unit]
		difference[unit] = hidden[0][unit] - hidden[1][unit]
	}
	t.descend(weights, &t.squares.value, newGradient(&difference).times(residual))
	return float64(residual * residual)
}

// trainMoveHead moves one wizard's move probabilities towards their targets, adds to the gradient of his hidden layer,
// and returns the cross-entropy.
func (t *trainer) trainMoveHead(e *example, seat int, hidden, hiddenGradient *nnet.Vector) (crossEntropy float64) {
	candidates := t.generator.Moves(&e.features[seat])
	t.network.SetLogitsFrom(hidden, candidates)

	// The gradient of a logit is its probability less its target. A feature gets that of every move that has it.
	var featureGradients [nnet.MoveFeatureCount]float32
	var featureBuf [nnet.MaxMoveFeatures]nnet.MoveFeature
	var probabilityBuf [256]float32
	for i, probability := range nnet.Softmax(probabilityBuf[:], candidates) {
		candidate := &candidates[i]
		residual := probability
		if searched := slices.Index(e.moves[seat], candidate.Move); searched >= 0 {
			target := e.probabilities[seat][searched]
			crossEntropy -= float64(target) * math.Log(float64(probability)+1e-9)
			residual -= target
		}
		*t.network.PairBias(candidate.Prefixes) -= t.learningRate * pairBiasRate * residual
		for _, feature := range candidate.AppendFeatures(featureBuf[:0]) {
			featureGradients[feature] += residual
		}
	}

	rowGradient := newGradient(hidden)
	for feature, g := range featureGradients {
		if -minMoveGradient <= g && g <= minMoveGradient {
			continue
		}
		weights := &t.network.MoveWeights[feature]
		for unit := range hiddenGradient {
			hiddenGradient[unit] += moveLossWeight * g * weights[unit]
		}
		t.descend(weights, &t.squares.move[feature], rowGradient.times(g))
	}
	return crossEntropy
}

// trainHiddenLayer updates the weights that led from two wizards' features to a hidden layer with that gradient.
func (t *trainer) trainHiddenLayer(own, foe *nnet.Features, hidden, hiddenGradient *nnet.Vector) {
	// No gradient passes through a unit that ReLU has cut off, or through unit 0, which is constant.
	for unit, activation := range hidden {
		if activation == 0 || unit == 0 {
			hiddenGradient[unit] = 0
		}
	}
	g := newGradient(hiddenGradient)
	t.descend(&t.network.HiddenBias, &t.squares.bias, g)
	var buf [nnet.MaxActiveFeatures]nnet.Feature
	for _, feature := range own.AppendActive(buf[:0]) {
		t.descend(&t.network.OwnWeights[feature], &t.squares.own[feature], g)
	}
	for _, feature := range foe.AppendActive(buf[:0]) {
		t.descend(&t.network.FoeWeights[feature], &t.squares.foe[feature], g)
	}
}
