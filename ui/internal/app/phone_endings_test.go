package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func TestTheEndOfACampaignsDuelFitsAPhone(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Campaign", "Duel")
	p.waitForQuestion()
	desktop := p.bounds
	checkOnPhones := func(texts ...string) {
		for _, size := range phoneSizes {
			p.usePhone(size)
			p.checkPhoneScreen(texts[0])
			for _, text := range texts {
				p.scrollUntil(text, func() bool { return p.shows(text) })
			}
		}
		p.usePhone(desktop)
	}
	p.usePhone(scene.Rect{W: 360, H: 640})
	p.tapText("Turn 1")
	p.expect("The Apprentice", "• Win")
	p.checkPhoneBoard("the goals")
	p.usePhone(desktop)

	p.surrender()
	p.waitForText("Your rating")
	checkOnPhones("Defeat", "Stars: 0 of 3", "Your rating", "A goblin hurts you", "Damage by source")
	p.click("Try again")
	p.playLikeAnExpert()
	p.waitForText("Spells unlocked")
	checkOnPhones("Victory", "Summon Ogre", "First Victory", "Damage by source")
}

func TestTheEndOfACrowdsDuelFitsAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Crowd(fixture.LongNames, 20, 37))
		for _, winners := range [][]duel.ID{{1}, {2, 3, 4, 5, 6, 7, 8}, {}} {
			p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: winners}}, p.GUI.Now)
			p.Refresh()
			p.step()
			p.checkPhoneScreen("the end screen", " ") // The list of a wizard's sources of damage ends in an ellipsis.
			p.scrollUntil("the damage", func() bool { return p.shows("Damage by source") })
		}
	})
}

func TestAReplayIsWorkedByTouch(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayerReplaying(t, invisibilityScript)
		p.usePhone(size)
		p.tap("→", "→", "←")
		p.expect("1 / 7")
		p.checkPhoneBoard("the replay")
		slider := p.GUI.Find(widget.ID{Name: "slider"}).Rect
		end := scene.Point{X: size.W - 1, Y: slider.Centre().Y}
		p.touch(input.Press, slider.Centre())
		p.touch(input.Move, end)
		p.touch(input.Release, end)
		p.expect("7 / 7")
		for viewer := range 4 {
			p.tapControl("eyes", 0)
			p.tapAt(p.GUI.Menu().RowRect(viewer).Centre())
			p.checkPhoneBoard("the end of the replay")
		}
	})
}

func TestAReviewsAdviceCanBeClosedAndOpenedOnAPhone(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.startQuickDuel()
	p.waitForQuestion()
	p.playTurn("sw")
	p.waitUntil("turn 2", p.Board().IsPlanning)
	p.surrender()
	p.waitForText("Review shows where the duel turned")
	p.click("Review")
	p.clickAt(p.GUI.Find(widget.ID{Name: "watch"}).Rect.Centre())
	for _, size := range phoneSizes {
		p.usePhone(size)
		p.expect("Review of turn 2", "Surrenders.", "Better")
		p.checkPhoneBoard("the advice")
		p.tapControl("Close the advice", 0)
		p.expect("!Review of turn 2")
		p.tapControl("Hint", 0)
		p.expect("Review of turn 2")
	}
}

func TestASpectatorWatchesOnAPhone(t *testing.T) {
	addr, ann := startServer(t, 0), newPlayer(t, t.TempDir())
	ann.Join(addr, netclient.Options{Name: "Ann"})
	bob := newPlayer(t, t.TempDir())
	bob.Join(addr, netclient.Options{Name: "Bob"})
	bob.waitForTextOnAll("Choose your gestures", ann)
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.Join(addr, netclient.Options{Name: "Cy", Watch: true})
		p.waitForText("You are watching")
		p.expect("!End turn", "!Left hand")
		p.checkPhoneBoard("watching")
		p.tapControl("Chronicle", 0)
		p.expect("The players cannot hear spectators.")
		p.checkPhoneBoard("the drawer")
	})
}
