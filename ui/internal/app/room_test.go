package app_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// startImpatientServer runs a real server at which a player who may sleep is overdue almost at once.
func startImpatientServer(t *testing.T) string {
	t.Helper()
	terms := duel.Terms{Seats: make([]duel.Place, 2)}
	return startConfiguredServer(t, server.Config{DefaultTerms: terms, AwayTime: 50 * time.Millisecond})
}

// newHost returns a player who has made table 1, with that many seats, and is in its room.
func newHost(t *testing.T, addr, name string, seats int) *player {
	t.Helper()
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(addr, netclient.Options{Name: name, Make: &duel.Terms{Seats: make([]duel.Place, seats)}})
	p.waitForText("You · Host")
	return p
}

// newGuest returns Bob, who has asked for a seat at table 1.
func newGuest(t *testing.T, addr string) *player {
	t.Helper()
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(addr, netclient.Options{Name: "Bob", Table: 1})
	return p
}

// dialTable joins table 1 with a client that has no window, and waits until the server has admitted it.
// The client's updates are discarded.
func dialTable(t *testing.T, addr string, options netclient.Options) *netclient.Client {
	t.Helper()
	options.Table = 1
	options.Stay = true
	client, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	<-client.Updates()
	go func() {
		for range client.Updates() {
			continue
		}
	}()
	return client
}

// seatSleepingPhone seats a client that may sleep at table 1, and then cuts it off.
func seatSleepingPhone(t *testing.T, addr, name string) {
	t.Helper()
	link := proxy.New(t, addr)
	phone := dialTable(t, link.Addr, netclient.Options{Name: name, MaySleep: true})
	link.CutAfter(0, func() int { return 0 })
	phone.CheckConnection() // The proxy cuts a link only when something is sent.
}

func (p *player) say(text string) {
	p.typeText("t" + text)
	p.press(input.Enter)
}

// expectNoTicket checks that the player's machine keeps no ticket once its window has closed.
func (p *player) expectNoTicket() {
	p.t.Helper()
	_ = p.Close()
	if left, _ := filepath.Glob(filepath.Join(p.machine.Home, "tickets", "*.json")); left != nil {
		p.t.Errorf("%v are left", left)
	}
}

func TestTheHostFillsTheRoomAndStartsEarly(t *testing.T) {
	addr := startServer(t, 0)
	ann := newHost(t, addr, "Ann", 4)
	ann.click("Start now")
	ann.expect("!Start now?")
	bob := newGuest(t, addr)
	bob.waitForText("Open seat")
	bob.expect("Host", "!Start now", "!Add a bot", "!Close the table")
	bob.clickControl("seat", 1)
	bob.expect("Mute for me", "!Remove")
	bob.press(input.Escape)

	bob.say("Ready when you are")
	ann.waitForText("Bob: Ready when you are")
	ann.clickControl("seat", 4)
	ann.click("Druid")
	ann.waitForText("Druid")
	bob.typeText("tsd")
	ann.click("Start now")
	ann.expect("The table gives up 1 open seat.")
	ann.click("Start")
	ann.waitForTextOnAll("Choose your gestures", bob)
	if wizards := ann.view().Wizards(); len(wizards) != 3 || wizards[2].Name != "Druid" {
		t.Errorf("the wizards are %+v", wizards)
	}

	// The line that Bob had begun is still chat, and not gestures.
	bob.typeText("fw")
	bob.press(input.Enter)
	ann.waitForText("Bob: sdfw")
	ann.click("Chronicle")
	ann.expect("Bob: Ready when you are")
	bob.expect("Choose your gestures")
}

