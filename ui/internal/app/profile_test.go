package app_test

import (
	"os"
	"path/filepath"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/input"
)

// fillProfile makes a profile that has a great deal of everything.
func fillProfile(p *profile.Profile) {
	beatStops(7)(p)
	for i := range 300 {
		p.Rating.Add(profile.RatedDuel{Date: "2026-12-31", Opponent: "jester", Score: 1, Rating: 700 + 5*i + i%7*9})
	}
	for _, spec := range bot.All() {
		p.SetRecord(spec.Level, profile.Record{Wins: 120, HintedWins: 15, Draws: 11, Losses: 340})
	}
	for spell := range spells.Classic.All {
		for range len(spells.Name(spell)) * 100 {
			p.AddCast(spell)
		}
	}
	for _, a := range achievement.All[:len(achievement.All)-2] {
		p.Award(a.ID, "2026-12-28")
	}
}

func TestTheProfileFitsEveryWindow(t *testing.T) {
	for _, home := range []string{t.TempDir(), homeWithProfile(t, fillProfile)} {
		p := newPlayer(t, home)
		p.checkFitInEveryWindow()
		p.clickControl("Profile", 0)
		for _, tab := range []string{"You", "Opponents", "Achievements"} {
			p.click(tab)
			p.checkFitInEveryWindow()
		}
	}
}

func TestTheNameAndTheFigureOfTheProfileGoToTheTable(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Your profile")
	p.clickControl("name", 0)
	p.typeText("bell")
	p.clickControl("figure", 3)
	p.click("Done")
	p.startQuickDuel()
	p.waitForQuestion()
	if seat := p.Board().Table().Seats[0]; seat.Name != "Bluebell" || seat.Figure != "fencer" {
		t.Errorf("the player's seat is %+v", seat)
	}
	if stored := p.closeAndReadProfile(); stored.Figure != "fencer" {
		t.Errorf("the stored figure is %q", stored.Figure)
	}
}

func TestTwoWindowsBothCountTheirDuels(t *testing.T) {
	home := t.TempDir()
	first, second := newPlayerWithoutAnimation(t, home), newPlayerWithoutAnimation(t, home)
	first.startQuickDuel()
	second.Play("Blue", duel.Terms{Seats: []duel.Place{{}, {Bot: "druid"}}})
	first.surrender()
	first.waitForText("Your rating")
	first.closeAndReadProfile()
	second.surrender()
	second.waitForText("Your rating")

	stored := second.closeAndReadProfile()
	if stored.Opponents["apprentice"].Losses != 1 || stored.Opponents["druid"].Losses != 1 || stored.Rating.Duels != 2 {
		t.Errorf("the profile is %+v", stored)
	}
}

func TestLessonsThatWerePassedBeforeEarnTheirAchievement(t *testing.T) {
	p := newPlayerBeforeFirstFrame(t, t.TempDir())
	for _, l := range lesson.All() {
		p.Prefs.MarkPassed(l.ID)
	}
	p.waitForText("Achievement: Graduate")
	if stored := p.closeAndReadProfile(); !stored.HasAchieved("graduate") {
		t.Errorf("the achievements are %v", stored.Achievements)
	}
}

func TestADamagedProfileIsReportedAtTheStart(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "profile.json"), []byte(`{"format": 1, "figu`), 0o600); err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t, home)
	p.expect("Your profile", "damaged")
	p.press(input.Enter)
	p.expect("Begin the campaign", "!damaged")
}
