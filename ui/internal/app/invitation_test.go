package app_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A linkedTable is a table of a real server that serves the web on the loopback.
type linkedTable struct {
	link   string
	host   *netclient.Client
	addr   string
	server *exec.Cmd
}

// newLinkedTable starts a server that has the password "frogs", and has Ann make a table there on those terms.
func newLinkedTable(t *testing.T, home string, terms duel.Terms) linkedTable {
	t.Helper()
	addr, cmd := process.ServeIn(t, home, "--web", ":0", "--password", "frogs")
	options := netclient.Options{Name: "Ann", Password: "frogs", Make: &terms, Stay: true}
	host, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	seated, _ := (<-host.Updates()).(netclient.Seated)
	if seated.Link == "" {
		t.Fatalf("Ann has no link: %v", host.Err())
	}
	return linkedTable{link: seated.Link, host: host, addr: addr, server: cmd}
}

func tableOf(seats int) duel.Terms { return duel.Terms{Seats: make([]duel.Place, seats)} }

// openLink opens a link, and waits for a text.
func (p *player) openLink(link, text string) {
	p.t.Helper()
	p.OpenLink(link)
	p.waitForText(text)
}

func TestALinkShowsItsTableAndSeatsThePlayerUnderHisName(t *testing.T) {
	terms := duel.Terms{Seats: make([]duel.Place, 3), Rules: "classic,hp=20", TurnSeconds: 60}
	table := newLinkedTable(t, t.TempDir(), terms)
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.openLink(table.link, "2 seats are open")
	p.expect("Ann's table", "20 hit points", "a turn", "!Password")

	seatRival(t, table.link, netclient.Options{Name: "Bob", KnownRules: []string{"hp"}})
	p.waitForText("1 seat is open")
	p.expect("Bob")
	p.typeText("Cy")
	p.press(input.Enter)
	p.waitForQuestion()

	p.click("Menu", "Invite a friend")
	_, fragment, _ := strings.Cut(table.link, "#")
	p.expect(fragment, "only on this machine")
	if name := p.savedName(); name != "Cy" {
		t.Errorf("the remembered name is %s", name)
	}
}

func TestATakenNameIsAskedForAgain(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.openLink(table.link, "1 seat is open")
	p.typeText("ann")
	p.press(input.Enter)
	p.waitForText("has that name")
	p.typeText("Bob")
	p.click("Take a seat")
	p.waitForQuestion()
	p.expect("Bob")
}

func TestALinkToAFullTableOffersWatching(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.openLink(table.link, "1 seat is open")
	seatRival(t, table.link, netclient.Options{Name: "Bob"})
	p.waitForText("you can watch")
	p.expect("!Take a seat")
	p.typeText("Wat")
	p.press(input.Enter)
	p.waitUntil("the duel", func() bool { return p.Board() != nil })
	if p.view().You != duel.Nobody {
		t.Errorf("the player is wizard %d", p.view().You)
	}
}

func TestASpectatorsLinkWatchesUnlessThePlayerTakesASeat(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	watcher, sitter := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, t.TempDir())
	watcher.openLink(table.link+"&watch", "1 seat is open")
	watcher.typeText("Wat")
	watcher.press(input.Enter)
	sitter.openLink(table.link+"&watch", "1 watching")
	sitter.typeText("Sid")
	sitter.click("Take a seat")
	sitter.waitForQuestion()
}

func TestALinkToAClosedTableSaysSo(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	p := newPlayer(t, t.TempDir())
	p.openLink(table.link, "1 seat is open")
	table.host.CloseTable()
	p.waitForText("This table has closed")
	p.expect("Ask for a new link", "!Take a seat")
	p.checkFit(false)
	p.click("Go to the menu")
	p.expect("!This table has closed")

	p.openLink(table.link[:len(table.link)-5], "copy the whole link")
}

