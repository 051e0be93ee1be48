package main

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/search"
	"spellcast/internal/bot/simd"
)

// A valueExample is a position from self-play, with the value that the network is to learn for it.
type valueExample struct {
	// wizards holds the features of the living wizards. The value is that of the first.
	wizards []nnet.Features
	// teamSize is how many of the first wizards are on his team, himself included.
	teamSize int
	// value is from -1 for a sure loss to 1 for a sure win.
	value float32
}

// A moveExample is a wizard's position from self-play, with the probabilities that the network is to give his moves.
type moveExample struct {
	own nnet.Features
	// foe is as the wizard has seen him.
	foe nnet.Features
	// targets lists the moves whose probability is over 0.
	targets []moveTarget
}

// A moveTarget is the probability of the candidate at an index of the wizard's [nnet.MoveList].
type moveTarget struct {
	index       int32
	probability float32
}

const (
	// moveLossWeight is how much the move head counts in the gradient of the first layer, beside the value head.
	moveLossWeight = 0.12
	// valueHeadRate, moveHeadRate and pairBiasRate scale the learning rate for those weights.
	valueHeadRate, moveHeadRate, pairBiasRate = 0.3, 1, 0.1
	// adagradEpsilon keeps the first steps of a row from being huge.
	adagradEpsilon = 0.05
	// adagradMemory is about how many of a row's latest gradients count towards its step size.
	adagradMemory = 100_000
)

// A trainer trains a model by backpropagation, one example at a time. It uses Adagrad, with one step size for each row
// of weights, and forgets old gradients so that the steps never shrink to nothing.
type trainer struct {
	model        *model
	learningRate float32
	generator    nnet.MoveGenerator
	// squares holds Adagrad's sum of the mean squared gradients for each row of the model.
	squares struct {
		input         [nnet.InputCount]float32
		value, output [nnet.ValueSize]float32
		move          [nnet.MoveFeatureCount]float32
	}
	// passes is scratch space.
	passes [2 * duel.MaxWizards]pass
}

// stepSize adds a mean squared gradient to a row's sum, and returns the factor from its gradient to its step.
func (t *trainer) stepSize(squares *float32, meanSquare float32) float32 {
	*squares += meanSquare - *squares/adagradMemory
	return t.learningRate / float32(math.Sqrt(float64(*squares)+adagradEpsilon))
}

func meanSquare(v *simd.FloatVector) float32 { return v.Dot(v) / nnet.HiddenSize }

// trainValue takes one gradient step on an example, and returns the squared error that it measured on the way.
// The value is computed as in a search: it is the team's share of the total power. The loss is the cross-entropy of
// that chance of winning.
func (t *trainer) trainValue(e *valueExample) (squaredError float64) {
	steepness := search.Steepness(len(e.wizards) > 2)
	powers := [duel.MaxWizards]float64{1}
	teamPower, enemyPower := 1.0, 0.0
	for i := 1; i < len(e.wizards); i++ {
		own := t.model.strength(&t.passes[2*i], &e.wizards[0], &e.wizards[i])
		other := t.model.strength(&t.passes[2*i+1], &e.wizards[i], &e.wizards[0])
		powers[i] = math.Exp(steepness * float64(other-own))
		if i < e.teamSize {
			teamPower += powers[i]
		} else {
			enemyPower += powers[i]
		}
	}

	totalPower := teamPower + enemyPower
	targetChance := float64(e.value+1) / 2
	for i := 1; i < len(e.wizards); i++ {
		targetShare := (1 - targetChance) * powers[i] / enemyPower
		if i < e.teamSize {
			targetShare = targetChance * powers[i] / teamPower
		}
		gradient := float32(steepness * (powers[i]/totalPower - targetShare))
		t.trainValueHead(&t.passes[2*i], -gradient)
		t.trainValueHead(&t.passes[2*i+1], gradient)
	}
	residual := 2*teamPower/totalPower - 1 - float64(e.value)
	return residual * residual
}

