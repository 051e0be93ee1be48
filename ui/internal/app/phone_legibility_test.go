package app_test

// This file checks that what a player must know is in sight on a phone, and large enough to read.

import (
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// expectAboveButton fails unless a text that begins with those words is in sight, just above the button with a label.
func (p *player) expectAboveButton(words, label string) {
	p.t.Helper()
	p.waitForText(words)
	button := p.findText(label)
	isNear := func(m scene.Mark) bool {
		distance := button.Y - m.Rect.Y
		return strings.HasPrefix(m.Text, words) && m.Clip.Contains(m.Rect.Centre()) && distance > 0 && distance < 80
	}
	if !slices.ContainsFunc(p.textMarks(), isNear) {
		p.t.Errorf("%q is not in sight above %s", words, label)
	}
	p.checkPhoneScreen(words)
}

func TestNewsOfARematchIsBesideItsButtonOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p, rival := newPlayerWithRival(t, 0, false)
		p.usePhone(size)
		rival.Resign()
		p.waitForText("Victory")
		rival.Rematch()
		p.expectAboveButton("Red wants a rematch.", "Rematch")
		p.tap("Rematch")
		p.waitForText("Choose your gestures")
		rival.Resign()
		p.waitForText("Victory")
		p.tap("Rematch")
		p.expectAboveButton("You have asked", "Rematch")
	})
}

func TestASpectatorIsOfferedNoRematchOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		addr, ann := startServer(t, 0), newPlayer(t, t.TempDir())
		ann.Join(addr, netclient.Options{Name: "Ann"})
		ann.waitForText("Open seat")
		bob := dialTable(t, addr, netclient.Options{Name: "Bob"})
		ann.waitForQuestion()
		p := newPlayer(t, t.TempDir())
		p.usePhone(size)
		p.Join(addr, netclient.Options{Name: "Cy", Watch: true})
		p.waitForText("You are watching")
		bob.Resign()
		p.waitForText("Victory")
		bob.Rematch()
		p.expectAboveButton("Bob wants a rematch.", "See the board")
		p.expect("!Rematch")
		p.tap("See the board")
		p.expect("The result", "!Rematch")
	})
}

func TestTheBadgesOfTwoGoblinsShowTheirVictimsOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("S- F- W-", "S- F- W-"))
		arena := p.Board().Layout().Arena
		var figures []scene.Rect
		for _, m := range p.textMarks() {
			if m.Text == "1" && arena.Contains(m.Rect.Centre()) {
				figures = append(figures, m.Rect)
			}
		}
		if len(figures) != 2 {
			t.Fatalf("the badges' figures are at %v", figures)
		}
		for _, figure := range figures {
			isFace := func(m scene.Mark) bool {
				return m.Rect.W == m.Rect.H && m.Rect.W < 24 && m.Rect.Contains(figure.Centre().Add(16, 0))
			}
			if !slices.ContainsFunc(p.GUI.Marks, isFace) {
				t.Errorf("there is no face beside the figure at %v", figure)
			}
		}
		p.checkPhoneBoard("the badges")
	})
}

func TestThreatsHaveOneSizeAndKeepOffTheFrameOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		for _, enemy := range []fixture.Sequence{"-- -- WW", "-- SW WP", "-- DP FS", "PD WS PF"} {
			p := newPhonePlayerAt(t, size, fixture.Duel("-- -- --", enemy))
			lane, lines := p.Board().Layout().Lanes[0], 0
			for _, m := range p.textMarks() {
				if !lane.Prospects.Contains(m.Rect.Centre()) {
					continue
				}
				if m.Rect.Right() > lane.Rect.Right()-14 && len(m.Text) <= 3 {
					t.Errorf("%s: the badge %q touches the frame", enemy, m.Text)
				}
				if len(m.Text) > 3 {
					lines++
					if m.Font.Size != 12 {
						t.Errorf("%s: %q has the size %v", enemy, m.Text, m.Font.Size)
					}
				}
			}
			if lines < 2 {
				t.Errorf("%s: there are only %d threats", enemy, lines)
			}
			p.checkPhoneBoard(string(enemy))
		}
	})
}

func TestThePromptToAimMakesWayForChatOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p, rival := newPlayerWithRival(t, 0, false)
		p.usePhone(size)
		p.tapGestures("K-")
		p.expect("Tap a being to aim")
		rival.Say("Good luck")
		p.waitForText("Good luck")
		p.expect("!Tap a being to aim")
		p.clockOffset += time.Minute
		p.waitForText("Tap a being to aim")
	})
}

func TestTheCoachNamesEndTurnOnAPhone(t *testing.T) {
	p := newPhonePlayer(t, t.TempDir(), scene.Rect{W: 360, H: 640})
	p.Prefs.Lessons = []string{"missile"}
	p.tap("Tutorial")
	p.tapControl("lesson", 0)
	p.waitForQuestion()
	if p.shows("Show me") {
		p.tapText("Show me")
	}
	for range 2 {
		ring, _ := p.coachPointer()
		p.tapAt(ring)
	}
	p.expect("Tap End turn")
}

func TestAPhonesSettingsOfferOnlySizesThatDiffer(t *testing.T) {
	p := newPhonePlayer(t, t.TempDir(), scene.Rect{W: 390, H: 844})
	p.GUI.ScaleAt = func(percent int) float64 { return min(float64(percent)/100, 390.0/widget.MinPortraitWidth) }
	p.tap("Settings")
	p.tap("125%")
	p.expect("!150%", "!200%")
	p.scrollUntil("the switch", func() bool { return p.shows("Full screen") })
	p.expect("!In a window")
	if p.Prefs.Scale != 125 {
		t.Errorf("the scale is %d", p.Prefs.Scale)
	}
}
