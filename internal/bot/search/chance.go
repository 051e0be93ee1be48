package search

import "math"

// chanceSharpness corrects the chances of a duel of two, which the search would otherwise put too near to even, since
// it discounts a result that lies far ahead. The program internal/tools/calibrate fits it to the outcomes of duels.
const chanceSharpness = 1.25

// winChance converts a value, from -1 to 1, to a probability of winning.
func (t *tree) winChance(value float32) float64 {
	chance := max(0, min(1, float64(value+1)/2))
	if t.crowded {
		return chance
	}
	return Sharpen(chance, chanceSharpness)
}

// Sharpen multiplies the logarithm of a probability's odds by a factor. A factor over 1 moves it away from even.
func Sharpen(probability, factor float64) float64 {
	win, loss := math.Pow(probability, factor), math.Pow(1-probability, factor)
	return win / (win + loss)
}
