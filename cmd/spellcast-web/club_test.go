//go:build !race

package main_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/chromium"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
)

// typeInField types a text into the field that has that name.
func typeInField(page *chromium.Page, name, text string) {
	page.Tap(page.FindControl(name, 0))
	page.WaitUntil("an empty input element to have the keyboard", func() bool {
		return chromium.Eval[bool](page, `document.activeElement.tagName == "INPUT" && !document.activeElement.value`)
	})
	page.Type(text)
}

// signUpOnPage makes a member on the page that a club has sent, and waits for the hall.
func signUpOnPage(page *chromium.Page, name string) {
	page.TapText("New member")
	typeInField(page, "name", name)
	typeInField(page, "password", "8 spells")
	typeInField(page, "password again", "8 spells")
	page.TapText("Sign up")
	page.WaitForText("New challenge")
}

// acceptOpenChallenge waits for the hall's only open challenge, accepts it, and returns the ID of the duel.
func acceptOpenChallenge(m *clubtest.Member) int {
	m.Must(clubwire.WatchHall{On: true})
	hall := clubtest.WaitFor(m, "a challenge", func(hall clubwire.Hall) bool { return len(hall.Challenges) == 1 })
	m.Must(clubwire.Accept{Challenge: hall.Challenges[0].ID})
	return clubtest.WaitFor(m, "the duel", func(clubwire.Began) bool { return true }).Duel.ID
}

func TestAMemberSignsUpAndPlaysARatedAndASlowDuelAtAClub(t *testing.T) {
	t.Setenv(webdir.EnvVar, chromium.Build(t))
	club := clubtest.Start(t)
	bob := club.SignUp("Bob")
	page := startWithSettings(t, club.URL, quietSettings())
	page.Navigate(club.URL)
	signUpOnPage(page, "Ann")

	page.TapText("New challenge")
	page.TapText("5 min")
	page.TapText("Offer")
	rated := acceptOpenChallenge(bob)
	rival := bob.Sit(rated)
	for turn, letters := range [][2]string{{"s-", "W-"}, {"d-", "PP"}} {
		page.WaitForText(fmt.Sprint("Turn ", turn+1))
		if !page.Shows("Rated") || page.Shows("Hint") {
			t.Errorf("a rated duel shows %s", page.AllText())
		}
		typeTurn(page, letters[0])
		rival.Move(letters[1])
	}
	for !rival.View.Over { // Both palms are a surrender, and also two Shields that need subjects.
		if asked, ok := rival.Next().(netclient.Asked); ok {
			rival.Answer(asked.Question.ID, asked.Question.Usual)
		}
	}
	page.WaitForText("Your rating: 1662? (+162)")
	page.TapText("To the hall")

	bob.Must(clubwire.Offer{Terms: clubtest.Slow, To: "Ann"})
	page.TapText("Challenges")
	page.TapText("Accept")
	slow := clubtest.WaitFor(bob, "the slow duel", func(b clubwire.Began) bool { return b.Duel.ID != rated }).Duel.ID
	page.TapText("My duels")
	page.TapText("Play")
	waitForQuestion(page, 1)
	page.Type("wf" + kb.Enter)
	page.WaitForText("Your move is saved.")
	rival = bob.Sit(slow)
	rival.Move("S-")
	page.WaitForText("Turn 2")

	page.Navigate(fmt.Sprint(club.URL, "duels/", rated))
	page.Navigate(chromium.Eval[string](page, `document.querySelector('a[href*="#replay="]').href`))
	page.WaitForText("Replay")
	page.Type(kb.End)
	page.WaitForText("Ann wins")
}
