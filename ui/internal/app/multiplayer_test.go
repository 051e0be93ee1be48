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

func TestTakingBackChatResigningAndARematch(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
	p.Prefs.Animation = settings.Off
	p.typeText("sw")
	p.press(input.Enter)
	p.waitForText("Take back")
	p.expect("Waiting for Red", "You · ready")
	p.click("Take back")
	p.waitForText("Choose your gestures")
	p.typeText("fd")
	p.press(input.Enter)
	p.waitForText("Take back")

	p.typeText("tsdf pp") // none of which is a gesture now
	p.press(input.Enter)
	p.waitForText("Blue: sdf pp")
	rival.Answer(nextQuestion(rival).ID, duel.Answer{})
	p.waitForText("Turn 2 ")
	if p.lastGestures(2) != "FD" {
		t.Errorf("made %s", p.lastGestures(2))
	}

	p.click("Menu", "Resign…", "Resign")
	p.waitForText("Defeat")
	rival.Rematch()
	p.waitForText("Red wants a rematch.")
	p.click("Rematch")
	p.waitForText("Turn 1  ·  Choose your gestures")
	p.expect("Blue: sdf pp", "!give up")
}

func TestHidingCoversThePlan(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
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
	p.press(input.Backspace, input.Backspace)
	p.typeText("kpv")
	p.expect("Stab at Red", "Shield now")
	p.press(input.Blur)
	p.expect("Your plan is hidden", "!Stab", "!Shield now")

	// Red stabs and is slow to aim. Meanwhile Blue has been told his own gestures, which Red must not see yet.
	p.press(input.Enter)
	rival.Answer(nextQuestion(rival).ID, duel.Answer{Gestures: dueltest.Gestures("K-")})
	p.waitUntil("his own gestures", func() bool { return len(p.view().Being(2).Moves) == 1 })
	if slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Text == "palm" || m.Text == "P" }) {
		t.Error("the palm shows")
	}
	for range 2 {
		q := nextQuestion(rival)
		rival.Answer(q.ID, q.Usual)
	}
	p.waitForText("Turn 2 ")
	if !slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Text == "palm" }) {
		t.Error("the palm never shows")
	}
}

func TestTheLobbyAndASpectator(t *testing.T) {
	addr := startServer(t, 0)
	ann := newPlayerWithoutAnimation(t, t.TempDir())
	bob := newPlayerWithoutAnimation(t, t.TempDir())
	cy := newPlayerWithoutAnimation(t, t.TempDir())
	browse := func(p *player, name string) {
		p.Prefs.Name = name
		p.click("Join a duel")
		p.step(input.Event{Kind: input.Pasted, Text: " " + addr + "\r\n"})
		p.click("See the tables")
	}
	browse(ann, "Ann")
	ann.waitForText("There are no tables yet")
	ann.click("New table", "3", "None") // the last None is the password's
	ann.typeText("frogs")
	ann.press(input.Enter)
	ann.waitForText("Open seat")
	ann.checkFit(false)

	browse(bob, "Bob")
	bob.waitForText("Ann, Apprentice")
	bob.checkFit(false)
	bob.click("Join")
	bob.waitForText("a password is needed")
	bob.typeText("frogs")
	bob.press(input.Enter)
	bob.waitForTextOnAll("Choose your gestures", ann)

	cy.Join(addr, netclient.Options{Name: "Cy", Table: 1, Watch: true, Password: "frogs"})
	cy.waitForText("Waiting for Ann and Bob")
	cy.typeText("kk")
	cy.press(input.Enter, input.Backspace)
	cy.press(input.Blur)
	cy.typeText("vv")
	cy.press(input.Blur)
	cy.expect("You are watching", "!End turn", "!hidden")
	ann.click("Menu", "Back to the menu", "Leave")
	cy.waitForText("Away · ")
	ann.waitForText("Continue")
	ann.click("Join a duel", "Recent")
	ann.findText(addr)
}

