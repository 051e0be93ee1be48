package tournament

import "math"

// z95 is how many standard errors either side hold 95% of a normal distribution.
const z95 = 1.959964

// wilson returns the Wilson interval of a share. Draws only make it cautious.
func wilson(share float64, games int) (low, high float64) {
	n := float64(games)
	centre := share + z95*z95/(2*n)
	reach := z95 * math.Sqrt(share*(1-share)/n+z95*z95/(4*n*n))
	return max(0, (centre-reach)/(1+z95*z95/n)), min(1, (centre+reach)/(1+z95*z95/n))
}

// rate fits a Bradley-Terry model by Newton's method. Each pair is given one more
// drawn game, so that an entry which never lost still has a finite rating.
func rate(standings []Standing) {
	n := len(standings)
	strengths := make([]float64, n)
	var covariance [][]float64
	for range 50 {
		information, gradient := make([][]float64, n), make([]float64, n)
		for i, s := range standings {
			information[i] = make([]float64, n)
			for j, score := range s.Against {
				// Only differences are known, and adding 1/n everywhere holds the mean at 0.
				if information[i][j] += 1 / float64(n); j == i {
					continue
				}
				games, p := float64(score.Games+1), 1/(1+math.Exp(strengths[j]-strengths[i]))
				gradient[i] += score.Points + 0.5 - games*p
				information[i][i] += games * p * (1 - p)
				information[i][j] -= games * p * (1 - p)
			}
		}
		covariance = inverse(information)
		for i, row := range covariance {
			for j, c := range row {
				strengths[i] += c * gradient[j] / 2 // a whole step can overshoot
			}
		}
	}
	const elo = 400 / math.Ln10
	for i := range standings {
		standings[i].Rating = math.Round(1500 + elo*strengths[i])
		standings[i].Margin = math.Round(elo * z95 * math.Sqrt(covariance[i][i]-1/float64(n)))
	}
}

// inverse inverts a positive definite matrix in place, by Gauss-Jordan elimination.
func inverse(m [][]float64) [][]float64 {
	for k, pivotRow := range m {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range m {
			if factor := row[k]; i != k {
				row[k] = 0
				for j := range row {
					row[j] -= factor * pivotRow[j]
				}
			}
		}
	}
	return m
}