func TestARemovedPlayerIsToldAndKeepsNoTicket(t *testing.T) {
	addr := startServer(t, 0)
	ann, bob := newHost(t, addr, "Ann", 2), newGuest(t, addr)
	ann.waitForTextOnAll("Choose your gestures", bob)
	ann.click("Menu", "People")
	ann.clickControl("seat", 2)
	ann.click("Remove from the table…")
	ann.expect("Bob forfeits this duel")
	ann.press(input.Enter)
	ann.expect("People", "!Has left")
	ann.clickControl("seat", 2)
	ann.click("Remove from the table…", "Remove")
	ann.waitForText("Has left")
	ann.click("Done")
	ann.waitForText("Victory")

	bob.waitForText("The host has removed you from the table.")
	bob.click("Go on")
	bob.expect("Quick duel")
	bob.Join(addr, netclient.Options{Name: "Bob", Table: 1})
	bob.waitForText("removed")
	bob.expectNoTicket()
}

func TestClosingAHostedTableEndsItForEverybody(t *testing.T) {
	ann, bob := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, t.TempDir())
	ann.machine.Executable = process.Binary(t)
	ann.click("Host a duel", "This machine", "Open the table")
	ann.waitForText("Your table is open")
	addr := ann.hostedAddress()
	bob.Join(addr, netclient.Options{Name: "Bob"})
	bob.waitForTextOnAll("Choose your gestures", ann)
	bob.typeText("sw")
	bob.press(input.Enter)
	ann.playTurn("sw")

	// A window that has been closed has left a ticket too.
	tickets, _ := filepath.Glob(filepath.Join(ann.machine.Home, "tickets", "*.json"))
	ticket, err := os.ReadFile(tickets[0])
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(filepath.Dir(tickets[0]), "closed-window.json"), string(ticket))

	ann.click("Menu", "People", "Close the table")
	ann.expect("This duel ends with no result.")
	ann.click("Close it")
	ann.waitForText("Quick duel")
	ann.expect("!has closed")
	bob.waitForText("The host has closed the table.")
	for _, p := range []*player{ann, bob} {
		p.expectNoTicket()
		if len(process.Records(p.machine.Home)) == 0 {
			t.Error("a player has no record of the duel")
		}
	}
	process.Eventually(t, "the server stopping", func() bool {
		_, err := netclient.List(t.Context(), addr, "")
		return err != nil
	})
	if left, err := os.ReadDir(filepath.Join(ann.machine.Home, "tables")); len(left) > 0 {
		t.Errorf("%v are left: %v", left, err)
	}
}

func TestAPlayerKeepsTheEndScreenOfATableThatCloses(t *testing.T) {
	addr := startServer(t, 0)
	ann, bob := newHost(t, addr, "Ann", 2), newGuest(t, addr)
	ann.waitForTextOnAll("Choose your gestures", bob)
	ann.click("Menu", "Resign…", "Resign")
	ann.waitForText("Defeat")
	ann.click("People", "Close the table", "Close it")
	bob.waitForText("The host has closed the table.")
	bob.click("Go on")
	bob.expect("Victory")
	if bob.GUI.Find(widget.ID{Name: "Rematch"}) != nil {
		t.Error("a rematch is still offered")
	}
}

func TestMutingHidesChatUntilItIsUndone(t *testing.T) {
	addr := startServer(t, 0)
	ann := newHost(t, addr, "Ann", 3)
	bob := dialTable(t, addr, netclient.Options{Name: "Bob"})
	bob.Say("first")
	ann.waitForText("Bob: first")
	ann.clickControl("seat", 2)
	ann.click("Mute for me")
	ann.expect("Muted for you", "!first")
	cy := dialTable(t, addr, netclient.Options{Name: "Cy"})
	ann.waitForQuestion()

	// In a small window a line of chat would come as a banner. Bob's resigning shows that his line has arrived.
	ann.bounds = scene.Rect{W: 900, H: 480}
	bob.Say("second")
	bob.Resign()
	ann.waitUntil("Bob to resign", func() bool { return !ann.Board().Table().Seats[1].Pending })
	ann.expect("!second")
	cy.Say("third")
	ann.waitForText("Cy: third")
	ann.click("Chronicle")
	ann.expect("Cy: third", "!first", "!second")

	ann.click("Menu", "People")
	ann.clickControl("seat", 2)
	ann.click("Unmute for me", "Done")
	ann.expect("Bob: first", "Bob: second", "Cy: third")
}

