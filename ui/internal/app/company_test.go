package app_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// together steps several apps until they all show a text.
func (p *player) together(text string, others ...*player) {
	p.t.Helper()
	p.until(text, func() bool {
		for _, other := range others {
			other.do()
		}
		return p.shows(text) && !slices.ContainsFunc(others, func(other *player) bool { return !other.shows(text) })
	})
}

func still(t *testing.T, home string) *player {
	t.Helper()
	p := open(t, home)
	p.Prefs.Animation = settings.Off
	return p
}

func TestTakingBackChatResigningAndARematch(t *testing.T) {
	p, rival := sitWith(t, 0, false)
	p.Prefs.Animation = settings.Off
	p.typeText("sw")
	p.keys(input.Enter)
	p.await("Take back")
	p.expect("Waiting for Red", "You · ready")
	p.click("Take back")
	p.await("Choose your gestures")
	p.typeText("fd")
	p.keys(input.Enter)
	p.await("Take back")

	p.typeText("tsdf pp") // none of which is a gesture now
	p.keys(input.Enter)
	p.await("Blue: sdf pp")
	rival.Answer(awaitAsked(rival).ID, duel.Answer{})
	if p.await("Turn 2 "); p.made(2) != "FD" {
		t.Errorf("made %s", p.made(2))
	}

	p.click("Menu", "Resign…", "Resign")
	p.await("give up")
	rival.Answer(awaitAsked(rival).ID, duel.Answer{})
	p.await("Defeat")
	rival.Rematch()
	p.await("Red wants a rematch.")
	p.click("Rematch")
	p.await("Turn 1  ·  Choose your gestures")
}

func TestHidingCoversThePlan(t *testing.T) {
	p, rival := sitWith(t, 0, false)
	p.Prefs.Animation = settings.Off
	p.click("Menu", "Hide my gestures")
	// What is on show must not depend on what is planned.
	look := func(letters string) []scene.Mark {
		p.typeText(letters)
		p.mouse(scene.Point{})
		return slices.Clone(p.GUI.Marks)
	}
	if quiet := look("ww"); !slices.Equal(quiet, look("kp")) || !slices.Equal(quiet, look("cck")) {
		t.Error("the plan shows")
	}
	p.keys(input.Backspace, input.Backspace)
	p.typeText("kpv")
	p.expect("Stab at Red", "Shield now")
	p.keys(input.Blur)
	p.expect("Your plan is hidden", "!Stab", "!Shield now")

	// Red stabs and is slow to aim. Meanwhile Blue has been told his own gestures, which Red must not see yet.
	p.keys(input.Enter)
	rival.Answer(awaitAsked(rival).ID, duel.Answer{Gestures: dueltest.Gestures("K-")})
	p.until("his own gestures", func() bool { return len(p.view().Being(2).Moves) == 1 })
	if slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Text == "palm" || m.Text == "P" }) {
		t.Error("the palm shows")
	}
	for range 2 {
		q := awaitAsked(rival)
		rival.Answer(q.ID, q.Usual)
	}
	if p.await("Turn 2 "); !slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Text == "palm" }) {
		t.Error("the palm never shows")
	}
}

func TestTheLobbyAndASpectator(t *testing.T) {
	addr := serve(t, 0)
	ann, bob, cy := still(t, t.TempDir()), still(t, t.TempDir()), still(t, t.TempDir())
	browse := func(p *player, name string) {
		p.Prefs.Name = name
		p.click("Join a duel")
		p.do(input.Event{Kind: input.Pasted, Text: " " + addr + "\r\n"})
		p.click("See the tables")
	}
	browse(ann, "Ann")
	ann.await("There are no tables yet")
	ann.click("New table", "3", "None") // the last None is the password's
	ann.typeText("frogs")
	ann.keys(input.Enter)
	ann.await("Open seat")
	ann.checkFit(false)

	browse(bob, "Bob")
	bob.await("Ann, Apprentice")
	bob.checkFit(false)
	bob.click("Join")
	bob.await("a password is needed")
	bob.typeText("frogs")
	bob.keys(input.Enter)
	bob.together("Choose your gestures", ann)

	cy.Join(addr, netclient.Options{Name: "Cy", Table: 1, Watch: true, Password: "frogs"})
	cy.await("Waiting for Ann and Bob")
	cy.typeText("kk")
	cy.keys(input.Enter, input.Backspace)
	cy.keys(input.Blur)
	cy.typeText("vv")
	cy.keys(input.Blur)
	cy.expect("You are watching", "!End turn", "!hidden")
	ann.click("Menu", "Back to the menu", "Leave")
	cy.await("Away · ")
	ann.await("Continue")
	ann.click("Join a duel", "Recent")
	ann.find(addr)
}

