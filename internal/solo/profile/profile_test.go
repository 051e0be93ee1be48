package profile_test

import (
	"encoding/json"
	"testing"

	"spellcast/duel"
	"spellcast/internal/solo/profile"
)

func TestAStreakCountsDaysInARow(t *testing.T) {
	var puzzles profile.Puzzles
	for _, date := range []profile.Date{"2027-01-01", "2026-12-30", "2026-12-31", "2026-12-31", "2027-01-03"} {
		puzzles.MarkDailySolved(date)
	}
	streaks := map[profile.Date]int{"2027-01-01": 3, "2027-01-02": 3, "2027-01-03": 1, "2027-01-04": 1, "2027-01-05": 0}
	for today, want := range streaks {
		if got := puzzles.Streak(today); got != want {
			t.Errorf("on %s the streak is %d, want %d", today, got, want)
		}
	}
	if got := puzzles.LongestStreak(); got != 3 {
		t.Errorf("the longest streak is %d, want 3", got)
	}
}

func TestARatingMovesByEloSteps(t *testing.T) {
	settled := profile.Rating{Duels: 100, History: []profile.RatedDuel{{Rating: 1500}}}
	tests := []struct {
		name     string
		rating   profile.Rating
		score    float64
		opponent int
		want     int
	}{
		{"a first win against an equal", profile.Rating{}, 1, 800, 860},
		{"a later win against an equal", settled, 1, 1500, 1516},
		{"a draw with a stronger bot", settled, 0.5, 1900, 1513},
		{"a loss to a weaker bot", settled, 0, 1100, 1471},
		{"a win that was certain", settled, 1, 100, 1501},
		{"a loss that was certain", settled, 0, 3000, 1499},
	}
	for _, test := range tests {
		if got := test.rating.After(test.score, test.opponent); got != test.want {
			t.Errorf("%s gives %d, want %d", test.name, got, test.want)
		}
	}
}

func TestACloneSharesNothing(t *testing.T) {
	change := func(p *profile.Profile, id string) {
		p.Rating.Add(profile.RatedDuel{Opponent: id})
		p.SetRecord(id, profile.Record{Wins: 1})
		p.AddCast(duel.Missile)
		p.Award(id, "2026-12-31")
		p.SetAttempt(id, profile.Attempt{UsedHints: true})
		p.Puzzles.MarkSolved(id)
		stop := p.Campaign.Stops["druid"]
		stop.AddStar(id)
		p.Campaign.SetStop("druid", stop)
	}
	var original profile.Profile
	change(&original, "first")
	before, _ := json.Marshal(original)

	clone := original.Clone()
	if copied, _ := json.Marshal(clone); string(copied) != string(before) {
		t.Errorf("the clone is %s, want %s", copied, before)
	}
	change(&clone, "second")
	if after, _ := json.Marshal(original); string(after) != string(before) {
		t.Errorf("changing the clone made the original %s, from %s", after, before)
	}
}
