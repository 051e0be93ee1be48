package ui_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
)

var colours = themes.Default().Palette

// A sitter works the real program through the X server, and knows only what its pixels show.
type sitter struct {
	*xvfb.Display
	t      *testing.T
	layout board.Layout
}

func newSitter(t *testing.T) *sitter {
	t.Helper()
	return &sitter{xvfb.Open(t, 1400, 900), t, board.Arrange(scene.Rect{W: 1280, H: 800}, 2, 1)}
}

func sit(t *testing.T, args ...string) *sitter {
	t.Helper()
	s, _ := seatedAt(t, t.TempDir(), args...)
	return s
}

func seatedAt(t *testing.T, home string, args ...string) (*sitter, *exec.Cmd) {
	t.Helper()
	s, cmd := newSitter(t), process.CommandIn(t, home, append(args, "--mute")...)
	s.Launch(cmd, 1280, 800)
	return s, cmd
}

func at(p scene.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }

func (s *sitter) slot(hand duel.Hand) scene.Rect { return s.layout.Lanes[1].Tile(hand, 0) }

// await waits for a pixel to take one of the colours, give or take the warmth of a pointer over it.
func (s *sitter) await(what string, p scene.Point, want color.NRGBA) {
	s.t.Helper()
	process.Eventually(s.t, what, func() bool { return alike(s.Pixel(at(p)), want) })
}

func alike(got, want color.NRGBA) bool {
	near := func(a, b color.NRGBA) bool {
		return max(a.R, b.R)-min(a.R, b.R) < 3 && max(a.G, b.G)-min(a.G, b.G) < 3 && max(a.B, b.B)-min(a.B, b.B) < 3
	}
	return near(got, want) || near(got, scene.Mix(want, colours.Text, 0.09))
}

func tileColour(g duel.Gesture) color.NRGBA {
	return []color.NRGBA{colours.Field, colours.Fingers, colours.Palm, colours.Snap, colours.Wave, colours.Digit, colours.Clap, colours.Stab}[g]
}

// awaitSlot waits for a hand's slot to be ready for the player, and to show a gesture. Nothing stands for an empty slot.
func (s *sitter) awaitSlot(hand duel.Hand, g duel.Gesture) {
	s.t.Helper()
	slot := s.slot(hand)
	s.await("the slot's ring", scene.Point{X: slot.Centre().X, Y: slot.Y - 2}, colours.Accent)
	s.await(fmt.Sprint(g, " in the slot"), scene.Point{X: slot.Right() - 2, Y: slot.Centre().Y}, tileColour(g))
}

// row returns the middle of a gesture's row in an open selector, found by the colour of its icon, or the zero point.
func (s *sitter) row(g duel.Gesture) image.Point {
	x := int(s.slot(duel.Left).Right()) + 21
	column, run := s.Picture(image.Rect(x, 0, x+1, 800)), 0
	for y := range 800 {
		if run++; column.NRGBAAt(x, y) != tileColour(g) {
			run = 0
		} else if run == 24 {
			return image.Pt(x+150, y-8)
		}
	}
	return image.Point{}
}

func (s *sitter) awaitNoSelector() {
	s.t.Helper()
	process.Eventually(s.t, "the selector closing", func() bool { return s.row(duel.Palm) == image.Point{} })
}

// awaitRow waits for a frame in which a gesture's row is whole, and returns its middle.
func (s *sitter) awaitRow(g duel.Gesture) (row image.Point) {
	s.t.Helper()
	process.Eventually(s.t, "the selector", func() bool {
		row = s.row(g)
		return row != image.Point{}
	})
	return row
}

// dragTo presses on a hand's slot, and drags until a gesture's row lights up.
func (s *sitter) dragTo(hand duel.Hand, g duel.Gesture) {
	s.t.Helper()
	s.Move(at(s.slot(hand).Centre()))
	s.Do("mousedown 1")
	row := s.awaitRow(g)
	s.Move(row)
	s.await("the row lighting up", scene.Point{X: float64(row.X), Y: float64(row.Y - 14)}, colours.Highlight)
}

func (s *sitter) commitButton() scene.Point {
	return scene.Point{X: s.layout.PlanBar.Right() - 24, Y: s.layout.PlanBar.Centre().Y}
}

// A rival is the second wizard. He makes no gestures, and so sees what the window really sent.
type rival struct {
	*netclient.Client
	view duel.View
}

// seatRival joins once the window has taken the first seat.
func seatRival(t *testing.T, addr string) *rival {
	t.Helper()
	r := &rival{}
	process.Eventually(t, "the window taking a seat", func() bool {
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
			s := sit(t, append([]string{"join", addr, "--name", "Ann"}, flags...)...)
			r := seatRival(t, addr)

			// A goblin, a Missile, stabs, a Lightning Bolt and Quick Lightning make 15 in eight turns.
			for turn, letters := range strings.Fields("SD FF WF KD WD DS DD CC") {
				want := dueltest.Gestures(letters)
				s.awaitSlot(duel.Right, duel.Nothing)
				for hand := duel.Left; hand <= duel.Right && (hand == duel.Left || want.Left != duel.Clap); hand++ {
					s.dragTo(hand, want.Of(hand))
					s.Do("mouseup 1")
					s.awaitNoSelector()
					s.awaitSlot(hand, want.Of(hand))
				}
				s.await("End turn", s.commitButton(), colours.Accent)
				s.Click(at(s.commitButton()))
				if got := r.playTurn(t); got != want {
					t.Fatalf("turn %d: the window sent %v, not %v", turn+1, got, want)
				}
			}
			if !slices.Equal(r.view.Winners, []duel.ID{1}) {
				t.Fatalf("the winners are %v, and the rival has %d hit points", r.view.Winners, r.view.Being(2).HP)
			}

			rematch := scene.Point{X: 922, Y: 564}
			s.await("Rematch", rematch, colours.Accent)
			s.Click(at(rematch))
			seatRival(t, addr)
			s.awaitSlot(duel.Left, duel.Nothing)
		})
	}
}

