package app_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/profile/profilefile"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// homeWithProfile returns a home directory whose profile has had a change.
func homeWithProfile(t *testing.T, change profile.Change) string {
	t.Helper()
	home := t.TempDir()
	file, _, _ := profilefile.Load(home)
	if _, err := file.Update(change); err != nil {
		t.Fatal(err)
	}
	return home
}

// beatStops returns the change that wins the first stops of the campaign, each with its first star.
func beatStops(count int) profile.Change {
	return func(p *profile.Profile) {
		for _, stop := range campaign.Stops()[:count] {
			p.Campaign.SetStop(stop.ID(), profile.Stop{Duel: profile.Won, Goals: []string{"win"}})
		}
	}
}

// closeAndReadProfile closes the app, and returns the profile that it has left on the disk.
func (p *player) closeAndReadProfile() profile.Profile {
	p.t.Helper()
	if err := p.Close(); err != nil {
		p.t.Fatal(err)
	}
	_, stored, _ := profilefile.Load(p.machine.Home)
	return stored
}

// playLikeAnExpert plays the duel to its end screen, by typing the gestures that a searching bot picks and taking the
// usual answer to everything else.
func (p *player) playLikeAnExpert() {
	p.t.Helper()
	expert := bot.FixedArchmage(200).New(bot.Options{Seed: 1})
	for p.waitForQuestion(); !p.view().Over; p.waitForQuestion() {
		if p.Board().IsPlanning() {
			answer, err := expert.Answer(context.Background(), p.view(), duel.Question{Ask: duel.AskGestures{}})
			if err != nil {
				p.t.Fatal(err)
			}
			p.typeText(answer.Gestures.Left.String() + answer.Gestures.Right.String())
		}
		p.press(input.Enter)
	}
	p.waitForText("Damage by source")
}

func (p *player) surrender() {
	p.t.Helper()
	p.waitForQuestion()
	p.typeText("pp")
	p.press(input.Enter)
	p.click("Surrender")
	p.waitForText("Damage by source")
}

// checkFitInEveryWindow checks the screen at each size, and then puts the window back as it was.
func (p *player) checkFitInEveryWindow() {
	p.t.Helper()
	original := p.bounds
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
	}
	p.bounds = original
	p.step()
}

func TestANewPlayerLearnsTheSpellsLosesAndThenWinsTheFirstStop(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Begin the campaign", "Learn the spells")
	for range len(campaign.Stops()[0].NewSpells) - 1 {
		p.followCoach()
		p.click("Next spell")
	}
	p.expect("New spell 6 of 6")
	p.followCoach()
	p.click("To the duel")

	p.surrender()
	p.waitForText("Your rating: 740 (-60)")
	p.expect("Defeat", "Stars: 0 of 3", "Lost in turn 1", "A goblin hurts you", "Review", "!Next opponent")
	p.click("Try again")

	p.playLikeAnExpert()
	p.waitForText("Spells unlocked")
	p.expect("Victory", "Summon Ogre", "First Victory")
	p.press(input.Enter)
	p.expect("Spells unlocked") // A press in haste does nothing.
	p.clockOffset += 2 * time.Second
	p.press(input.Enter)
	p.expect("The Druid", "1 of 12 beaten", "Learn the spells")
	p.click("Menu")
	p.waitForText("Face the Druid")
	p.click("Past duels")
	p.waitForText("Campaign, stop 1")

	stored := p.closeAndReadProfile()
	record := stored.Opponents["apprentice"]
	if record != (profile.Record{Wins: 1, Losses: 1}) || stored.Rating.Duels != 2 || len(stored.Attempts) > 0 {
		t.Errorf("the profile is %+v", stored)
	}
}

func TestAHintStillMarksADuelThatIsLeftAndContinued(t *testing.T) {
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.click("Campaign", "Duel")
	p.waitForQuestion()
	p.typeText("h")
	p.click("Go without")
	p.expect("!The archmage would play")
	p.typeText("h")
	p.click("Show the hint")
	p.waitForText("of the time")
	p.playTurn("sw")
	p.closeAndReadProfile()

	p = newPlayerWithoutAnimation(t, home)
	p.waitForText("Against the Apprentice, turn 2")
	p.click("Campaign", "Continue, turn 2")
	p.playLikeAnExpert()
	p.waitForText("Won with hints")
	p.expect("Stars: 1 of 3", "Next opponent", "!Your rating")

	stored := p.closeAndReadProfile()
	if stored.Campaign.Stops["apprentice"].Duel != profile.WonWithHints || stored.Rating.Duels > 0 {
		t.Errorf("the profile is %+v", stored)
	}
}

func TestEachChallengeBeginsWithItsTwistAndSoDoesAnotherTry(t *testing.T) {
	p := newPlayerWithoutAnimation(t, homeWithProfile(t, beatStops(len(campaign.Stops()))))
	p.click("Campaign")
	for _, stop := range campaign.Stops() {
		p.clickControl("stop", stop.Index)
		p.click("Challenge: " + stop.Challenge.Title)
		p.waitForQuestion()
		terms, openingSets := stop.ChallengeTerms(), strings.Count(stop.Challenge.Opening, "\n")
		check := func() {
			t.Helper()
			view := p.view()
			if len(view.Wizards()) != len(terms.Seats) || view.Rules != terms.Rules ||
				view.Now().Turn != openingSets+1 {
				t.Fatalf("%s begins in turn %d, with %+v", stop.Challenge.Title, view.Now().Turn, view.Beings)
			}
		}
		check()
		if stop.ID() == "druid" {
			p.surrender()
			p.click("Try again")
			p.waitForQuestion()
			check()
		}
		p.click("Menu", "Back to the map")
	}
	if stored := p.closeAndReadProfile(); stored.Rating.Duels > 0 {
		t.Errorf("a challenge was rated: %+v", stored.Rating)
	}
}