// trainValueHead propagates the gradient of the strength that a pass computed.
func (t *trainer) trainValueHead(p *pass, gradient float32) {
	m := t.model
	hiddenSquare := meanSquare(&p.hidden)
	var hiddenGradient simd.FloatVector
	for unit, activation := range p.valueUnits {
		if activation == 0 {
			continue
		}
		unitGradient := gradient * m.output[unit]
		hiddenGradient.AddScaled(unitGradient, &m.value[unit])
		step := valueHeadRate * t.stepSize(&t.squares.value[unit], unitGradient*unitGradient*hiddenSquare)
		m.value[unit].AddScaled(-step*unitGradient, &p.hidden)

		outputGradient := gradient * activation
		step = valueHeadRate * t.stepSize(&t.squares.output[unit], outputGradient*outputGradient)
		m.output[unit] -= step * outputGradient
	}
	t.trainFirstLayer(p, &hiddenGradient)
}

// trainMoves takes one gradient step on an example, and returns the cross-entropy that it measured on the way.
func (t *trainer) trainMoves(e *moveExample) (crossEntropy float64) {
	m, p := t.model, &t.passes[0]
	m.forward(p, &e.own, &e.foe)
	list := t.generator.Moves(&e.own)

	// The gradient of a logit is its probability less its target.
	var buf [128]float32
	residuals := nnet.Softmax(buf[:], t.score(p, list))
	for _, target := range e.targets {
		crossEntropy -= float64(target.probability) * math.Log(float64(residuals[target.index])+1e-9)
		residuals[target.index] -= target.probability
	}
	// A feature gets the gradient of every move that has it.
	var featureGradients [nnet.MoveFeatureCount]float32
	for i, residual := range residuals {
		candidate := &list.Candidates[i]
		m.pairBias[candidate.Pair] -= t.learningRate * pairBiasRate * residual
		for slot := range candidate.Slots {
			featureGradients[slot] += residual
		}
	}

	hiddenSquare := meanSquare(&p.hidden)
	var hiddenGradient simd.FloatVector
	// Even the smallest gradients must be applied. They are nearly all positive, so to skip them would push every logit
	// up without end.
	for slot, feature := range list.Features {
		gradient := featureGradients[slot]
		hiddenGradient.AddScaled(moveLossWeight*gradient, &m.move[feature])
		step := moveHeadRate * t.stepSize(&t.squares.move[feature], gradient*gradient*hiddenSquare)
		m.move[feature].AddScaled(-step*gradient, &p.hidden)
	}
	t.trainFirstLayer(p, &hiddenGradient)
	return crossEntropy
}

// score runs the move head as [nnet.Network.Score] does, and returns the list's candidates.
func (t *trainer) score(p *pass, list *nnet.MoveList) []nnet.Candidate {
	var terms [nnet.MoveFeatureCount]float32
	for slot, feature := range list.Features {
		terms[slot] = p.hidden.Dot(&t.model.move[feature])
	}
	for i := range list.Candidates {
		c := &list.Candidates[i]
		c.Logit = t.model.pairBias[c.Pair]
		for slot := range c.Slots {
			c.Logit += terms[slot]
		}
	}
	return list.Candidates
}

// trainFirstLayer updates the weights that led from the inputs of a pass to a hidden layer with that gradient.
func (t *trainer) trainFirstLayer(p *pass, gradient *simd.FloatVector) {
	// No gradient passes through a unit that ReLU has cut off, or through unit 0, which is constant.
	for unit, activation := range p.hidden {
		isActive := min(1, math.Float32bits(activation)) // This has no branch to mispredict.
		gradient[unit] = math.Float32frombits(math.Float32bits(gradient[unit]) * isActive)
	}
	gradient[0] = 0
	square := meanSquare(gradient)
	for _, input := range p.inputs {
		t.model.input[input].AddScaled(-t.stepSize(&t.squares.input[input], square), gradient)
	}
}
