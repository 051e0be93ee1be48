package progress_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
	"spellcast/internal/settings"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/progress"
)

// These are duels for the first wizard. In each he first lands Cause Light Wounds.
const (
	opening = "W-|--; F-|--; P-|--;"
	win     = opening + "--|PP"
	loss    = opening + "PP|--"
	draw    = opening + "PP|PP"
)

var inCampaign = profile.Attempt{Stop: "apprentice"}

// recordOf plays a script, whose lines are separated by semicolons, and seats a bot opposite the first wizard.
func recordOf(t *testing.T, botID, lines string) *record.Record {
	t.Helper()
	if !strings.HasPrefix(lines, "wizards") {
		lines = "wizards Ann Bob;" + lines
	}
	script, err := duelscript.Read("test.duel", strings.NewReader(strings.ReplaceAll(lines, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	r, err := script.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	r.Header.Seats[1].Bot = botID
	return r
}

func apply(p *profile.Profile, r *record.Record, attempt profile.Attempt) *progress.Report {
	return progress.NewResult(r, 1, attempt, "2026-12-31", settings.Defaults()).Apply(p)
}

func TestWhichDuelsAreRatedAndRecorded(t *testing.T) {
	hinted := profile.Attempt{UsedHints: true}
	challenge := profile.Attempt{Stop: "apprentice", IsChallenge: true}
	const unrated = profile.InitialRating
	tests := []struct {
		name, botID, lines string
		attempt            profile.Attempt
		rating             int
		record             profile.Record
	}{
		{"a win", "apprentice", win, profile.Attempt{}, 860, profile.Record{Wins: 1}},
		{"a loss", "apprentice", loss, profile.Attempt{}, 740, profile.Record{Losses: 1}},
		{"a win with hints", "apprentice", win, hinted, unrated, profile.Record{Wins: 1, HintedWins: 1}},
		{"a draw with hints", "archmage", draw, hinted, unrated, profile.Record{Draws: 1}},
		{"a loss with hints", "apprentice", loss, hinted, 740, profile.Record{Losses: 1}},
		{"the Warlocks rules", "apprentice", "rules warlocks;" + win, profile.Attempt{}, 860, profile.Record{Wins: 1}},
		{"house rules", "apprentice", "rules ban=haste;" + win, profile.Attempt{}, unrated, profile.Record{Wins: 1}},
		{"the campaign's spells", "apprentice", "rules ban=haste;" + win, inCampaign, 860, profile.Record{Wins: 1}},
		{"a challenge", "apprentice", win, challenge, unrated, profile.Record{}},
		{"a person", "", win, profile.Attempt{}, unrated, profile.Record{}},
		{"a program", "program", win, profile.Attempt{}, unrated, profile.Record{}},
		{"three wizards", "apprentice", "wizards A B C; --|PP|PP", profile.Attempt{}, unrated, profile.Record{}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var p profile.Profile
			r := recordOf(t, test.botID, test.lines)
			apply(&p, r, test.attempt)
			if got := p.Opponents[test.botID]; p.Rating.Value() != test.rating || got != test.record {
				t.Errorf("the rating is %d and the record %+v, want %d and %+v",
					p.Rating.Value(), got, test.rating, test.record)
			}
			if want := test.record.HintedWins > 0; p.WonWithHints(r.Header) != want {
				t.Errorf("the mark for hints is %v, want %v", !want, want)
			}
		})
	}
}

func TestADuelIsCountedOnce(t *testing.T) {
	var p profile.Profile
	r := recordOf(t, "apprentice", win)
	apply(&p, r, inCampaign)
	if report := apply(&p, r, inCampaign); report != nil || p.Rating.Duels != 1 || p.Casts(duel.CauseLightWounds) != 1 {
		t.Errorf("the second report is %+v, and the profile %+v", report, p)
	}
}

func TestADuelThatWasTakenUpCountsForNothing(t *testing.T) {
	var p profile.Profile
	r := recordOf(t, "apprentice", win)
	r.Header.Inherited = 3
	apply(&p, r, profile.Attempt{})
	if p.Rating.Duels+len(p.Opponents)+len(p.Spells)+len(p.Achievements) > 0 {
		t.Errorf("the profile is %+v", p)
	}
}

func TestStarsNeedAWinAndBuildUp(t *testing.T) {
	var p profile.Profile
	seed := uint64(0)
	play := func(lines string, usedHints bool, wantWin profile.Win, wantStars ...string) *progress.Report {
		t.Helper()
		r := recordOf(t, "apprentice", lines)
		seed++
		r.Header.Seed = seed
		report := apply(&p, r, profile.Attempt{Stop: "apprentice", UsedHints: usedHints})
		if got := p.Campaign.Stops["apprentice"]; got.Duel != wantWin || !slices.Equal(got.Goals, wantStars) {
			t.Fatalf("the stop has %+v, want %q and %v", got, wantWin, wantStars)
		}
		return report
	}
	play(loss, false, profile.NotWon)
	if report := play(win, true, profile.WonWithHints, "win"); !report.IsFirstWin || !report.HasOpenedNextStop {
		t.Errorf("the first win is reported as %+v", report)
	}
	if report := play("--|PP", false, profile.Won, "win", "hp"); report.IsFirstWin || report.HasOpenedNextStop {
		t.Errorf("the second win is reported as %+v", report)
	}
	play(win, true, profile.Won, "win", "hp")
	play(win, false, profile.Won, "win", "hp", "land")
}

// TestEachAchievementOfADuelCanBeEarned also checks that no duel earns one that it should not.
func TestEachAchievementOfADuelCanBeEarned(t *testing.T) {
	const end = ";PP|--" // The player gives up, so that winning earns nothing.
	duels := map[string]string{
		"first-win":             "--|K-; --|PP",
		"first-win untouched":   "--|PP",
		"first-win by-a-thread": strings.Repeat("--|K-;", 14) + "--|PP",
		"first-win outnumbered": "wizards A B C; --|K- L@A|--; --|PP|PP",
		"first-win hands-up":    "P-|--; S-|K-; D-|--; F- Bob.hand=L|--; -- Bob.gesture=P|-P",
		"first-win last-word":   "P-|--; W-|K-; P-|--; F-|--; S-|--; S-|--; S-|--; D-|--",
		"first-win clean-bill":  "--|DK; --|S-; --|F- L@nobody; D-|F-; F-|F- L@nobody; P-|CC; W-|PP",
		"menagerie":             "SS|--; FF|--; WW|--; S-|--; F-|--; W-|--" + end,
		"open-book":             strings.Repeat("W-|W-; P-|F-; P-|P-;", 3) + end,
		"both-hands-full":       "DD|--; FF|--; FF|--; DD|--; DD|--" + end,
		"return-to-sender":      "--|D-; --|F-; --|F-; CC|D-; WW|D-" + end,
		"turncoat":              "P-|S-; S-|F-; D- L@nobody|W-; D-|--" + end,
		"eye-of-the-storm":      "-W|--; SW|--; WF|--; WP R=resist-heat|--; CC|--" + end,
		"rainy-day":             "D-|--; W-|--; S-|--; S-|--; S-|--; P-|--; S-|--; D-|--; -- release|--" + end,
		"ever-after":            "S-|--; P-|--; F-|--; P-|--; S-|--; D-|--; W-|--; W-|--; P-|--" + end,
		"":                      "rules hp=1; --|PP",
	}
	earnedByAny := map[string]bool{}
	for want, lines := range duels {
		r := recordOf(t, "apprentice", lines)
		var got []string
		for _, earned := range apply(&profile.Profile{}, r, profile.Attempt{}).NewAchievements {
			got = append(got, earned.ID)
			earnedByAny[earned.ID] = true
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("the duel for %q earns %v", want, got)
		}
		if hinted := apply(&profile.Profile{}, r, profile.Attempt{UsedHints: true}); len(hinted.NewAchievements) > 0 {
			t.Errorf("the duel for %q earns an achievement with hints", want)
		}
	}
	newcomer := achievement.Player{Profile: &profile.Profile{}, Settings: &settings.Settings{}}
	for _, a := range achievement.All {
		if _, needed := a.Progress(newcomer); needed == 0 && !earnedByAny[a.ID] {
			t.Errorf("no duel here earns %s", a.ID)
		}
	}
}
