package glicko

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheWorkedExampleInGlickmansPaper(t *testing.T) {
	got := Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.AfterGames(
		Game{Opponent: Rating{Value: 1400, Deviation: 30}, Score: Win},
		Game{Opponent: Rating{Value: 1550, Deviation: 100}, Score: Loss},
		Game{Opponent: Rating{Value: 1700, Deviation: 300}, Score: Loss},
	)
	if math.Abs(got.Value-1464.06) > 0.02 || math.Abs(got.Deviation-151.52) > 0.01 ||
		math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

func TestIdlingWidensTheDeviationUpToThatOfANewPlayer(t *testing.T) {
	r := Rating{Value: 1700, Deviation: 200, Volatility: 0.06}
	if got := r.AfterIdling(1); got.Value != 1700 || math.Abs(got.Deviation-200.27) > 0.01 {
		t.Errorf("after one period: %+v", got)
	}
	if got := r.AfterIdling(1e6); got.Deviation != 350 {
		t.Errorf("after very long: %+v", got)
	}
}

func TestAWinNeverLowersARatingAndALossNeverRaisesIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() Rating {
		return Rating{Value: 3000 * rng.Float64(), Deviation: 30 + 320*rng.Float64(), Volatility: 0.06}
	}
	for range 2000 {
		r, opponent := random(), random()
		won, lost := r.AfterGames(Game{opponent, Win}), r.AfterGames(Game{opponent, Loss})
		isSound := won.Value >= r.Value && lost.Value <= r.Value && won.Volatility < 1 && lost.Volatility < 1
		if !isSound {
			t.Fatalf("%+v against %+v becomes %+v or %+v", r, opponent, won, lost)
		}
	}
}
