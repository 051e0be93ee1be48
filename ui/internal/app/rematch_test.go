package app_test

import (
	"testing"

	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/scene"
)

func TestThePlayerIsToldWhoHasLeftBeforeARematch(t *testing.T) {
	addr, name := startServer(t, 0), fixture.LongNames[0]
	ann := newHost(t, addr, "Ann", 2)
	guest := dialTable(t, addr, netclient.Options{Name: name})
	ann.waitForQuestion()
	guest.Resign()
	ann.waitForText("Wins: ")
	ann.expect("!has left")
	guest.Close()
	const note = "has left. A rematch opens that seat to others."
	ann.waitForText(name + " " + note)
	for _, ann.bounds = range windowSizes {
		ann.step()
		ann.checkFit(true)
	}
	onPhones(t, func(_ *testing.T, size scene.Rect) {
		ann.usePhone(size)
		ann.expect(note)
		ann.checkPhoneScreen("the end, after the opponent has left")
	})
	ann.click("Rematch")
	ann.waitForText(name + " has left the table.")
	ann.expect("Open seat", "!Ann has left")
}

func TestTheEndScreenSaysThatAClosedTableHasNoRematch(t *testing.T) {
	addr := startServer(t, 0)
	ann, bob := newHost(t, addr, "Ann", 2), newGuest(t, addr)
	ann.waitForTextOnAll("Choose your gestures", bob)
	bob.click("Menu", "Resign…", "Resign")
	ann.waitForTextOnAll("Wins: ", bob)
	ann.click("People", "Close the table", "Close it")
	bob.waitForText("The table is closed")
	bob.click("Go on")
	bob.expect("There will be no rematch.")
}
