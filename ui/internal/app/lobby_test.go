package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
)

// browse goes from the menu to a server's lobby, and waits for its tables.
func (p *player) browse(addr, password string) {
	p.t.Helper()
	p.click("Join a duel")
	p.step(input.Event{Kind: input.Pasted, Text: addr})
	p.press(input.Tab, input.Tab)
	p.typeText(password)
	p.click("See the tables")
	p.waitUntil("the tables", func() bool { return !p.shows("Calling the server") })
}

// makeTable has a client that does nothing make a table of two seats.
func makeTable(t *testing.T, addr, name string) *netclient.Client {
	t.Helper()
	return seatRival(t, addr, netclient.Options{Name: name, Make: &duel.Terms{Seats: make([]duel.Place, 2)}})
}

func TestTheLobbysRowsStayPut(t *testing.T) {
	addr := startServer(t, 0)
	makeTable(t, addr, "Ann")
	bob := makeTable(t, addr, "Bob")
	p := newPlayer(t, t.TempDir())
	p.browse(addr, "")
	p.expect("!Sort the list")
	topRow, annsRow, annsButton := p.findText("Bob"), p.findText("Ann"), p.findText("Join")

	makeTable(t, addr, "Cy")
	bob.Close()
	p.waitUntil("the new listing", func() bool { return p.shows("Cy") && !p.shows("Bob") })
	p.checkFit(false)
	if p.findText("Ann") != annsRow || p.findText("Cy").Y < annsRow.Y {
		t.Fatalf("the rows have moved:\n%s", p.screenText())
	}

	p.click("Sort the list")
	p.expect("!No longer listed", "!Sort the list")
	if p.findText("Cy").Y != topRow.Y {
		t.Errorf("the newest table is not first:\n%s", p.screenText())
	}
	p.clickAt(annsButton)
	p.waitForQuestion()
	p.expect("Ann", "!Cy")
}

func TestTheLobbyOffersToContinueAtThePlayersOwnTable(t *testing.T) {
	addr := startServer(t, 0)
	makeTable(t, addr, "Ann")
	seatRival(t, addr, netclient.Options{Name: "Red"})
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(addr, netclient.Options{Name: "Blue"})
	p.waitForQuestion()
	p.click("Menu", "Back to the menu", "Leave")
	p.waitForText("Continue")

	p.click("Join a duel", "See the tables")
	p.waitForText("Red, Blue")
	p.checkFit(false)
	if own, other := p.findText("Continue").Y, p.findText("Join").Y; own < other {
		t.Fatalf("the wrong row offers Continue:\n%s", p.screenText())
	}
	p.click("Continue")
	p.waitForQuestion()
	p.expect("Red", "!Ann")
}

func TestANewTableHasAPasswordFieldOnlyIfTheServerHasNoPassword(t *testing.T) {
	locked, _ := process.Serve(t, "--password", "frogs")
	for addr, want := range map[string]string{locked: "The server's", startServer(t, 0): "•••••"} {
		p := newPlayer(t, t.TempDir())
		p.browse(addr, "frogs")
		p.click("New table", want)
		p.checkFit(false)
		p.typeText("toads")
		p.click("Open the table")
		p.waitForText("seats are taken")
	}
}

func TestRefusedTermsNeverMakeATableLater(t *testing.T) {
	addr, server := process.Serve(t)
	p := newPlayer(t, t.TempDir())
	p.browse(addr, "")
	p.click("New table", "5")
	process.Kill(server)
	process.Serve(t, "--listen", addr, "--password", "frogs")
	p.click("Open the table")
	p.waitForText("a password is needed")
	p.expect("New table", "Turn limit")

	p.press(input.Escape, input.Escape)
	p.click("Only if you were given one")
	p.typeText("frogs")
	p.press(input.Enter)
	p.waitForText("seats are taken")
	lobby, err := netclient.List(t.Context(), addr, "frogs")
	if err != nil || len(lobby.Tables) != 1 || len(lobby.Tables[0].Seats) != 2 {
		t.Errorf("the server has %+v, %v", lobby, err)
	}
}
