package ui_test

import (
	"image"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

// pressUntilReopened presses keys in Blue's window, as often as it takes for Red to have a window again.
func (desk *sharedDesktop) pressUntilReopened(keys string) {
	desk.t.Helper()
	process.Eventually(desk.t, "Red's window to be reopened", func() bool {
		desk.selectWindow(0)
		desk.Focus()
		desk.Do(keys + " sleep 0.5")
		return len(desk.processes("join")) == len(playerNames)-1
	})
	desk.waitForWindows()
}

func TestAClosedWindowIsReopenedInMidDuelAndForARematch(t *testing.T) {
	desk := newSharedDesktop(t)
	desk.start("host", "--windows", "4", "--seats", "5", "--turn-limit", "1", "--password", "frogs")
	desk.waitForWindows()
	desk.closeWindow("Red")
	desk.playTurn(0, "sw")
	desk.pressUntilReopened("mousemove 528 481 sleep 0.2 mousedown 1 sleep 0.1 mouseup 1")
	for seat := 1; seat < len(playerNames); seat++ {
		desk.playTurn(seat, "sw")
	}
	process.Eventually(t, "the end", func() bool {
		return !strings.Contains(process.Transcript(t, desk.home), "not over")
	})

	desk.closeWindow("Red")
	for _, seat := range []int{2, 3, 0} {
		place, _ := desk.selectWindow(seat)
		rematch := place.Min.Add(image.Pt(place.Dx()/2+170, place.Dy()/2+164))
		process.Eventually(t, "the end screen", func() bool { return desk.isAccent(rematch) })
		desk.Click(rematch)
	}
	desk.pressUntilReopened("key Tab Tab Return")
	desk.playTurn(1, "fd")
}
