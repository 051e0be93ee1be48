package tournament

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestWilsonIntervals(t *testing.T) {
	for _, c := range []struct {
		wins, games int
		low, high   float64
	}{
		{wins: 81, games: 263, low: 0.2553, high: 0.3662},
		{wins: 0, games: 20, low: 0, high: 0.1611},
		{wins: 15, games: 148, low: 0.0624, high: 0.1605},
	} {
		low, high := wilsonInterval(float64(c.wins)/float64(c.games), c.games)
		if math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 {
			t.Errorf("%d of %d gives %.4f to %.4f", c.wins, c.games, low, high)
		}
	}
}

// simulateStandings returns the standings of bots with those true Elo ratings, after 100 games for each pair.
func simulateStandings(ratings []float64, rng *rand.Rand) []Standing {
	const games = 100
	standings := make([]Standing, len(ratings))
	for i := range standings {
		standings[i].Against = make([]Score, len(ratings))
		for j := range i {
			winChance := 1 / (1 + math.Pow(10, (ratings[j]-ratings[i])/400))
			var wins float64
			for range games {
				if rng.Float64() < winChance {
					wins++
				}
			}
			standings[i].Against[j] = Score{Games: games, Points: wins}
			standings[j].Against[i] = Score{Games: games, Points: games - wins}
		}
	}
	return standings
}

func TestRatingsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	const trials = 250
	trueRatings := []float64{1300, 1450, 1550, 1700}
	rng := rand.New(rand.NewPCG(1, 1))
	withinMargin := 0
	for range trials {
		standings := simulateStandings(trueRatings, rng)
		fitRatings(standings)
		for i, standing := range standings {
			if math.Abs(standing.Rating-trueRatings[i]) <= standing.Margin {
				withinMargin++
			}
		}
	}
	if share := float64(withinMargin) / float64(trials*len(trueRatings)); share < 0.93 || share > 0.975 {
		t.Errorf("the margins hold the true rating %.1f%% of the time", 100*share)
	}
}