func TestABrokenLinkIsMendedWithThePlanIntact(t *testing.T) {
	home := t.TempDir()
	addr, server := process.ServeIn(t, home, "--bot", "apprentice")
	link, p := proxy.New(t, addr), newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(link.Addr, netclient.Options{Name: "Blue"})
	p.waitForQuestion()
	p.typeText("sw")
	link.CutAfter(0, func() int { return 0 })
	p.press(input.Enter)
	p.waitForText("The connection to the server was lost. Trying again…")
	link.CutAfter(0, nil)
	p.waitForText("Turn 2 ")
	if p.lastGestures(1) != "SW" {
		t.Errorf("made %s", p.lastGestures(1))
	}
	p.expect("!Trying again")

	// Another server borrows the address. The seat is still there when the right one is back.
	process.Kill(server)
	_, other := process.Serve(t, "--listen", addr)
	p.waitForText("that seat is no longer kept")
	p.press(input.Enter)
	p.waitForText("Continue")
	process.Kill(other)
	_, server = process.ServeIn(t, home, "--listen", addr)
	p.press(input.Enter)
	p.waitForText("Turn 2  ·  Choose")

	p.click("Menu", "Back to the menu", "Leave")
	process.Kill(server)
	p.waitForText("Continue")
	p.press(input.Enter)
	p.waitForText("Forget this duel")
	p.click("Forget this duel")
	_ = p.Close()
	if p.machine.Unfinished() != nil {
		t.Error("what is left is", p.machine.Unfinished())
	}
}

func TestASeatIsSavedOnceTheDiskAllows(t *testing.T) {
	home := t.TempDir()
	blocker := filepath.Join(home, "tickets")
	_ = os.WriteFile(blocker, nil, 0o600)
	p := newPlayerWithoutAnimation(t, home)
	p.Play("Jose\u0301", duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}})
	p.waitForText("Your seat cannot be saved")
	p.waitForQuestion()
	_ = os.Remove(blocker)
	p.playTurn("sw")
	_ = p.Close()
	p = newPlayerWithoutAnimation(t, home)
	p.waitForText("Continue")
	p.press(input.Enter)
	p.waitForText("Turn 2  ·  Choose")
	p.expect("Jos\u00e9")
}

func TestTheMenuOffersToContinue(t *testing.T) {
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.startQuickDuel()
	p.waitForQuestion()
	_ = p.Close()
	if len(process.Records(home)) != 0 {
		t.Error("a duel that never began is kept")
	}

	p = newPlayerWithoutAnimation(t, home)
	p.startQuickDuel()
	p.waitForQuestion()
	p.playTurn("sw")
	if got := newPlayer(t, home).machine.Unfinished(); got != nil {
		t.Errorf("a second window is offered %v", got)
	}
	_ = p.Close()

	path := process.Record(t, home)
	whole, _ := os.ReadFile(path)
	_ = os.WriteFile(path, []byte(strings.Replace(string(whole), `"format":1`, `"format":7`, 1)), 0o600)
	p = newPlayerWithoutAnimation(t, home)
	p.waitForText("Continue")
	p.click("Continue")
	p.waitForText("from a newer Spellcast")
	p.click("Back to the menu")

	_ = os.WriteFile(path, whole, 0o600)
	p.waitForText("Continue")
	p.press(input.Enter)
	p.waitForText("Turn 2  ·  Choose")
	if p.lastGestures(1) != "SW" {
		t.Errorf("made %s", p.lastGestures(1))
	}
	p.click("Menu", "Resign…", "Resign")
	p.waitForText("Defeat")
	_ = p.Close()
	if left, _ := filepath.Glob(filepath.Join(home, "t*", "*")); left != nil {
		t.Errorf("%v are left", left)
	}
}

// hostedAddress returns the address that the waiting dialog shows for a table on this machine.
func (p *player) hostedAddress() string {
	isAddress := func(m scene.Mark) bool { return strings.HasPrefix(m.Text, "127.0.0.1:") }
	return p.textMarks()[slices.IndexFunc(p.textMarks(), isAddress)].Text
}

func TestHostingFromTheMenu(t *testing.T) {
	ann, bob := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, t.TempDir())
	ann.machine.Executable = process.Binary(t)
	ann.bounds = scene.Rect{W: 900, H: 480}
	ann.step()
	ann.click("Host a duel", "8")
	ann.checkFit(false)
	ann.click("2", "This machine", "No team", "Team 1", "No team", "Team 1", "Open the table")
	ann.expect("Every wizard is on the same team.")
	ann.click("3", "Open the table")
	ann.waitForText("Your table is open")
	ann.checkFit(false)

	bob.Join(ann.hostedAddress(), netclient.Options{Name: "Bob"})
	bob.waitForTextOnAll("Choose your gestures", ann)
	bob.expect("Ally")

	// The host's window closes, and the others play on.
	ann.waitForQuestion()
	ann.typeText("sw")
	ann.press(input.Enter)
	_ = ann.Close()
	bob.playTurn("--")
	if bob.lastGestures(1) != "SW" {
		t.Errorf("the host made %s", bob.lastGestures(1))
	}
	_ = bob.Close()
	process.Eventually(t, "the server stopping", func() bool {
		_, err := netclient.List(t.Context(), bob.Prefs.Recent[0], "")
		return err != nil
	})
}
