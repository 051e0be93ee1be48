package main

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/profile/profilefile"
)

// motionless is a settings file under which nothing moves, and no welcome covers the title screen.
const motionless = noIdleMotion + "\n" + noAnimation + "\nwelcome = false"

// homeWithProfile returns a new home directory, whose profile has had a change made to it.
func homeWithProfile(r *run, change profile.Change) string {
	home := r.TempDir()
	file, _, _ := profilefile.Load(home)
	if _, err := file.Update(change); err != nil {
		r.Fatal(err)
	}
	return home
}

// launchHalfWay starts the program for a player who has beaten the first six opponents.
func launchHalfWay(r *run, size windowSize, prefix string) *camera {
	const date = "2026-12-25"
	home := homeWithProfile(r, func(p *profile.Profile) {
		p.Figure = "fencer"
		for _, stop := range campaign.Stops()[:6] {
			progress := profile.Stop{Duel: profile.Won}
			for _, goal := range stop.Goals[:campaign.GoalsPerStop-stop.Index%campaign.GoalsPerStop] {
				progress.AddStar(goal.ID())
			}
			p.Campaign.SetStop(stop.ID(), progress)
			p.SetRecord(stop.ID(), profile.Record{Wins: 1, Losses: 1})
			for _, score := range []float64{0, 1} {
				rating := p.Rating.After(score, stop.Opponent.Rating)
				p.Rating.Add(profile.RatedDuel{Date: date, Opponent: stop.ID(), Score: score, Rating: rating})
			}
			p.AddCast(duel.Missile)
			p.AddCast(stop.NewSpells[0].Spell)
			p.Award(achievement.All[2*stop.Index].ID, date)
		}
	})
	return launchIn(r, home, size, prefix, motionless)
}

// pictureCampaign pictures the map with three kinds of card, and then a duel of the campaign that is given up.
func pictureCampaign(r *run, size windowSize) {
	c := launchHalfWay(r, size, "campaign").take("title").keys("Return").take("next")
	c.keys("Right").take("closed").keys("Return").take("skip").keys("Escape")
	c.keys(strings.Repeat("Left ", 7)).take("first").keys("Return sleep 1").take("duel")
	c.keys("p p Return Tab Tab Tab Return sleep 2").takePages("defeat")
}

// pictureCampaignVictory wins the campaign's first duel by following the hints, and pictures its end screen.
func pictureCampaignVictory(r *run, size windowSize) {
	const maxTurns = 60
	first := campaign.Stops()[0]
	home := homeWithProfile(r, func(p *profile.Profile) {
		for _, taught := range first.NewSpells {
			p.Campaign.MarkExamplePassed(taught.Spell)
		}
	})
	c := launchIn(r, home, size, "campaign", motionless)
	c.keys(onTitle("Campaign")).stillPicture()
	c.keys("Return").stillPicture()
	for range maxTurns {
		c.keys("h sleep 2").keys("1 Return sleep 1")
		_, saved, _ := profilefile.Load(home)
		switch record := saved.Opponents[first.ID()]; {
		case record.Wins > 0:
			c.takePages("victory")
			return
		case record.Duels() > 0:
			r.Fatal("the hints did not win the duel")
		}
	}
	r.Fatalf("the duel is not over after %d turns", maxTurns)
}

func pictureProfile(r *run, size windowSize) {
	c := launchHalfWay(r, size, "profile").keys(onTitle("Profile")).takePages("you")
	c.keys("Right").take("opponents").keys("Right").take("achievements")
}
