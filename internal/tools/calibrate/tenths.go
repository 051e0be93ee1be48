package main

import (
	"math"

	"spellcast/internal/bot/search"
)

// A prediction is a wizard's chance of winning, and the outcome: 1 for a win, 0.5 for a draw, and 0 for a loss.
type prediction struct{ chance, outcome float64 }

// A tenth holds the means of the predictions whose chances lie in one tenth of the range.
type tenth struct {
	prediction
	count int
}

func tenthsOf(predictions []prediction) [10]tenth {
	var tenths [10]tenth
	for _, p := range predictions {
		t := &tenths[min(9, int(10*p.chance))]
		t.count++
		t.chance += (p.chance - t.chance) / float64(t.count)
		t.outcome += (p.outcome - t.outcome) / float64(t.count)
	}
	return tenths
}

// bestSharpening returns the factor for [search.Sharpen], from 0.5 to 2, that gives the least squared error.
func bestSharpening(predictions []prediction) float64 {
	best, leastError := 1.0, math.Inf(1)
	for hundredths := 50; hundredths <= 200; hundredths++ {
		factor := float64(hundredths) / 100
		var squaredError float64
		for _, p := range predictions {
			miss := search.Sharpen(p.chance, factor) - p.outcome
			squaredError += miss * miss
		}
		if squaredError < leastError {
			best, leastError = factor, squaredError
		}
	}
	return best
}
