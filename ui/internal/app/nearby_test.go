package app_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/netns"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// hostOn starts the server of a hosted table on another machine, as a window there would, and returns the token of
// the host's seat.
func hostOn(t *testing.T, m netns.Machine, name, listen, password string, terms duel.Terms) string {
	t.Helper()
	state := server.NewTableState(terms, password)
	state.Address = listen
	token := state.Reserve(0, name)
	order, err := json.Marshal(struct {
		Home, Name string
		Booking    server.TableState
	}{Home: t.TempDir(), Name: "table", Booking: state})
	if err != nil {
		t.Fatal(err)
	}
	cmd := process.Command(t, "serve", "--hosted")
	cmd.Stdin = bytes.NewReader(order)
	process.FirstLine(t, m.Command(cmd))
	return token
}

// hasUDPSocket reports whether any process in this network namespace has a UDP socket open.
func hasUDPSocket(t *testing.T) bool {
	t.Helper()
	out, err := exec.Command("ss", "-Huan").Output()
	if err != nil {
		t.Fatal(err)
	}
	return len(out) > 0
}

func TestTheJoinDialogListsTheTablesNearby(t *testing.T) {
	netns.Run(t, func(t *testing.T) {
		here, attic := netns.Here(), netns.NewMachine(t)
		netns.Connect(t, "lan", here, "10.1.0.1/24", attic, "10.1.0.2/24")
		here.IP(t, "route add default via 10.1.0.254")
		hostOn(t, attic, "Hermit", "127.0.0.1:3001", "", tableOf(2))
		terms := duel.Terms{Seats: make([]duel.Place, 3), Rules: "classic,hp=20"}
		token := hostOn(t, attic, "Zoë", "0.0.0.0:3002", "", terms)
		zoe := seatRival(t, "10.1.0.2:3002", netclient.Options{Token: token, Resume: true, KnownRules: []string{"hp"}})

		p := newPlayerWithoutAnimation(t, t.TempDir())
		if hasUDPSocket(t) {
			t.Error("the title screen listens to the network")
		}
		p.click("Join a duel")
		p.waitForText("Zoë's table")
		p.expect("2 of 3 seats open", "20 hit points", "10.1.0.2:3002")
		seatRival(t, "10.1.0.2:3002", netclient.Options{Name: "Bob", KnownRules: []string{"hp"}})
		p.waitForText("1 of 3 seats open")
		p.expect("!Hermit")

		token = hostOn(t, attic, "Cy", "0.0.0.0:3003", "frogs", tableOf(2))
		seatRival(t, "10.1.0.2:3003", netclient.Options{Token: token, Resume: true})
		p.waitForText("Cy's table")
		p.checkFit(false)
		onPhone := newPlayer(t, t.TempDir())
		onPhone.click("Join a duel")
		onPhone.usePhone(scene.Rect{W: 360, H: 640})
		onPhone.waitForText("Zoë's table")
		onPhone.checkPhoneScreen("tables nearby")
		onPhone.press(input.Escape)

		// One click takes the last seat, and then another player can only watch.
		p.clickAt(p.GUI.Find(widget.ID{Name: "Join 10.1.0.2:3002"}).Rect.Centre())
		p.waitForQuestion()
		p.waitUntil("the search to stop", func() bool {
			onPhone.stepInRealTime()
			return !hasUDPSocket(t)
		})
		watcher := newPlayerWithoutAnimation(t, t.TempDir())
		watcher.Prefs.Name = "Wat"
		watcher.click("Join a duel")
		watcher.waitForText("No seat open")
		watcher.clickAt(watcher.GUI.Find(widget.ID{Name: "Watch 10.1.0.2:3002"}).Rect.Centre())
		watcher.waitUntil("the duel", func() bool { return watcher.Board() != nil })

		late := newPlayerWithoutAnimation(t, t.TempDir())
		late.click("Join a duel")
		late.waitForText("Zoë's table")
		zoe.Resign()
		zoe.CloseTable()
		late.waitUntil("the closed table to go", func() bool { return !late.shows("Zoë") })
		late.click("Join")
		late.expect("Type the password first")
		late.typeText("frogs")
		late.press(input.Enter)
		late.waitForQuestion()
		late.expect("Cy")
	})
}

func TestTheHostDialogAnnouncesOnlyATableThatIsOpenToTheNetwork(t *testing.T) {
	netns.Run(t, func(t *testing.T) {
		here := netns.Here()
		netns.Connect(t, "lan", here, "10.1.0.1/24", netns.NewMachine(t), "10.1.0.2/24")
		here.IP(t, "route add default via 10.1.0.254")
		host := func(name string, clicks ...string) *player {
			p := newPlayerWithoutAnimation(t, t.TempDir())
			p.machine.Executable = process.Binary(t)
			p.Prefs.Name = name
			p.click("Host a duel", "By a link")
			p.click(clicks...)
			p.waitForText("#table=1&key=")
			return p
		}
		host("Hermit", "Open the table").expect("http://127.0.0.1:", "only on this machine")
		if hasUDPSocket(t) {
			t.Error("a table on the loopback listens to the network")
		}
		host("Ann", "The network", "Open the table").expect("http://10.1.0.1:", "Copy link", "Copy address")

		p := newPlayerWithoutAnimation(t, t.TempDir())
		p.click("Join a duel")
		p.waitForText("Ann's table")
		p.expect("!Hermit")
		p.click("Join")
		p.waitForQuestion()
	})
}
