package ui_test

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/scene"
)

// A rival is a client in the second seat. It makes no gestures, and sees what the window really sent.
type rival struct {
	*netclient.Client
	view duel.View
}

// joinAsRival joins once the window has taken the first seat.
func joinAsRival(t *testing.T, addr string) *rival {
	t.Helper()
	r := &rival{}
	process.Eventually(t, "the window to take a seat", func() bool {
		client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Rival"})
		if err != nil {
			t.Fatal(err)
		}
		if seated, _ := (<-client.Updates()).(netclient.Seated); seated.Wizard != 2 {
			client.Close()
			time.Sleep(100 * time.Millisecond)
			return false
		}
		r.Client = client
		return true
	})
	t.Cleanup(r.Close)
	return r
}

// playTurn plays on until the next turn begins or the duel ends, and returns the window's gestures.
func (r *rival) playTurn(t *testing.T) (made duel.Gestures) {
	t.Helper()
	for ended := false; !r.view.Over; {
		switch u := (<-r.Updates()).(type) {
		case nil:
			t.Fatal(r.Err())
		case netclient.Asked:
			r.Answer(u.Question.ID, u.Question.Usual)
		case netclient.Happened:
			_ = r.view.Apply(u.Event)
			switch e := u.Event.(type) {
			case duel.Gestured:
				if e.Wizard == 1 {
					made = e.Gestures
				}
			case duel.TurnEnded:
				ended = true
			case duel.TurnBegan:
				if ended {
					return made
				}
			}
		}
	}
	return made
}

func TestAWholeDuelByPressDragRelease(t *testing.T) {
	for name, flags := range map[string][]string{"JSON": nil, "hackfest": {"--hackfest"}} {
		t.Run(name, func(t *testing.T) {
			addr, _ := process.Serve(t)
			w := launch(t, append([]string{"join", addr, "--name", "Ann"}, flags...)...)
			r := joinAsRival(t, addr)

			// A goblin, a Missile, stabs, a Lightning Bolt and Quick Lightning make 15 in eight turns.
			for turn, letters := range strings.Fields("SD FF WF KD WD DS DD CC") {
				want := dueltest.Gestures(letters)
				w.waitForSlot(duel.Right, duel.Nothing)
				toPick := []duel.Hand{duel.Left, duel.Right}
				if want.Left == duel.Clap { // Picking a clap sets both hands.
					toPick = toPick[:1]
				}
				for _, hand := range toPick {
					w.dragTo(hand, want.Of(hand))
					w.Do("mouseup 1")
					w.waitForNoSelector()
					w.waitForSlot(hand, want.Of(hand))
				}
				w.waitForColour("End turn", w.endTurnButton(), colours.Accent)
				w.Click(toPixel(w.endTurnButton()))
				if got := r.playTurn(t); got != want {
					t.Fatalf("turn %d: the window sent %v, not %v", turn+1, got, want)
				}
			}
			if !slices.Equal(r.view.Winners, []duel.ID{1}) {
				t.Fatalf("the winners are %v, and the rival has %d hit points", r.view.Winners, r.view.Being(2).HP)
			}

			// This end of Rematch lies beyond End turn, which has the same colour and may still be on the display.
			rematch := scene.Point{X: 1050, Y: 759}
			w.waitForColour("Rematch", rematch, colours.Accent)
			w.Click(toPixel(rematch))
			joinAsRival(t, addr)
			w.waitForSlot(duel.Left, duel.Nothing)
		})
	}
}

func TestTheFirstStartLeadsThroughALesson(t *testing.T) {
	home := stillHome(t)
	w, _ := launchIn(t, home)
	w.waitForColour("the welcome", learnButton, colours.Accent)
	w.Click(toPixel(learnButton))
	slot := w.slot(duel.Left)
	for _, keys := range []string{"s minus", "d minus", "p minus"} {
		w.waitForColour("the pointer", scene.Point{X: slot.Centre().X, Y: slot.Y - 3}, colours.Good)
		w.Do("key --delay 100 " + keys + " Return")
		w.StablePicture(wholeWindow)
	}
	process.Eventually(t, "the lesson to be passed", func() bool {
		return slices.Equal(settingsfile.Peek(home).Lessons, []string{"missile"})
	})
}