func TestMutingABotHidesItsSpeech(t *testing.T) {
	ann := newHost(t, startServer(t, 0), "Ann", 2)
	ann.clickControl("seat", 2)
	ann.click("Druid")
	ann.waitUntil("a greeting", func() bool { return ann.Board() != nil && ann.isSpokenTo() })
	ann.click("Menu", "People")
	ann.clickControl("seat", 2)
	ann.expect("!Remove from")
	ann.click("Mute for me", "Done")
	if _, words := ann.speechBubble(); words != "" {
		t.Errorf("the druid still says %q", words)
	}
}

func TestAPlayerWhoWasRemovedWhileAwayIsToldAtContinue(t *testing.T) {
	addr := startServer(t, 0)
	ann, bob := newHost(t, addr, "Ann", 2), newGuest(t, addr)
	ann.waitForTextOnAll("Choose your gestures", bob)
	bob.click("Menu", "Back to the menu", "Leave")
	bob.waitForText("Continue")
	ann.click("Menu", "People")
	ann.clickControl("seat", 2)
	ann.click("Remove from the table…", "Remove")
	ann.waitForText("Has left")
	bob.click("Continue")
	bob.waitForText("The host has removed you from the table.")
	bob.expect("!Forget this duel")
	bob.expectNoTicket()
}

func TestTheHostMutesASpectatorForEveryone(t *testing.T) {
	addr := startServer(t, 0)
	ann, cy := newHost(t, addr, "Ann", 2), newPlayerWithoutAnimation(t, t.TempDir())
	cy.Join(addr, netclient.Options{Name: "Cy", Table: 1, Watch: true})
	ann.waitForTextOnAll("Cy is watching", cy)
	ann.click("Cy is watching", "Cy", "Mute for everyone")
	ann.waitForText("Muted by the host")
	cy.say("hiss")
	cy.waitForText("the host has muted")
	ann.click("Cy", "Unmute for everyone")
	ann.waitUntil("Cy to be unmuted", func() bool { return !ann.shows("Muted by the host") })
	ann.click("Done")
	cy.say("sorry")
	ann.waitForText("Cy (watching): sorry")
	ann.expect("!hiss")
}

func TestTheScoreIsShownAtTheEndAmongThePeopleAndInTheRoom(t *testing.T) {
	addr := startServer(t, 0)
	ann := newHost(t, addr, "Ann", 2)
	bob := dialTable(t, addr, netclient.Options{Name: "Bob"})
	ann.waitForQuestion()
	bob.Resign()
	ann.waitForText("Wins: Ann 1, Bob 0")
	ann.click("Rematch")
	bob.Rematch()
	ann.waitForText("Choose your gestures")
	bob.Resign()
	ann.waitForText("Wins: Ann 2, Bob 0")
	for _, ann.bounds = range windowSizes {
		ann.step()
		ann.checkFit(false)
	}
	ann.click("People")
	ann.expect("2 wins", "0 wins")
	ann.click("Done", "Rematch")
	bob.Close()
	ann.waitForText("Open seat")
	ann.expect("A rematch", "2 wins")
}

func TestAPlayerStopsWaitingForASleepingPhone(t *testing.T) {
	addr := startImpatientServer(t)
	ann := newHost(t, addr, "Ann", 3)
	seatSleepingPhone(t, addr, "Pat")
	ann.waitForText("Stop waiting")
	ann.clockOffset = 10 * time.Minute
	ann.Refresh()
	ann.waitForText("Away, seat kept 49:")
	ann.clockOffset = 0

	ann.click("Start now", "Start")
	ann.waitForQuestion()
	ann.typeText("sw")
	ann.press(input.Enter)
	ann.waitForText("Waiting for Pat")
	ann.checkFit(true)
	ann.click("Stop waiting")
	ann.expect("That wizard forfeits this duel.")
	ann.click("Stop waiting")
	ann.waitForText("Victory")
}

