package main

import (
	"spellcast/internal/local"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
)

// pictureClubDuel pictures a rated slow duel: its second turn, a saved move, its end, and the notice of its voiding.
func pictureClubDuel(r *run, size windowSize) {
	theClub := startClub(r, false)
	you, ann, cy := theClub.SignUp("Merlin"), theClub.SignUp("Ann"), theClub.SignUp("Cy")
	theClub.MakeAdmin(cy.Name)
	id := ann.Challenge(you, clubtest.RatedSlow)
	cy.Challenge(you, clubwire.Terms{DaysPerTurn: clubwire.MaxDaysPerTurn})
	own, rival := you.Sit(id), ann.Sit(id)
	own.Move("SW")
	clubtest.Await[netclient.Saved](own)
	own.Close()
	rival.Move("F-")
	clubtest.Await[netclient.Saved](rival)

	home := r.TempDir()
	remembered := backend.RememberedClub{URL: theClub.URL, Member: you.Name, Session: you.Session()}
	if err := desktop.New(&local.Machine{Home: home}).RememberClub(remembered); err != nil {
		r.Fatal(err)
	}
	c := launchIn(r, home, size, "club-duel", motionless).keys("Return n").take("slow")
	c.keys("question").take("keys").keys("Escape d w Return").take("saved")
	rival.Resign()
	you.WaitForEnd(id)
	c.take("end")
	cy.Must(clubwire.Void{Duel: id})
	c.take("voided")
}