func TestSkippingAheadIsAskedForAndKept(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.click("Campaign")
	p.press(input.Right, input.Right, input.Right, input.Right, input.Enter)
	p.expect("Skip ahead to the Witch?")
	p.press(input.Escape, input.Enter, input.Enter)
	p.expect("The Witch", "Learn the spells", "Pyromancer", "!Jester")
	p.press(input.Escape)
	p.expect("Face the Witch")
	if stored := p.closeAndReadProfile(); stored.Campaign.SkippedTo != "witch" {
		t.Errorf("the campaign is %+v", stored.Campaign)
	}
}

func TestTheMainButtonOffersTheSensibleNextStep(t *testing.T) {
	today := profile.DateOf(time.Now())
	solveDaily := func(daysAgo ...int) profile.Change {
		return func(p *profile.Profile) {
			for _, days := range daysAgo {
				p.Puzzles.MarkDailySolved(today.AddDays(-days))
			}
		}
	}
	winEverything := func(p *profile.Profile) {
		for _, stop := range campaign.Stops() {
			goals := []string{stop.Goals[0].ID(), stop.Goals[1].ID(), stop.Goals[2].ID()}
			p.Campaign.SetStop(stop.ID(), profile.Stop{Duel: profile.Won, Challenge: profile.Won, Goals: goals})
		}
		p.Rating.Add(profile.RatedDuel{Rating: campaign.Find("shade").Opponent.Rating + 10})
	}
	tests := []struct {
		lessons        string
		changes        []profile.Change
		label, leadsTo string
	}{
		{"", nil, "Begin the campaign", "The Apprentice"},
		{`"missile", "hands"`, nil, "Next lesson", "Lesson 3 of"},
		{`"missile", "duel"`, nil, "Begin the campaign", "The Apprentice"},
		{`"missile"`, []profile.Change{beatStops(5), solveDaily(1)}, "Face the Jester", "The Jester"},
		{"", []profile.Change{beatStops(5), solveDaily(1, 2)}, "Today's puzzle", "Daily puzzle"},
		{"", []profile.Change{beatStops(12)}, "Today's puzzle", "Daily puzzle"},
		{"", []profile.Change{beatStops(12), solveDaily(0)}, "Back to the tower", "The Apprentice"},
		{"", []profile.Change{winEverything, solveDaily(0)}, "Duel the Shade", "Choose your gestures"},
	}
	for _, test := range tests {
		home := homeWithProfile(t, func(p *profile.Profile) {
			for _, change := range test.changes {
				change(p)
			}
		})
		settings := "lessons = [" + test.lessons + "]"
		if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
		p := newPlayerWithoutAnimation(t, home)
		p.expect(test.label)
		p.press(input.Enter)
		p.waitForText(test.leadsTo)
	}
}

func TestEveryStopsCardFitsEveryWindow(t *testing.T) {
	for _, beaten := range []int{0, len(campaign.Stops())} {
		p := newPlayer(t, homeWithProfile(t, beatStops(beaten)))
		p.click("Campaign")
		for range campaign.Stops() {
			p.checkFitInEveryWindow()
			p.press(input.Right)
		}
	}
}

func TestEveryStopsEndScreenFitsEveryWindow(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("--", "--"))
	p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: []duel.ID{1}}}, p.GUI.Now)
	loser := newPlayerAt(t, fixture.Duel("--", "--"))
	loser.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: []duel.ID{2}}}, loser.GUI.Now)
	loser.Board().Review = &board.ReviewLink{Open: func() {}}
	var awards []board.Award
	for _, a := range achievement.All {
		awards = append(awards, board.Award{Title: "Achievement: " + a.Title, Detail: a.Description, Icon: a.Icon})
	}
	for i, stop := range campaign.Stops() {
		shown := &board.CampaignDuel{IsTowerWon: i == 0, Onward: widget.Button{Label: "Next opponent"}}
		for _, goal := range stop.Goals {
			detail := "Done in turn 100, but a star needs a win"
			shown.Goals = append(shown.Goals, board.Goal{Text: goal.Text(), Detail: detail})
		}
		for _, added := range stop.NewSpells {
			shown.Unlocked = append(shown.Unlocked, board.UnlockedSpell{Spell: added.Spell, Summary: added.Summary})
		}
		p.Board().SetCampaign(shown)
		p.Board().SetAwards(awards[min(2*i, len(awards)-2):])
		p.Refresh()
		p.checkFitInEveryWindow()
		p.expect("Victory", stop.Goals[0].Text().String())

		loser.Board().SetCampaign(&board.CampaignDuel{Tip: stop.Tip, Goals: shown.Goals})
		loser.Refresh()
		loser.checkFitInEveryWindow()
		loser.expectWords(narrate.Text(stop.Tip))
	}
}

func TestTheHeaderSaysWhenAGoalHasBeenMet(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Campaign", "Duel")
	p.waitForQuestion()
	// The hands take turns to finish Cause Light Wounds, so no Counter-spell stops both.
	for _, letters := range []string{"w-", "fw", "pf", "-p"} {
		p.mouse(p.findText("Goals"))
		if letters == "pf" {
			p.expect("Win the duel", "!Done in turn")
		}
		p.playTurn(letters)
	}
	p.mouse(p.findText("Goals"))
	p.expect("Done in turn")
}
