package tournament

import "math"

const (
	// z95 is how many standard errors on either side of the mean hold 95% of a normal distribution.
	z95 = 1.959964
	// meanRating is the mean of the ratings in a tournament.
	meanRating = 1500
	// eloScale converts a natural logarithm of odds to Elo points.
	eloScale = 400 / math.Ln10
	// newtonIterations is how many steps fitRatings takes.
	newtonIterations = 50
)

// wilsonInterval returns the 95% Wilson score interval of a share of the points in that many games.
// It assumes that each game is won or lost, so draws make it wider than it need be.
func wilsonInterval(share float64, games int) (low, high float64) {
	n := float64(games)
	centre := share + z95*z95/(2*n)
	halfWidth := z95 * math.Sqrt(share*(1-share)/n+z95*z95/(4*n*n))
	scale := 1 + z95*z95/n
	return max(0, (centre-halfWidth)/scale), min(1, (centre+halfWidth)/scale)
}

// fitRatings sets the Rating and Margin of each standing, by fitting a Bradley-Terry model with Newton's method.
// The scores in each Against must be in the same order as the standings.
func fitRatings(standings []Standing) {
	n := len(standings)
	strengths := make([]float64, n)
	var covariance [][]float64
	for range newtonIterations {
		gradient, information := likelihoodDerivatives(standings, strengths)
		covariance = invert(information)
		for i, row := range covariance {
			for j, c := range row {
				strengths[i] += c * gradient[j] / 2 // A whole step can overshoot.
			}
		}
	}
	for i := range standings {
		variance := covariance[i][i] - 1/float64(n) // This takes out what likelihoodDerivatives has added.
		standings[i].Rating = math.Round(meanRating + eloScale*strengths[i])
		standings[i].Margin = math.Round(eloScale * z95 * math.Sqrt(variance))
	}
}

// likelihoodDerivatives returns the gradient of the log-likelihood of the scores at those strengths, and its Fisher
// information matrix. It gives each pair one more drawn game, so that a bot which never lost has a finite strength.
func likelihoodDerivatives(standings []Standing, strengths []float64) (gradient []float64, information [][]float64) {
	n := len(standings)
	gradient = make([]float64, n)
	information = make([][]float64, n)
	for i, standing := range standings {
		information[i] = make([]float64, n)
		for j, score := range standing.Against {
			// The scores fix only the differences between strengths. Adding 1/n everywhere holds their mean at 0.
			information[i][j] += 1 / float64(n)
			if j == i {
				continue
			}
			games := float64(score.Games + 1)
			winChance := 1 / (1 + math.Exp(strengths[j]-strengths[i]))
			gradient[i] += score.Points + 0.5 - games*winChance
			information[i][i] += games * winChance * (1 - winChance)
			information[i][j] -= games * winChance * (1 - winChance)
		}
	}
	return gradient, information
}

// invert inverts a positive definite matrix in place by Gauss-Jordan elimination, and returns it.
func invert(matrix [][]float64) [][]float64 {
	for k, pivotRow := range matrix {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range matrix {
			if i == k {
				continue
			}
			factor := row[k]
			row[k] = 0
			for j := range row {
				row[j] -= factor * pivotRow[j]
			}
		}
	}
	return matrix
}
