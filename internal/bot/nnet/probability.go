package nnet

import "math"

// MaxLogit returns the highest logit among the candidates, of which there must be at least one.
func MaxLogit(candidates []Candidate) float32 {
	highest := candidates[0].Logit
	for i := range candidates {
		if candidates[i].Logit > highest { // This is quicker than max, which must handle NaN.
			highest = candidates[i].Logit
		}
	}
	return highest
}

// Softmax turns the candidates' logits into probabilities. The result reuses the memory of buf, which may be nil.
func Softmax(buf []float32, candidates []Candidate) []float32 {
	highest := MaxLogit(candidates)
	probabilities := buf[:0]
	for i := range candidates {
		probabilities = append(probabilities, float32(math.Exp(float64(candidates[i].Logit-highest))))
	}
	Normalise(probabilities)
	return probabilities
}

// Normalise scales weights in place so that they sum to 1. At least one must be over 0.
func Normalise(weights []float32) {
	var sum float32
	for _, weight := range weights {
		sum += weight
	}
	for i := range weights {
		weights[i] /= sum
	}
}

// Sample draws an index with the given probabilities, using a uniform random number from 0 to 1.
// If rounding has left their sum below that number, it returns the last index whose probability is over 0.
func Sample(probabilities []float32, uniform float32) int {
	last := 0
	for i, probability := range probabilities {
		if probability > 0 {
			last = i
		}
		uniform -= probability
		if uniform < 0 {
			break
		}
	}
	return last
}
