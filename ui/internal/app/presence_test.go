package app_test

// These tests are about what a player sees of the other people at a table, and about leaving them for a while.

import (
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// planMissileAtSelf plays a turn, and then ends a second turn with a Missile that is not aimed at its usual subject.
func planMissileAtSelf(p *player, rival *netclient.Client) {
	p.Prefs.Animation = settings.Off
	rival.Answer(nextQuestion(rival).ID, duel.Answer{})
	p.playTurn("s-")
	p.typeText("d-")
	p.click("Left hand", "You")
	p.press(input.Enter)
	p.waitForText("Take back")
}

func TestAnEndedTurnNeedsNothingMoreFromItsPlayer(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
	planMissileAtSelf(p, rival)
	p.click("Menu", "Back to the menu", "Leave")
	p.waitForText("Continue")
	rival.Answer(nextQuestion(rival).ID, duel.Answer{})
	if _, isNextTurn := nextQuestion(rival).Ask.(duel.AskGestures); !isNextTurn {
		t.Fatal("the next turn has not begun")
	}
	p.click("Continue")
	p.waitForText("Turn 3  ·  Choose your gestures")
	if hp := p.view().Being(p.view().You).HP; hp != 14 {
		t.Errorf("the player has %d hit points", hp)
	}
}

func TestAReturningPlayerSeesHisGesturesAndCanTakeHisPlanBack(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
	planMissileAtSelf(p, rival)
	p.click("Menu", "Back to the menu", "Leave")
	p.waitForText("Continue")
	p.click("Continue")
	p.waitForText("Take back")
	p.waitUntil("the submitted gesture", func() bool {
		return slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Text == "digit-left" })
	})
	p.click("Take back")
	p.waitForText("Missile at you")
}

func TestTheClockShowsAfterTheTurnIsEndedAndTheLogSaysWhoRanOut(t *testing.T) {
	p, rival := newPlayerWithRival(t, 600, false)
	p.Prefs.Animation = settings.Off
	p.typeText("s-")
	p.press(input.Enter)
	p.waitForText("Take back")
	p.clockOffset = 5 * time.Minute
	p.waitForText("Waiting for Red  ·  4:")

	p.clockOffset = 0
	rival.Answer(nextQuestion(rival).ID, duel.Answer{})
	p.waitForText("Turn 2  ·  Choose")
	p.clockOffset = 10 * time.Minute
	p.waitForText("Turn 2 Blue ran out of time in turn 2.")
}

func TestChatKeepsTheKeyboardWhenTheDuelEnds(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
	p.Prefs.Animation = settings.Off
	p.typeText("tnearly ")
	rival.Resign()
	p.waitForText("The duel is over")
	p.typeText("a draw then")
	p.expect("!Victory")
	p.press(input.Enter)
	p.waitForText("Victory")
	p.click("See the board")
	p.waitForText("Blue: nearly a draw then")
}

func TestTheAwayTimeIsTheServersOwn(t *testing.T) {
	addr, _ := process.Serve(t, "--away-time", "168h")
	ann, bob := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, t.TempDir())
	ann.Join(addr, netclient.Options{Name: "Ann"})
	bob.Join(addr, netclient.Options{Name: "Bob"})
	ann.waitForTextOnAll("Choose your gestures", bob)
	ann.click("Menu", "Back to the menu")
	ann.expect("waiting for 7 days")
	ann.click("Leave")
	bob.waitForText("Away · 7 days")
}

func TestPlayersSeeHowManyWatchAndSpectatorsThatTheyAreNotHeard(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice")
	ann, cy := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerWithoutAnimation(t, t.TempDir())
	ann.Join(addr, netclient.Options{Name: "Ann"})
	ann.waitForQuestion()
	ann.expect("!watching")
	cy.Join(addr, netclient.Options{Name: "Cy", Watch: true})
	cy.waitForText("The players cannot hear spectators.")
	ann.waitForText("1 person is watching.")
	ann.checkFit(false)
	ann.bounds = scene.Rect{W: 900, H: 480}
	ann.waitForText("1 watching")
	ann.checkFit(false)
}

func TestChatKeepsTheKeyboardWhileARematchWaits(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
	p.Prefs.Animation = settings.Off
	rival.Resign()
	p.waitForText("Victory")
	p.click("Rematch")
	p.typeText("tone more, ")
	rival.Close()
	p.waitUntil("the table to fill", func() bool { return p.Board().Table().CanBegin })
	p.typeText("please")
	p.press(input.Enter)
	p.waitForText("Seat a bot")
	p.checkFit(false)
	p.click("Seat a bot", "Druid")
	p.waitForText("Turn 1  ·  Choose your gestures")
	p.expect("Druid")
	p.expectWords(narrate.Text("one more, please"))
}

func TestLeavingWarnsOfATurnThatADeadLinkHasNotCarried(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice")
	link, p := proxy.New(t, addr), newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(link.Addr, netclient.Options{Name: "Blue"})
	p.waitForQuestion()
	p.click("Menu", "Back to the menu")
	p.expect("!has not reached")
	p.click("Fight on")
	link.Freeze(true)
	p.typeText("sw")
	p.press(input.Enter)
	p.click("Menu", "Back to the menu")
	p.expect("Your turn has not reached the server.")
	p.checkFit(false)
}
