package ui_test

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

func TestAClosedWindowIsReopenedInMidDuelAndForARematch(t *testing.T) {
	desk := newSharedDesktop(t)
	desk.start("host", "--windows", "4", "--seats", "5", "--turn-limit", "1", "--password", "frogs")
	desk.waitForWindows()
	desk.closeWindow("Red")
	desk.playTurn(0, "sw")
	blue, _ := desk.selectWindow(0)
	reopenButton := image.Pt(blue.Max.X-420, blue.Max.Y-34)
	desk.Click(reopenButton)
	desk.waitForWindows()
	for seat := 1; seat < len(playerNames); seat++ {
		desk.playTurn(seat, "sw")
	}
	process.Eventually(t, "the end", func() bool {
		return !strings.Contains(process.Transcript(t, desk.home), "not over")
	})

	desk.closeWindow("Red")
	var rematchButton image.Point
	for _, seat := range []int{2, 3, 0} {
		place, _ := desk.selectWindow(seat)
		rematchButton = image.Pt(place.Min.X+place.Dx()/2+180, place.Max.Y-30)
		process.Eventually(t, "the end screen", func() bool { return desk.isAccent(rematchButton) })
		desk.Click(rematchButton)
		// A busy window reads the pointer's position late, so the pointer must stay until the click has had its effect.
		process.Eventually(t, "the rematch to be asked for", func() bool { return !desk.isAccent(rematchButton) })
	}
	process.Eventually(t, "the table to wait for Red", func() bool {
		states, _ := filepath.Glob(filepath.Join(desk.home, "tables", "*.json"))
		state, _ := os.ReadFile(states[0])
		return bytes.Contains(state, []byte(`"rematch"`))
	})
	reopenInRoom := blue.Min.Add(image.Pt(554, 219))
	desk.Click(reopenInRoom)
	desk.waitForWindows()
	desk.playTurn(1, "fd")
}