var duelButton, learnButton = scene.Point{X: 500, Y: 328}, scene.Point{X: 904, Y: 468}

// atTheMenu starts with an empty home, and declines the tutorial.
func atTheMenu(t *testing.T) *sitter {
	t.Helper()
	s := sit(t)
	s.await("the welcome", learnButton, colours.Accent)
	s.Do("key Escape")
	s.await("the menu", duelButton, colours.Accent)
	return s
}

func TestTheFirstStartLeadsThroughALesson(t *testing.T) {
	home := t.TempDir()
	s, _ := seatedAt(t, home)
	s.await("the welcome", learnButton, colours.Accent)
	s.Click(at(learnButton))
	slot := s.slot(duel.Left)
	for _, keys := range []string{"s minus", "d minus", "p minus"} {
		s.await("the pointer", scene.Point{X: slot.Centre().X, Y: slot.Y - 3}, colours.Good)
		s.Do("key --delay 100 " + keys + " Return")
		s.StablePicture(image.Rect(0, 0, 1280, 800))
	}
	process.Eventually(t, "the lesson being passed", func() bool { return slices.Equal(settingsfile.Peek(home).Lessons, []string{"missile"}) })
}

func TestAReplayIsScrubbedAndPlayedOn(t *testing.T) {
	s := sit(t, "replay", "../assets/lessons/3-overlap.duel")
	last := s.layout.Lanes[1].Tile(duel.Left, 1)
	edge, bar := scene.Point{X: last.Right() - 2, Y: last.Centre().Y}, s.layout.PlanBar
	s.await("Play", scene.Point{X: bar.X + 66, Y: bar.Centre().Y}, colours.Accent)
	s.Move(at(scene.Point{X: bar.X + 230, Y: bar.Centre().Y}))
	s.Do("mousedown 1 sleep 0.1 mousemove 1270 20 sleep 0.1 mouseup 1")
	s.await("the last Digit", edge, colours.Digit)
	s.Do("key --delay 100 Left Left")
	s.await("the second Snap", edge, colours.Snap)

	s.Click(at(s.commitButton()))
	s.await("Begin", scene.Point{X: 944, Y: 506}, colours.Accent)
	s.Do("key Return")
	s.awaitSlot(duel.Left, duel.Nothing)
	s.await("the same Snap, in a duel", edge, colours.Snap)
}

func TestOneClickOnTheMenuStartsADuel(t *testing.T) {
	s := atTheMenu(t)
	s.Click(at(duelButton))
	s.awaitSlot(duel.Left, duel.Nothing)
	s.Do("type ss")
	s.awaitSlot(duel.Right, duel.Snap)
	s.Do("key Return")
	s.awaitSlot(duel.Right, duel.Nothing) // the apprentice has answered, and it is turn 2
}

// The rest of the selector's table needs no real window, and is tested in package app.
func TestTheSelectorAndTheDesktop(t *testing.T) {
	s := sit(t, "play")
	s.awaitSlot(duel.Left, duel.Nothing)

	s.Click(at(s.slot(duel.Left).Centre())) // so quick that the press and the release share a tick
	s.Click(s.awaitRow(duel.Wave))
	s.awaitSlot(duel.Left, duel.Wave)
	s.awaitNoSelector()

	s.dragTo(duel.Left, duel.Snap)
	s.Do("mousemove 1390 890 sleep 0.1 mouseup 1") // outside the window
	s.awaitNoSelector()
	s.awaitSlot(duel.Left, duel.Wave)

	s.dragTo(duel.Left, duel.Snap)
	s.Blur()
	s.awaitNoSelector()
	s.Do("mouseup 1")
	s.awaitSlot(duel.Left, duel.Wave)
}

func TestGesturesCanBeTypedOnAnyLayout(t *testing.T) {
	const w, s, z = "25", "39", "52" // X's codes for those places on a US keyboard
	for layout, keys := range map[string]string{"fr": z + " " + s, "ru": w + " " + s, "gr": w + " " + s} {
		t.Run(layout, func(t *testing.T) {
			p := sit(t, "play")
			p.awaitSlot(duel.Left, duel.Nothing)
			p.Do("key Shift_L") // the layout belongs to the device that was used last
			p.Run("setxkbmap", layout)
			p.Do("key --delay 200 " + keys)
			p.awaitSlot(duel.Left, duel.Wave)
			p.awaitSlot(duel.Right, duel.Snap)
		})
	}
}

// Only what has changed is painted, so a mistake there would leave traces until something else painted over them.
func TestPaintingInPartsLeavesNoTrace(t *testing.T) {
	s := sit(t, "join", fixture.Duel("SW FW WP SD", "WS SW SW CC").Serve(t))
	s.Resize(1371, 857) // a scale that puts edges between pixels
	window := image.Rect(0, 0, 1371, 857)
	s.StablePicture(window)
	s.Do("mousemove 600 100 sleep 0.2 type dd")
	s.Do("sleep 0.2 key Return sleep 0.5 mousemove 700 700 sleep 0.2 mousemove 5 5")
	inParts := s.StablePicture(window)
	s.Resize(1280, 800)
	s.StablePicture(window)
	s.Resize(1371, 857)
	if !bytes.Equal(inParts.Pix, s.StablePicture(window).Pix) {
		t.Error("the window differs from one that is painted afresh")
	}
}
