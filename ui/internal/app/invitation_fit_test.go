package app_test

import (
	"os"
	"path/filepath"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// crowdedTable returns a table of eight with one open seat, whose players have long names.
func crowdedTable(t *testing.T) linkedTable {
	t.Helper()
	terms := duel.Terms{Seats: make([]duel.Place, duel.MaxWizards), Rules: "warlocks,parafc", TurnSeconds: 60}
	table := newLinkedTable(t, t.TempDir(), terms)
	for _, name := range fixture.LongNames[:duel.MaxWizards-2] {
		seatRival(t, table.link, netclient.Options{Name: name, KnownRules: []string{"warlocks", "parafc"}})
	}
	return table
}

// checkFieldIsAboveKeyboard fails unless a text field is being edited in the upper half of the window.
func (p *player) checkFieldIsAboveKeyboard() {
	p.t.Helper()
	for range 3 {
		p.step()
	}
	if _, field := p.GUI.EditedField(); field.Empty() || field.Bottom() > p.bounds.H/2 {
		p.t.Errorf("the field is at %v", field)
	}
}

func TestTheInvitationFitsEveryWindow(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.openLink(crowdedTable(t).link, "1 seat is open")
	p.typeText("Ann")
	p.press(input.Enter)
	p.waitForText("has that name")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(true)
	}
}

func TestTheHostDialogSaysWhoCanOpenTheLink(t *testing.T) {
	t.Setenv(webdir.EnvVar, t.TempDir())
	p := newPlayer(t, t.TempDir())
	p.bounds = windowSizes[0]
	p.step()
	p.click("Host a duel", "8", "By a link")
	p.waitForText(webdir.BuildCommand)
	p.checkFit(false)
	p.press(input.Escape)

	t.Setenv(webdir.EnvVar, writeWebBuild(t))
	p.click("Host a duel", "8", "By a link")
	p.expect("only on this machine")
	p.checkFit(false)
	p.click("The network")
	p.expect("Anyone on your network who has the link")
	p.checkFit(false)
}

func TestAPhoneOpensALinkAndTakesASeat(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.openLink(crowdedTable(t).link, "1 seat is open")
		p.checkPhoneScreen("invitation")
		p.tapControl("name", 0)
		p.checkFieldIsAboveKeyboard()
		p.typeText("Ann")
		p.tap("Take a seat")
		p.waitForText("has that name")
		p.checkPhoneScreen("refusal")
		p.typeText("Zed")
		p.tap("Take a seat")
		p.waitUntil("the duel", func() bool { return p.Board() != nil })
	})
}

func TestAPhoneFindsTheLobbyAndMakesATable(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		table := crowdedTable(t)
		for _, name := range []string{"Bob", "Cy", "Di", "Ed", "Flo"} {
			seatRival(t, table.addr, netclient.Options{Name: name, Password: "frogs", Make: new(tableOf(2))})
		}
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.openLink(netaddr.WithoutSecrets(table.link), "See the tables")
		p.checkPhoneScreen("join")
		p.tapControl("name", 0)
		p.typeText("Zed")
		p.tapControl("password", 0)
		p.checkFieldIsAboveKeyboard()
		p.typeText("frogs")
		p.tap("See the tables")
		p.waitForText("Flo")
		p.checkPhoneScreen("lobby", "Ann")

		p.tap("New table", "8")
		p.checkPhoneScreen("new table")
		p.tap("Open the table")
		p.waitUntil("the table", func() bool { return !p.shows("Open the table") && p.shows("Open seat") })
	})
}

func TestTheHostDialogFitsAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.click("Host a duel")
		p.usePhone(size)
		p.tap("8", "The network", "By a link")
		p.checkPhoneScreen("host")
		p.tapControl("password", 0)
		p.checkFieldIsAboveKeyboard()
	})
}

// writeWebBuild returns a folder that passes for the browser build.
func writeWebBuild(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "index.html"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAGuestsPhoneKeepsTheLinkBehindAButton(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.Join(newLinkedTable(t, t.TempDir(), tableOf(4)).link, netclient.Options{Name: "Bob"})
		p.waitForText("Open seat")
		p.expect("Ann's table", "!key=", "!Copy link")
		p.checkPhoneScreen("guest's room")
		p.tap("Invite a friend")
		p.expect("key=", "Copy link")
	})
}

func TestAServerThatDoesNotAnswerFitsAPhone(t *testing.T) {
	table := newLinkedTable(t, t.TempDir(), tableOf(2))
	process.Kill(table.server)
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.openLink(table.link, "No answer")
		p.expect("may have closed", "!Take a seat", "!Your name", "!Cannot reach")
		p.checkPhoneScreen("no answer")
	})
}