func TestALinkWaitsForAServerThatDoesNotAnswer(t *testing.T) {
	home := t.TempDir()
	table := newLinkedTable(t, home, tableOf(3))
	process.Eventually(t, "the table to be saved", func() bool { return len(server.TableStore(home).Names()) > 0 })
	process.Kill(table.server)
	p := newPlayer(t, t.TempDir())
	p.openLink(table.link, "The table may have closed")
	_, key, _ := strings.Cut(table.link, "key=")
	p.expect("Go to the menu", "!Take a seat", "!Watch", "!Your name", "!You are invited", "!Cannot reach")
	p.checkFit(false)
	p.click("Details")
	p.expect("Cannot reach", "!may have closed", "!"+key)

	web := strings.Trim(strings.TrimPrefix(netaddr.WithoutSecrets(table.link), "http:"), "/")
	process.ServeIn(t, home, "--listen", table.addr, "--web", web, "--password", "frogs")
	p.waitForText("2 seats are open")
	p.expect("Take a seat", "!Cannot reach")
}

func TestALinkWithNoKeyAsksForThePassword(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	p := newPlayerWithoutAnimation(t, t.TempDir())
	keyless, _, _ := strings.Cut(table.link, "&key=")
	p.openLink(keyless, "needs a password")
	p.typeText("Bob")
	p.press(input.Tab)
	p.typeText("toads")
	p.press(input.Enter)
	p.waitForText("not the password")
	p.typeText("frogs")
	p.press(input.Enter)
	p.waitForQuestion()
}

func TestALinkLeadsStraightBackToThePlayersSeat(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.openLink(table.link, "1 seat is open")
	p.typeText("Bob")
	p.press(input.Enter)
	p.waitForQuestion()
	p.OpenLink(table.link)
	p.step()
	p.expect("!Your name", "!Follow the link?")
	p.openLink(newLinkedTable(t, t.TempDir(), tableOf(2)).link, "Follow the link?")
	p.click("Stay")
	p.expect("Choose your gestures")
	_ = p.Close()

	p = newPlayerWithoutAnimation(t, home)
	p.OpenLink(table.link)
	p.waitForQuestion()
	if p.view().You != 2 {
		t.Errorf("the player is wizard %d", p.view().You)
	}
}

func TestAPastedLinkJoinsAndItsSecretIsNotRemembered(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.click("Join a duel")
	long := strings.Replace(table.link, "#", "?tracking="+strings.Repeat("x", 400)+"#", 1)
	p.step(input.Event{Kind: input.Pasted, Text: " " + long + "\n"})
	p.press(input.Enter)
	p.waitForQuestion()
	_ = p.Close()

	saved, err := os.ReadFile(filepath.Join(home, "settings.toml"))
	_, key, _ := strings.Cut(table.link, "key=")
	if err != nil || strings.Contains(string(saved), key) || !strings.Contains(string(saved), "http://127.0.0.1:") {
		t.Errorf("%v in the settings:\n%s", err, saved)
	}
}

func TestALinkAsksForANameOnlyIfNoneHasBeenChosen(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(3))
	p := newPlayer(t, t.TempDir())
	p.openLink(table.link, "2 seats are open")
	p.expect("Your name Type a name")
	p.click("Take a seat")
	p.expect("Please type your name first")
	p.typeText("Cy")
	p.expect("Your name Cy")
	p.click("Go to the menu")

	p.Prefs.Name = "Annabelle"
	p.openLink(table.link, "2 seats are open")
	p.expect("Annabelle", "!Type a name")
}

func TestTakeASeatStaysPutOnAPhoneWhenATableOfTwoArrives(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.OpenLink(table.link)
		p.BuildScene() // With no tick, the server's answer cannot have been taken.
		p.expect("Calling the server")
		before := p.findText("Take a seat")
		p.waitForText("1 seat is open")
		if after := p.findText("Take a seat"); after != before {
			t.Errorf("the button has moved from %v to %v", before, after)
		}
	})
}