func TestABrokenLinkIsMendedWithThePlanIntact(t *testing.T) {
	home := t.TempDir()
	addr, server := process.ServeIn(t, home, "--bot", "apprentice")
	link, p := proxy.New(t, addr), still(t, t.TempDir())
	p.Join(link.Addr, netclient.Options{Name: "Blue"})
	p.awaitQuestion()
	p.typeText("sw")
	link.CutAfter(0, func() int { return 0 })
	p.keys(input.Enter)
	p.await("The connection to the server was lost. Trying again…")
	link.CutAfter(0, nil)
	if p.await("Turn 2 "); p.made(1) != "SW" {
		t.Errorf("made %s", p.made(1))
	}
	p.expect("!Trying again")

	// Another server borrows the address. The seat is still there when the right one is back.
	process.Kill(server)
	_, other := process.Serve(t, "--listen", addr)
	p.await("that seat is no longer kept")
	p.keys(input.Enter)
	p.await("Continue")
	process.Kill(other)
	_, server = process.ServeIn(t, home, "--listen", addr)
	p.keys(input.Enter)
	p.await("Turn 2  ·  Choose")

	p.click("Menu", "Back to the menu", "Leave")
	process.Kill(server)
	p.await("Continue")
	p.keys(input.Enter)
	p.await("Forget this duel")
	p.click("Forget this duel")
	if _ = p.Close(); p.machine.Unfinished() != nil {
		t.Error("what is left is", p.machine.Unfinished())
	}
}

func TestASeatIsSavedOnceTheDiskAllows(t *testing.T) {
	home := t.TempDir()
	blocker := filepath.Join(home, "tickets")
	_ = os.WriteFile(blocker, nil, 0o600)
	p := still(t, home)
	p.Play("Jose\u0301", []duel.Place{{}, {Bot: "apprentice"}})
	p.await("Your seat cannot be saved")
	p.awaitQuestion()
	_ = os.Remove(blocker)
	p.turn("sw")
	_ = p.Close()
	p = still(t, home)
	p.await("Continue")
	p.keys(input.Enter)
	p.await("Turn 2  ·  Choose")
	p.expect("Jos\u00e9")
}

func TestTheMenuOffersToContinue(t *testing.T) {
	home := t.TempDir()
	p := still(t, home)
	p.click("Duel the apprentice")
	p.awaitQuestion()
	if _ = p.Close(); len(process.Records(home)) != 0 {
		t.Error("a duel that never began is kept")
	}

	p = still(t, home)
	p.click("Duel the apprentice")
	p.awaitQuestion()
	p.turn("sw")
	if got := open(t, home).machine.Unfinished(); got != nil {
		t.Errorf("a second window is offered %v", got)
	}
	_ = p.Close()

	path := process.Record(t, home)
	whole, _ := os.ReadFile(path)
	_ = os.WriteFile(path, []byte(strings.Replace(string(whole), `"format":1`, `"format":7`, 1)), 0o600)
	p = still(t, home)
	p.await("Continue")
	p.click("Continue")
	p.await("from a newer Spellcast")
	p.click("Back to the menu")

	_ = os.WriteFile(path, whole, 0o600)
	p.await("Continue")
	p.keys(input.Enter)
	if p.await("Turn 2  ·  Choose"); p.made(1) != "SW" {
		t.Errorf("made %s", p.made(1))
	}
	p.click("Menu", "Resign…", "Resign")
	p.await("Defeat")
	_ = p.Close()
	if left, _ := filepath.Glob(filepath.Join(home, "t*", "*")); left != nil {
		t.Errorf("%v are left", left)
	}
}

func TestHostingFromTheMenu(t *testing.T) {
	ann, bob := still(t, t.TempDir()), still(t, t.TempDir())
	ann.machine.Executable, ann.bounds = process.Binary(t), scene.Rect{W: 900, H: 480}
	ann.do()
	ann.click("Host a duel", "8")
	ann.checkFit(false)
	ann.click("2", "This machine", "No team", "Team 1", "No team", "Team 1", "Open the table")
	ann.expect("Every wizard is on the same team.")
	ann.click("3", "Open the table")
	ann.await("Your table is open")
	ann.checkFit(false)
	shown := slices.IndexFunc(ann.texts(), func(m scene.Mark) bool { return strings.HasPrefix(m.Text, "127.0.0.1:") })

	bob.Join(ann.texts()[shown].Text, netclient.Options{Name: "Bob"})
	bob.together("Choose your gestures", ann)
	bob.expect("Ally")

	// The host's window closes, and the others play on.
	ann.awaitQuestion()
	ann.typeText("sw")
	ann.keys(input.Enter)
	_ = ann.Close()
	if bob.turn("--"); bob.made(1) != "SW" {
		t.Errorf("the host made %s", bob.made(1))
	}
	_ = bob.Close()
	process.Eventually(t, "the server stopping", func() bool {
		_, err := netclient.List(t.Context(), bob.Prefs.Recent[0], "")
		return err != nil
	})
}
