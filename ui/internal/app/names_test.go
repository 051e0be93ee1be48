package app_test

import (
	"testing"

	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
)

// seatRival takes a seat on a server for a client that does nothing.
func seatRival(t *testing.T, addr string, options netclient.Options) *netclient.Client {
	t.Helper()
	rival, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rival.Close)
	<-rival.Updates()
	return rival
}

// savedName closes the player's app, and returns the name that a new app has in the same home directory.
func (p *player) savedName() string {
	p.t.Helper()
	if err := p.Close(); err != nil {
		p.t.Fatal(err)
	}
	return newPlayer(p.t, p.machine.Home).Prefs.Name
}

func TestTheFirstStartAsksForAName(t *testing.T) {
	for _, c := range []struct {
		typed  string
		key    input.Kind
		screen string
		want   string
	}{
		{typed: " Fred  ", key: input.Enter, screen: "Lesson 1", want: "Fred"},
		{typed: "bob", key: input.Escape, screen: "Begin the campaign", want: "bob"},
		{typed: " ", key: input.Escape, screen: "Begin the campaign", want: "Blue"},
	} {
		p := newPlayer(t, t.TempDir())
		p.StartAtMenu()
		p.step()
		p.typeText(c.typed)
		p.press(c.key)
		p.expect(c.screen, "!Welcome")
		if got := p.savedName(); got != c.want {
			t.Errorf("after typing %q the name is %q", c.typed, got)
		}
	}
}

func TestTheNameThatWasJoinedUnderIsOfferedAgain(t *testing.T) {
	// A name from the command line is saved only for a player who has none of his own.
	for own, wantSaved := range map[string]string{"Blue": "Fred", "Ann": "Ann"} {
		p := newPlayer(t, t.TempDir())
		p.Prefs.Name = own
		p.Join(startServer(t, 0), netclient.Options{Name: "Fred"})
		p.waitForText("seats are taken")
		p.press(input.Escape)
		p.click("Join a duel")
		p.findText("Fred")
		if got := p.savedName(); got != wantSaved {
			t.Errorf("%s is saved as %q", own, got)
		}
	}
}

func TestANameTypedInADialogIsSaved(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Name = "Ann"
	p.browse(startServer(t, 0), "")
	p.click("New table", "Ann")
	p.typeText("ika")
	p.press(input.Enter)
	p.waitForText("seats are taken")
	if got := p.savedName(); got != "Annika" {
		t.Errorf("the name is %q", got)
	}
}

func TestAPlayerWhoChoseNoNameIsNotRefusedForIt(t *testing.T) {
	for _, hackfest := range []bool{false, true} {
		addr, _ := process.Serve(t, "--seats", "3")
		seatRival(t, addr, netclient.Options{Name: "Blue"})
		seatRival(t, addr, netclient.Options{Name: "Blue 2"})
		p := newPlayer(t, t.TempDir())
		p.Join(addr, netclient.Options{Name: p.Prefs.Name, Hackfest: hackfest})
		p.waitForQuestion()
		if got := p.view().Being(p.view().You).Name; got != "Blue 3" {
			t.Errorf("the player is seated as %q", got)
		}
		// A seat is found again by its name.
		if got := p.savedName(); got != "Blue 3" {
			t.Errorf("the saved name is %q", got)
		}
	}
}