// newCrowdedRoom returns the host of a table of eight, in its room. Six seats are taken by people with long names, of
// whom one is overdue. Two spectators are watching, and there is more chat than fits.
func newCrowdedRoom(t *testing.T) *player {
	t.Helper()
	addr := startImpatientServer(t)
	host := newHost(t, addr, fixture.LongNames[0], duel.MaxWizards)
	for _, name := range fixture.LongNames[1:5] {
		dialTable(t, addr, netclient.Options{Name: name}).Say("I have been practising my Finger of Death all week.")
	}
	seatSleepingPhone(t, addr, fixture.LongNames[5])
	for _, name := range fixture.LongNames[6:8] {
		dialTable(t, addr, netclient.Options{Name: name, Watch: true})
	}
	host.waitForText("2 spectators")
	host.waitForText("Stop waiting")
	return host
}

func TestACrowdedRoomFitsEveryWindow(t *testing.T) {
	host := newCrowdedRoom(t)
	for _, host.bounds = range windowSizes {
		host.step()
		host.checkFit(false)
		host.expect(fixture.LongNames[:6]...)
	}
	host.bounds = scene.Rect{W: 1280, H: 800}
	host.step()
	host.click("2 spectators")
	host.checkFit(false)
	host.expect(fixture.LongNames[:8]...)
}

func TestTheHostRunsATableByFinger(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		host := newCrowdedRoom(t)
		host.usePhone(size)
		host.checkPhoneScreen("the room")
		host.tapControl("room chat", 0)
		host.step(input.Event{Kind: input.Edited, Text: "Hello"})
		host.tap("Send")
		host.waitForText(": Hello")
		host.tapControl("seat", 2)
		host.tap("Remove from the table…")
		host.checkPhoneScreen("removing")
		host.tap("Remove")
		host.waitForText("has removed")
		host.tap("Start now", "Start")
		host.waitUntil("the duel", func() bool { return host.Board() != nil })
		host.tapControl("Menu", 0)
		host.tap("People")
		host.checkPhoneScreen("the people")
	})
}

func TestTheFullestRoomOfARematchFits(t *testing.T) {
	addr := startImpatientServer(t)
	host := newHost(t, addr, fixture.LongNames[0], duel.MaxWizards)
	var guests []*netclient.Client
	for _, name := range fixture.LongNames[1:duel.MaxWizards] {
		guests = append(guests, dialTable(t, addr, netclient.Options{Name: name}))
	}
	host.waitForQuestion()
	for _, guest := range guests {
		guest.Resign()
	}
	host.waitForText("Wins: ")
	for _, host.bounds = range windowSizes {
		host.step()
		host.checkFit(true)
	}
	host.click("Rematch")
	guests[0].Close()
	guests[1].Close()
	for _, guest := range guests[2:] {
		guest.Rematch()
	}
	host.waitForText("Open seat")
	seatSleepingPhone(t, addr, "Pat")
	host.waitForText("Stop waiting")
	for _, host.bounds = range windowSizes {
		host.step()
		host.checkFit(false)
		if leave := host.GUI.Find(widget.ID{Name: "Leave"}); leave.Rect.W < 100 {
			t.Errorf("in %v, Leave has only %v", host.bounds, leave.Rect)
		}
	}
	for _, size := range phoneSizes {
		host.usePhone(size)
		host.checkPhoneScreen("a rematch")
	}
}

func TestAPlayerStopsWaitingByFinger(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		addr := startImpatientServer(t)
		ann := newHost(t, addr, "Ann", 3)
		seatSleepingPhone(t, addr, "Pat")
		ann.waitForText("Stop waiting")
		ann.click("Start now", "Start")
		ann.waitForQuestion()
		ann.typeText("sw")
		ann.press(input.Enter)
		ann.waitForText("Waiting for Pat")
		ann.usePhone(size)
		ann.checkPhoneFit("waiting", []string{"Waiting for Pat…", "Pat…"})
		ann.tap("Stop waiting")
		ann.checkPhoneScreen("asking")
		ann.tap("Stop waiting")
		ann.waitForText("Wins: Ann 1, Pat 0")
	})
}
