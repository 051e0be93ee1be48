package achievement_test

import (
	"fmt"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
)

// TestACountIsEarnedAtItsLastStep leaves the achievements of a single duel to the tests of package progress.
func TestACountIsEarnedAtItsLastStep(t *testing.T) {
	classicSpells := (spells.Classic.Set() &^ spells.SetOf(duel.Stab)).List()
	tests := []struct {
		id    string
		steps int
		step  func(p achievement.Player, i int)
	}{
		{"graduate", 9, func(p achievement.Player, i int) { p.Settings.MarkPassed(lesson.All()[i].ID) }},
		{"puzzler", 50, func(p achievement.Player, i int) { p.Profile.Puzzles.MarkSolved(fmt.Sprint(i)) }},
		{"seven-evenings", 7, func(p achievement.Player, i int) {
			p.Profile.Puzzles.MarkDailySolved(profile.Date("2026-12-28").AddDays(i))
		}},
		{"cover-to-cover", 40, func(p achievement.Player, i int) { p.Profile.AddCast(classicSpells[i]) }},
		{"top-of-the-tower", 12, func(p achievement.Player, i int) {
			p.Profile.Campaign.SetStop(campaign.Stops()[i].ID(), profile.Stop{Duel: profile.Won})
		}},
		{"constellation", 36, func(p achievement.Player, i int) {
			stop := campaign.Stops()[i/campaign.GoalsPerStop]
			progress := p.Profile.Campaign.Stops[stop.ID()]
			progress.AddStar(stop.Goals[i%campaign.GoalsPerStop].ID())
			p.Profile.Campaign.SetStop(stop.ID(), progress)
		}},
	}
	for _, test := range tests {
		player := achievement.Player{Profile: &profile.Profile{}, Settings: &settings.Settings{}}
		isDue := func() bool {
			return slices.ContainsFunc(achievement.Due(player, nil), func(a *achievement.Achievement) bool {
				return a.ID == test.id
			})
		}
		for i := range test.steps {
			if isDue() {
				t.Fatalf("%s is due after %d steps of %d", test.id, i, test.steps)
			}
			test.step(player, i)
		}
		if !isDue() {
			t.Errorf("%s is not due after %d steps", test.id, test.steps)
		}
		player.Profile.Award(test.id, "2026-12-31")
		if isDue() {
			t.Errorf("%s is due again", test.id)
		}
	}
}
