package main

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

// repeated returns ten predictions of one chance, of which that many were wins.
func repeated(chance float64, wins int) []prediction {
	predictions := slices.Repeat([]prediction{{chance: chance}}, 10)
	for i := range wins {
		predictions[i].outcome = 1
	}
	return predictions
}

func TestPredictionsAreSortedIntoTenths(t *testing.T) {
	tenths := tenthsOf(slices.Concat(repeated(0.72, 9), repeated(0.78, 7), repeated(1, 10)))
	seventies := tenths[7]
	if seventies.count != 20 || math.Abs(seventies.chance-0.75) > 1e-9 || math.Abs(seventies.outcome-0.8) > 1e-9 {
		t.Errorf("the eighth tenth is %+v", seventies)
	}
	if tenths[9].count != 10 || tenths[0].count != 0 {
		t.Errorf("the tenths are %+v", tenths)
	}
}

func TestTheBestFactorMendsTimidChances(t *testing.T) {
	if got := bestSharpening(repeated(0.8, 8)); got != 1 {
		t.Errorf("true chances need a factor of %v", got)
	}
	// The odds of 3 to 1 turn out to be 9 to 1, which is their square.
	if got := bestSharpening(repeated(0.75, 9)); got != 2 {
		t.Errorf("timid chances need a factor of %v", got)
	}
}

func TestLikelyWinnersMostlyWin(t *testing.T) {
	tenths := tenthsOf(playDuels(config{duels: 20, every: 1, playPositions: 30, reviewPositions: 30, seed: 1}))
	if lowest, highest := tenths[0], tenths[9]; lowest.count == 0 || lowest.outcome > 0.25 || highest.outcome < 0.75 {
		t.Errorf("the lowest tenth is %+v, and the highest %+v", lowest, highest)
	}
}

func TestTheTableIsPrinted(t *testing.T) {
	var out strings.Builder
	if err := run(strings.Fields("--duels 2 --every 1 --play-positions 20 --review-positions 20"), &out); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(out.String(), "tenth") || !strings.Contains(out.String(), "%") {
		t.Errorf("the output is:\n%s", &out)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{"--every 0": "at least 1", "1000": "is not a flag"} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", args, err, want)
		}
	}
}