func TestAReplayIsScrubbedAndPlayedOn(t *testing.T) {
	w := launch(t, "replay", "../assets/lessons/3-overlap.duel")
	last := w.layout.Lanes[1].Tile(duel.Left, 1)
	edge := scene.Point{X: last.Right() - 2, Y: last.Centre().Y}
	bar := w.layout.PlanBar
	w.waitForColour("Play", scene.Point{X: bar.X + 106, Y: bar.Centre().Y - 13}, colours.Accent)
	w.Move(toPixel(scene.Point{X: bar.X + 350, Y: bar.Centre().Y}))
	emptyTile := w.Pixel(toPixel(edge))
	w.Do("mousedown 1")
	// A busy window reads the pointer's position late, so the pointer must stay until the press has had its effect.
	process.Eventually(t, "a later turn", func() bool { return w.Pixel(toPixel(edge)) != emptyTile })
	if isColour(w.Pixel(toPixel(edge)), colours.Digit) {
		t.Fatal("the press alone shows a Digit, so the drag would prove nothing")
	}
	w.Move(image.Pt(1270, 20))
	w.waitForColour("the last Digit", edge, colours.Digit)
	w.Do("mouseup 1")
	w.Do("key Left") // Two presses of an arrow key would count as one if they fell in the same tick.
	older := w.layout.Lanes[1].Tile(duel.Left, 2)
	w.waitForColour("the turn before", scene.Point{X: older.Right() - 2, Y: older.Centre().Y}, colours.Snap)
	w.Do("key Left")
	w.waitForColour("the second Snap", edge, colours.Snap)

	w.Click(toPixel(w.endTurnButton()))
	w.waitForColour("Begin", scene.Point{X: 880, Y: 492}, colours.Accent)
	w.Do("key Return")
	w.waitForSlot(duel.Left, duel.Nothing)
	w.waitForColour("the same Snap, in a duel", edge, colours.Snap)
}

func TestTheMainButtonLeadsThroughTheMapToADuel(t *testing.T) {
	w := launchAtMenu(t)
	w.Click(toPixel(firstTitleButton))
	w.waitForColour("Learn the spells", scene.Point{X: 930, Y: 738}, colours.Accent)
	w.Click(image.Pt(1198, 745)) // This is Duel, beside that button.
	w.waitForSlot(duel.Left, duel.Nothing)
	w.Do("type ss")
	w.waitForSlot(duel.Right, duel.Snap)
	w.Do("key Return")
	w.waitForSlot(duel.Right, duel.Nothing) // the apprentice has answered, and it is turn 2
}

// The selector's other cases need no real window, and are tested in package app.
func TestTheSelectorWithARealMouseAndFocus(t *testing.T) {
	w := launch(t, "play")
	w.waitForSlot(duel.Left, duel.Nothing)

	w.Click(toPixel(w.slot(duel.Left).Centre())) // so quick that the press and the release share a tick
	w.Click(w.waitForSelectorRow(duel.Wave))
	w.waitForSlot(duel.Left, duel.Wave)
	w.waitForNoSelector()

	w.dragTo(duel.Left, duel.Snap)
	w.Do("mousemove 1390 890 sleep 0.1 mouseup 1") // outside the window
	w.waitForNoSelector()
	w.waitForSlot(duel.Left, duel.Wave)

	w.dragTo(duel.Left, duel.Snap)
	w.Blur()
	w.waitForNoSelector()
	w.Do("mouseup 1")
	w.waitForSlot(duel.Left, duel.Wave)
}

// The renderer redraws only what has changed, so a mistake there would leave traces on the screen.
func TestRedrawingInPartsLeavesNoTrace(t *testing.T) {
	w := launch(t, "join", fixture.Duel("SW FW WP SD", "WS SW SW CC").Serve(t))
	w.Resize(1371, 857) // a scale that puts edges between pixels
	window := image.Rect(0, 0, 1371, 857)
	w.Blur() // That stops idle motion, so that the picture comes to rest.
	w.StablePicture(window)
	w.Focus()
	w.Do("mousemove 600 100 sleep 0.2 type dd")
	w.Do("sleep 0.2 key Return sleep 0.5 mousemove 700 700 sleep 0.2 mousemove 5 5")
	w.Blur()
	inParts := w.StablePicture(window)
	w.Resize(1280, 800)
	w.StablePicture(window)
	w.Resize(1371, 857)
	if !bytes.Equal(inParts.Pix, w.StablePicture(window).Pix) {
		t.Error("the window differs from one that is painted afresh")
	}
}
