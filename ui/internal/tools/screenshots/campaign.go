package main

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/profile/profilefile"
)

// launchHalfWay starts the program for a player who has beaten the first six opponents.
func launchHalfWay(r *run, size windowSize, prefix string) *camera {
	const date = "2026-12-25"
	home := r.TempDir()
	file, _, _ := profilefile.Load(home)
	_, err := file.Update(func(p *profile.Profile) {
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
	if err != nil {
		r.Fatal(err)
	}
	return launchIn(r, home, size, prefix, noIdleMotion+"\n"+noAnimation+"\nwelcome = false")
}

// pictureCampaign pictures the map with three kinds of card, and then a duel of the campaign that is given up.
func pictureCampaign(r *run, size windowSize) {
	c := launchHalfWay(r, size, "campaign").take("title").keys("Return").take("next")
	c.keys("Right").take("closed").keys("Return").take("skip").keys("Escape")
	c.keys(strings.Repeat("Left ", 7)).take("first").keys("Return sleep 1").take("duel")
	c.keys("p p Return Tab Tab Tab Return sleep 2").take("defeat")
}

func pictureProfile(r *run, size windowSize) {
	c := launchHalfWay(r, size, "profile").keys(onTitle("Profile")).take("you")
	c.keys("Right").take("opponents").keys("Right").take("achievements")
}
