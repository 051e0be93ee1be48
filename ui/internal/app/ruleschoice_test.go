package app_test

import (
	"net"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/handshake"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

func (p *player) pressTimes(count int, kind input.Kind) {
	p.press(slices.Repeat([]input.Kind{kind}, count)...)
}

// expectDuelBy waits for a duel's first question, and fails unless the duel has those rules.
func (p *player) expectDuelBy(want duel.Rules) {
	p.t.Helper()
	p.waitForQuestion()
	if got := p.view().Rules; got != want {
		p.t.Errorf("the rules are %q, want %q", got, want)
	}
}

// serveListing answers every connection with a greeting and one JSON message, and returns its address.
func serveListing(t *testing.T, message string) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			_, _ = conn.Write(handshake.WelcomeFrame().Bytes())
			_, _ = wire.NewReader(conn, wire.MaxFromClient).Read()
			_, _ = conn.Write(wire.Frame{Type: wire.JSONFrameType, Body: append([]byte(message), 0)}.Bytes())
			_ = conn.Close()
		}
	}()
	return l.Addr().String()
}

func TestRulesAreChosenByKeyboardAlone(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.press(input.Down, input.Down, input.Down, input.Enter)
	p.press(input.Tab, input.Tab, input.Tab, input.Enter)
	p.expect("Warlocks, ParaFC, Maladroit")

	p.press(input.Tab, input.Enter)
	p.pressTimes(5, input.Tab)
	p.press(input.Enter, input.Enter)          // 17 hit points
	p.press(input.Tab, input.Tab, input.Enter) // no ParaFC
	p.pressTimes(5, input.Tab)
	p.press(input.Down, input.Down, input.Right, input.Right, input.Up, input.Left)
	p.typeText(" ")
	p.press(input.Enter)
	p.expect("Quick duel")

	p.press(input.Enter)
	p.expectDuelBy("warlocks,maladroit,hp=17,ban=delayed-effect")
}

func TestChosenRulesAreRemembered(t *testing.T) {
	home := t.TempDir()
	p := newPlayer(t, home)
	p.click("Quick duel", "Warlocks", "Customise", "Haste", "Done", "Back")
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}

	p = newPlayerWithoutAnimation(t, home)
	p.click("Quick duel")
	p.expect("Warlocks, ParaFC, Maladroit, no Haste")
	p.click("Classic", "Begin")
	p.expectDuelBy("classic,ban=haste")
}

func TestTheRulesDialogAcceptsOnlyRulesWithASpell(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Rules = "eclipse"
	p.click("Quick duel", "Customise", "Warlocks", "Missile", "Cancel")
	p.expect("The original game.")

	p.click("Customise", "None", "Done")
	p.press(input.Enter)
	p.expect("Allow at least one spell.")
	p.click("Raise Dead", "Done")
	if p.Prefs.Rules != "classic,only=raise-dead" {
		t.Errorf("the rules are %q", p.Prefs.Rules)
	}
	p.click("Warlocks") // These rules have no Raise Dead.
	if p.Prefs.Rules != "warlocks,parafc,maladroit" {
		t.Errorf("the rules are %q", p.Prefs.Rules)
	}
	p.click("Customise", "Fear", "All", "Classic", "Done")
	if p.Prefs.Rules != "" {
		t.Errorf("the rules are %q", p.Prefs.Rules)
	}
}

func TestStartingHitPointsStayWithinTheirLimits(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.click("Quick duel", "Customise", "−5", "−5", "−5", "−1", "Done")
	p.expect("Classic, 1 hit point")
	p.click("Customise")
	p.click(slices.Repeat([]string{"+5"}, 11)...)
	p.click("Done")
	p.expect("Classic, 50 hit points")
}

func TestTheLongestRulesFitEveryDialog(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Rules = "warlocks,parafc,maladroit,parafdf,hp=50,ban=remove-enchantment+summon-fire-elemental"
	for _, p.bounds = range windowSizes {
		p.step()
		for _, dialog := range []string{"Quick duel", "Host a duel"} {
			p.click(dialog)
			p.checkFit(false)
			p.click("Customise")
			p.checkFit(false)
			p.click("Classic")
			p.checkFit(false)
			p.press(input.Escape, input.Escape)
		}
	}
}

func TestAnUnfinishedDuelShowsAndKeepsItsRules(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Quick duel", "Warlocks", "Begin")
	p.waitForQuestion()
	p.playTurn("sw")
	p.click("Menu", "Back to the menu")
	p.waitForText("Continue")
	p.mouse(p.findText("Continue"))
	p.expect("Maladroit)")
	p.click("Continue")
	p.expectDuelBy("warlocks,parafc,maladroit")
}

func TestATableMadeInTheLobbyHasItsRulesForEveryPlayer(t *testing.T) {
	const rules = "warlocks,parafc,maladroit"
	addr := startServer(t, 0)
	bobsHome := t.TempDir()
	ann, bob := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, bobsHome)
	ann.browse(addr, "")
	ann.click("New table", "Warlocks", "Open the table")
	ann.waitForText("seats are taken")
	ann.expect("Warlocks, ParaFC, Maladroit")

	bob.Prefs.Name = "Bob"
	bob.browse(addr, "")
	bob.expect("Warlocks, ParaFC, Maladroit")
	bob.checkFit(false)
	bob.click("Join")
	bob.expectDuelBy(rules)
	ann.expectDuelBy(rules)

	// Bob's ticket and his own copy of the duel name the rules too.
	for _, p := range []*player{ann, bob} {
		p.typeText("sw")
		p.press(input.Enter)
	}
	bob.waitForTextOnAll("Turn 2", ann)
	bob.click("Menu", "Back to the menu", "Leave")
	bob.waitForText("Continue")
	bob.mouse(bob.findText("Continue"))
	bob.expect("Maladroit)")
	draft, err := record.Read(process.Record(t, bobsHome))
	if err != nil || draft.Header.Ruleset != rules || !draft.Header.Witnessed {
		t.Errorf("Bob's copy is %+v, %v", draft, err)
	}
}

func TestAHostedTableHasItsRules(t *testing.T) {
	ann, bob := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, t.TempDir())
	ann.machine.Executable = process.Binary(t)
	ann.bounds = scene.Rect{W: 900, H: 480}
	ann.step()
	ann.click("Host a duel", "8", "Warlocks", "Open the table")
	ann.waitForText("Your table is open")
	ann.expect("Warlocks, ParaFC, Maladroit")
	ann.checkFit(false)

	bob.Join(ann.hostedAddress(), netclient.Options{Name: "Bob", Hackfest: true})
	bob.waitForText("hackfest dialect does not")
	bob.Join(ann.hostedAddress(), netclient.Options{Name: "Bob"})
	bob.expectDuelBy("warlocks,parafc,maladroit")
}

func TestAnOlderServersLobbyOffersOnlyTheClassicRules(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Rules = "warlocks"
	p.browse(serveListing(t, `{"type":"tables","tables":[],"total":0}`), "")
	p.click("New table")
	p.expect("Classic only", "!Warlocks")
	p.checkFit(false)
}

func TestANewerServersRulesAreListedButNotOffered(t *testing.T) {
	const listing = `{"type":"tables","tables":` +
		`[{"id":1,"stage":"filling","seats":[{"name":"Ann"},{}],"rules":"eclipse"}]}`
	p := newPlayer(t, t.TempDir())
	p.browse(serveListing(t, listing), "")
	p.click("Watch")
	p.expect("Ann", "Needs a newer Spellcast", "1 seat open")
	p.checkFit(false)
}
