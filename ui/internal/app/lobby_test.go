package app_test

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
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
	seats := []duel.Sitter{{Name: "Blue"}, {Name: "Red"}}
	listing := netclient.Lobby{Tables: []duel.Table{
		{ID: 8, Stage: duel.Duelling, Seats: seats},
		{ID: 7, Stage: duel.Duelling, Seats: seats},
	}}
	continued := false
	lobby := &screens.Lobby{Listing: &listing, Continue: map[int]func(){7: func() { continued = true }}}
	p := newPlayer(t, t.TempDir())
	p.GUI.Build(lobby)
	p.checkFit(false)
	isOtherText := func(m scene.Mark) bool { return m.Text != "Continue" }
	button := p.findText("Continue")
	if len(slices.DeleteFunc(p.textMarks(), isOtherText)) != 1 || button.Y < p.findText("7").Y-10 {
		t.Fatalf("Continue is not on table 7 alone:\n%s", p.screenText())
	}
	for _, kind := range []input.Kind{input.Press, input.Release} {
		p.GUI.Handle(input.Event{Kind: kind, At: button})
		p.GUI.Build(lobby)
	}
	if !continued {
		t.Error("the button does nothing")
	}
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
		p.waitForText("The duel begins when all")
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
	p.waitForText("The duel begins when all")
	lobby, err := netclient.List(t.Context(), addr, "frogs")
	if err != nil || len(lobby.Tables) != 1 || len(lobby.Tables[0].Seats) != 2 {
		t.Errorf("the server has %+v, %v", lobby, err)
	}
}
