//go:build !race

package app_test

import (
	"strings"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A clubTour visits a club's screens in a window of one size, by mouse or by finger.
type clubTour struct{ *player }

// choose presses the controls with some labels in turn.
func (p clubTour) choose(labels ...string) {
	p.t.Helper()
	for _, label := range labels {
		if p.GUI.IsPortrait() {
			p.tap(label)
		} else {
			p.click(label)
		}
	}
}

// chooseTab turns to the hall's tab with an index. A landscape window always shows the people and the chat.
func (p clubTour) chooseTab(index int) {
	p.t.Helper()
	if p.GUI.IsPortrait() {
		p.tapControl("tab", index)
	} else if index < 3 {
		p.waitAndClick("tab", index)
	}
}

// check waits for a text, and then checks the fit and the contrast of the screen.
func (p clubTour) check(text string) {
	p.t.Helper()
	p.waitForText(text)
	if p.GUI.IsPortrait() {
		p.checkPhoneScreen(text)
		return
	}
	// A list may pass under the edge of its viewport, which the portrait layouts' check allows for.
	p.checkScrolledFit(text)
	p.checkPhoneContrast()
}

// checkScrolledFit fails if a text is cut short, or at its sides, or if it runs into another.
func (p clubTour) checkScrolledFit(name string) {
	p.t.Helper()
	var earlier []scene.Mark
	for _, m := range p.topMarks() {
		if m.Kind != scene.Text {
			continue
		}
		whole := m.Rect
		m.Rect = m.Rect.Intersect(m.Clip)
		isClipped := m.Rect.W < whole.W-0.5 || m.Clip == p.bounds && m.Rect.H < whole.H-0.5
		if isClipped || m.Font.Size < 9 || strings.HasSuffix(m.Text, "…") {
			p.t.Errorf("%s: %q is clipped, tiny or cut short", name, m.Text)
		}
		for _, other := range earlier {
			if shared := m.Rect.Intersect(other.Rect); shared.W > 0.5 && shared.H > 0.5 {
				p.t.Errorf("%s: %q runs into %q", name, m.Text, other.Text)
			}
		}
		earlier = append(earlier, m)
	}
}

func TestAClubsScreensFitTheSmallestWindowsAndCanBeRead(t *testing.T) {
	const clubName = "The Worshipful Wizards"
	theClub := clubtest.Start(t, func(config *club.Config) { config.Name = clubName })
	names := fixture.LongNames
	you, rival, third := theClub.SignUp(names[0]), theClub.SignUp(names[1]), theClub.SignUp(names[2])
	theClub.MakeAdmin(you.Name)
	houseRules := clubwire.Terms{Rules: "warlocks,parafc,maladroit,hp=20", DaysPerTurn: 7}
	you.Beat(rival, clubtest.RatedLive)
	you.Challenge(third, houseRules)
	rival.Challenge(third, clubtest.RatedLive)
	rival.Must(clubwire.Offer{Terms: clubtest.RatedLive, To: you.Name})
	you.Must(clubwire.Offer{Terms: clubtest.Live, To: third.Name})
	third.Must(clubwire.Offer{Terms: houseRules})
	rival.Must(clubwire.Say{Text: "I have been practising my Finger of Death all week."})

	for _, size := range []scene.Rect{windowSizes[0], phoneSizes[1]} {
		p := clubTour{newPlayerWithoutAnimation(t, homeSignedInAs(t, you))}
		p.bounds = size
		if size == phoneSizes[1] {
			p.usePhone(size)
		}
		p.waitForText("1 slow duel and 1 challenge wait for you")
		p.checkScrolledFit("the title screen")
		p.choose("Online")
		p.check("Won")
		p.chooseTab(2)
		p.check("against")
		p.chooseTab(4)
		p.check("Finger")
		p.chooseTab(0)
		p.choose("Quick pairing", "Slow")
		p.check("Days for each turn")
		p.choose("Start looking")
		p.waitForNoText("Start looking")
		p.check("Looking for a rival")
		p.choose("Stop looking")
		p.waitForNoText("Looking for a rival")
		p.chooseTab(3)
		p.check("Here now: 3")
		p.choose("Find")
		p.step(input.Event{Kind: input.Edited, Text: rival.Name}, input.Event{Kind: input.Enter})
		p.check("As an admin")
		p.choose("Ban")
		p.check("Reason")
		p.choose("Cancel", "Close", "Account")
		p.check("Your account")
		for button, text := range map[string]string{
			"Change password": "Again", "Delete account": "undone", "Sign out": "everywhere", "Audit log": "Made an",
			"Make an invitation": "Copy", "Void a duel": "Reason",
		} {
			p.choose(button)
			p.check(text)
			p.press(input.Escape)
		}
		p.choose("Switch club")
		p.check("Connect")
	}
}

func TestAClubsEntranceFitsTheSmallestWindowsAndCanBeRead(t *testing.T) {
	theClub := clubtest.Start(t, func(config *club.Config) { config.NeedsInvitation = true })
	for _, size := range []scene.Rect{windowSizes[0], phoneSizes[1]} {
		p := clubTour{newPlayerWithoutAnimation(t, t.TempDir())}
		p.callClub(theClub.URL)
		p.bounds = size
		if size == phoneSizes[1] {
			p.usePhone(size)
		}
		p.step()
		p.choose("New member", "Sign up")
		p.check("Type a name.")
		p.choose("Guest")
		p.check("A guest can watch")
	}
}

func TestAToastNeverCoversTheClubsName(t *testing.T) {
	theClub := clubtest.Start(t)
	for _, size := range []scene.Rect{windowSizes[0], phoneSizes[1]} {
		p := newPlayerInHall(t, theClub.Guest())
		p.bounds = size
		p.typeText("n")
		shownAt := p.GUI.Now
		check := func() {
			t.Helper()
			p.Refresh()
			p.Step(shownAt, size, nil) // The toast must not expire on a slow machine.
			p.expect("No other duel is waiting")
			if toast := p.topMarks()[0].Rect; toast.Inset(0, -8).Contains(p.findText(club.DefaultName)) {
				t.Errorf("in %v, the toast at %v covers the name in:\n%s", size, toast, p.screenText())
			}
		}
		check()
		p.click("Account")
		check()
		p.click("Sign out", "Sign out here")
		p.waitForText("New member")
		check()
	}
}
