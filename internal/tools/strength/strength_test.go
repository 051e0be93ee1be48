package main

import (
	"io"
	"strings"
	"testing"

	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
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
