package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/rulesets"
)

// mustPlay returns the score of a bot against an opponent.
func mustPlay(t *testing.T, player, opponent bot.Spec, games int) tournament.Score {
	t.Helper()
	score, err := tournament.Match(t.Context(), "", player, opponent, games, 1)
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func TestASmallSearchBeatsEveryScriptedBot(t *testing.T) {
	for _, scripted := range scriptedBots {
		if score := mustPlay(t, scripted, bot.Random, 10); score.Share < 0.8 {
			t.Errorf("%s scores only %s against random play, so it is no test", scripted.Level, score.Percent())
		}
		if score := mustPlay(t, bot.FixedArchmage(300), scripted, 10); score.Share < 0.8 {
			t.Errorf("the archmage scores %s against %s", score.Percent(), scripted.Level)
		}
	}
}

func TestMoreSearchIsStronger(t *testing.T) {
	if score := mustPlay(t, bot.FixedArchmage(400), bot.FixedArchmage(40), 24); score.Share < 0.65 {
		t.Errorf("ten times the search scores %s", score.Percent())
	}
}

func TestEveryPairIsPlayedAndPrinted(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"--games", "2", "--positions", "40"}, &out); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(lines) != len(allPairs(40)) {
		t.Fatalf("the output is:\n%s", &out)
	}
	const want = "archmage:40 against random 100.0% 34.2–100.0%"
	if got := strings.Join(strings.Fields(lines[1]), " "); got != want {
		t.Errorf("the second line is %q, not %q", got, want)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"--only nobody": "no pair has",
		"--positions 5": "at least 10",
		"--games 0":     "1 to 100000 games",
		"greedy":        "is not a flag",
	} {
		err := run(t.Context(), strings.Fields(args), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", args, err, want)
		}
	}
}

func TestEachOpponentCastsItsFavouriteSpellsFarMoreThanTheOthersDo(t *testing.T) {
	c := config{games: 10, positions: 100, seed: 1, ruleset: rulesets.Classic}
	temperaments := c.measureTemperaments(t.Context())
	if len(temperaments) != 10 {
		t.Errorf("%d opponents have favourite spells", len(temperaments))
	}
	for _, m := range temperaments {
		if m.own < 0.5 || m.own < 1.5*m.others {
			t.Errorf("%s casts %.1f favourites in a duel, and the others %.1f", m.opponent.Level, m.own, m.others)
		}
	}
}

func TestAStepOfTheLadderRatesAnOpponentByItsScore(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"--ladder", "--games", "40", "--only", "druid against"}, &out); err != nil {
		t.Fatal(err)
	}
	druid, err := bot.ParseLevel("druid")
	if err != nil {
		t.Fatal(err)
	}
	score := mustPlay(t, druid, bot.Apprentice, 40)
	rating := fmt.Sprintf("rating %4.0f", 800+ratingDifference(score))
	if !strings.Contains(out.String(), score.Percent()) || !strings.Contains(out.String(), rating) {
		t.Errorf("for %s and the %s, the output is %q", score.Percent(), rating, &out)
	}
	if lead := ratingDifference(tournament.Score{Games: 1000, Points: 760}); math.Round(lead) != 200 {
		t.Errorf("a score of 76%% is a lead of %.0f", lead)
	}
}
