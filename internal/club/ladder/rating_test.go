package ladder

import (
	"math"
	"math/rand/v2"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
)

// The bots here win by chance, as often as the Elo scale says that their strengths should.
func TestAnIntervalHoldsTheTrueStrengthAsOftenAsItClaims(t *testing.T) {
	const versions = 1000
	dice := rand.New(rand.NewPCG(1, 2))
	covered, margins := 0, 0.0
	for range versions {
		bots := []store.Bot{{Rating: newRating}}
		strengths := []float64{400 + 1700*dice.Float64()}
		for _, spec := range bot.All() {
			published := glicko.Rating{Value: float64(spec.Rating), Deviation: builtInDeviation}
			bots = append(bots, store.Bot{ID: store.BotID(len(bots)), Rating: published})
			strengths = append(strengths, published.Value+builtInDeviation*dice.NormFloat64())
		}
		for range RatedFights {
			opponent := nearestTo(bots[0], bots)[dice.IntN(nearestOpponents)]
			winner := duel.ID(2)
			if dice.Float64() < 1/(1+math.Pow(10, (strengths[opponent.ID]-strengths[0])/400)) {
				winner = 1
			}
			rated := afterFight([2]store.Bot{bots[0], opponent}, winner)
			bots[0], bots[opponent.ID] = rated[0], rated[1]
		}
		margins += Margin(bots[0].Rating)
		if math.Abs(bots[0].Rating.Value-strengths[0]) <= Margin(bots[0].Rating) {
			covered++
		}
	}
	t.Logf("%d of %d intervals hold the strength, with a mean margin of %.0f", covered, versions, margins/versions)
	if covered < versions*92/100 || covered > versions*98/100 {
		t.Error("that is not about 95%")
	}
}
