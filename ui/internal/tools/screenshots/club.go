package main

import (
	"spellcast/internal/club"
	"spellcast/internal/local"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/scene"
)

func startClub(r *run, needsInvitation bool) *clubtest.Club {
	return clubtest.Start(r, func(config *club.Config) {
		config.Name = "The Moonlit Tower"
		config.NeedsInvitation = needsInvitation
	})
}

// pictureClubEntrance pictures each way to enter a club, and a guest's view of an empty hall.
func pictureClubEntrance(r *run, size windowSize) {
	url := startClub(r, true).URL
	c := launch(r, size, "club-entrance", motionless).keys(onTitle("Online")).take("address")
	c.Do("type " + url)
	c.keys("Return").take("member").keys("A Return x Return sleep 1").take("refused")
	c.keys("shift+Tab shift+Tab Return").take("new-member")
	c.keys("shift+Tab shift+Tab shift+Tab Return").take("guest").keys("Tab Tab Return").take("hall")
}

// launchInBusyClub starts the program as an admin, at a club where a little of everything is going on.
func launchInBusyClub(r *run, size windowSize, prefix string) *camera {
	theClub := startClub(r, false)
	signUp := func(name, figure string) *clubtest.Member {
		member := theClub.SignUp(name)
		member.Must(clubwire.SetFigure{Figure: figure})
		return member
	}
	you, ann, bob := signUp("Merlin", "wizard"), signUp("Ann", "witch"), signUp(fixture.LongNames[0], "druid")
	cy, dee := signUp("Cy", "jester"), signUp(fixture.LongNames[1], "frost-queen")
	absent := signUp("Oswald", "fencer")
	theClub.MakeAdmin(you.Name)
	you.Beat(ann, clubtest.RatedLive)
	bob.Beat(you, clubtest.RatedSlow)
	you.Challenge(dee, clubtest.RatedSlow)
	you.Sit(you.Challenge(cy, clubwire.Terms{DaysPerTurn: 1})).Move("WS")
	bob.Challenge(dee, clubtest.Live)
	ann.Challenge(cy, clubtest.RatedSlow)
	ann.Must(clubwire.Offer{Terms: clubtest.RatedLive, To: you.Name})
	you.Must(clubwire.Offer{Terms: clubtest.Slow, To: bob.Name})
	bob.Must(clubwire.Offer{Terms: clubwire.Terms{Rules: "warlocks,parafc,maladroit", Rated: true, DaysPerTurn: 7}})
	absent.Must(clubwire.Offer{Terms: clubtest.Live})
	absent.Close()
	ann.Must(clubwire.Say{Text: "Who is up for a quick one?"})
	bob.Must(clubwire.Say{Text: "I have been practising my Finger of Death all week."})
	you.Must(clubwire.Mute{Name: cy.Name, Muted: true, Reason: "Too many puns"})
	clubtest.Ask[clubwire.Secret](you, clubwire.Invite{})

	home := r.TempDir()
	remembered := backend.RememberedClub{URL: theClub.URL, Member: you.Name, Session: you.Session()}
	if err := desktop.New(&local.Machine{Home: home}).RememberClub(remembered); err != nil {
		r.Fatal(err)
	}
	return launchIn(r, home, size, prefix, motionless)
}

// pictureClubHall pictures the title screen's news, and each tab of the hall.
func pictureClubHall(r *run, size windowSize) {
	c := launchInBusyClub(r, size, "club-hall").take("title").keys("Return").take("my-duels")
	c.keys("Tab Return").takePages("challenges").keys("Tab Tab Return").take("watch")
	if size.isPortrait() {
		c.keys("Tab Return").take("people").keys("Tab Return").take("chat")
	}
}

// pictureClubDialogs pictures the dialogs that the hall leads to, and the wait for quick pairing.
func pictureClubDialogs(r *run, size windowSize) {
	c := launchInBusyClub(r, size, "club-dialog").keys("Return Tab Return")
	// These are the places of Quick pairing, Account, Bots, and a person who is present.
	pairing := scene.Point{X: 110, Y: size.height * 0.85}
	account := scene.Point{X: size.width - 80, Y: size.height * 0.06}
	ladder := scene.Point{X: size.width - min(size.width, 1280)*0.175, Y: account.Y}
	person := scene.Point{X: size.width - 120, Y: size.height * 0.33}
	if size.isPortrait() {
		pairing = scene.Point{X: size.width - 80, Y: size.height - 96}
		account = scene.Point{X: size.width - 80, Y: size.height - 40}
		person = scene.Point{X: size.width / 2, Y: 240}
	}
	click := func(p scene.Point) *camera { return c.clickAt(p.X, p.Y) }
	click(pairing).take("terms").keys("Escape")
	if size.isPortrait() {
		click(account).keys("Tab Tab Tab Return").take("ladder").keys("Escape Escape")
	} else {
		click(ladder).take("ladder").keys("Escape")
	}
	click(account).take("account").keys("shift+Tab shift+Tab Return").take("audit-log")
	c.keys("Escape shift+Tab shift+Tab shift+Tab shift+Tab Return").take("invitation")
	c.keys("Escape shift+Tab shift+Tab shift+Tab shift+Tab shift+Tab Return").take("delete").keys("Escape Escape")
	if size.isPortrait() {
		c.clickAt(size.width*0.68, 78)
	}
	click(person).take("person").keys("Escape")
	if size.isPortrait() {
		c.clickAt(40, 78)
	}
	click(pairing).keys("Return sleep 3")
	c.Save(c.path("pairing"), c.StablePicture(c.window)) // Its clock keeps the window from being still for long.
}
