package app_test

import (
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// Each case begins with W and F planned and the mouse pressed on the left slot.
func TestTheSelector(t *testing.T) {
	nowhere := scene.Point{X: -40, Y: 900}
	for name, c := range map[string]struct {
		act  func(p *player)
		want string
	}{
		"release on a row": {func(p *player) { p.mouse(p.findText("Snap"), input.Release) }, "SF"},
		"release in the slot, then click": {func(p *player) {
			p.mouse(p.slotCentre(duel.Left).Add(5, 5), input.Release)
			p.click("Digit")
		}, "DF"},
		"release in the slot, then arrows": {func(p *player) {
			p.mouse(p.slotCentre(duel.Left), input.Release)
			p.press(input.Down, input.Down, input.Down, input.Up, input.Enter)
		}, "PF"},
		"type a letter":    {func(p *player) { p.typeText("xbk") }, "KF"},
		"a clap sets both": {func(p *player) { p.mouse(p.findText("Clap"), input.Release) }, "CC"},
		"and one may then be changed": {func(p *player) {
			p.mouse(p.findText("Clap"), input.Release)
			p.mouse(p.slotCentre(duel.Right), input.Press)
			p.mouse(p.findText("Nothing"), input.Release)
		}, "C-"},
		"release elsewhere": {func(p *player) { p.mouse(p.findText("End turn"), input.Release) }, "WF"},
		"release outside the window": {func(p *player) {
			p.mouse(p.findText("Snap"))
			p.mouse(nowhere, input.Release)
		}, "WF"},
		"drag away and back": {func(p *player) {
			p.mouse(p.findText("Snap"))
			p.mouse(p.slotCentre(duel.Left), input.Release)
		}, "WF"},
		"Esc": {func(p *player) {
			row := p.findText("Snap")
			p.mouse(row)
			p.press(input.Escape)
			p.mouse(row, input.Release)
		}, "WF"},
		"right click": {func(p *player) { p.mouse(p.findText("Snap"), input.RightPress, input.Release) }, "WF"},
		"lose focus":  {func(p *player) { p.mouse(p.findText("Snap"), input.Blur, input.Release) }, "WF"},
		"click outside, on End turn": {func(p *player) {
			p.mouse(p.slotCentre(duel.Left), input.Release)
			p.click("End turn")
		}, "WF"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayerAt(t, fixture.Duel("", ""))
			p.typeText("wf")
			p.mouse(p.slotCentre(duel.Left), input.Press)
			p.expect("Release to choose")
			c.act(p)
			p.expect("!Esc to cancel", "Choose your gestures", "!Sort by")
			p.playTurn("")
			if p.lastGestures(1) != c.want {
				t.Errorf("made %s, want %s", p.lastGestures(1), c.want)
			}
		})
	}
}

func TestTheSelectorOpensBesideItsSlotAndInsideTheWindow(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("", ""))
	for _, p.bounds = range []scene.Rect{{W: 900, H: 480}, {W: 1280, H: 800}, {W: 900, H: 1400}} {
		p.step()
		p.mouse(p.slotCentre(duel.Right), input.Press)
		for i := range 8 {
			row := p.GUI.Menu().RowRect(i)
			if row.Empty() || row.Intersect(p.bounds).W < row.W-0.01 || row.Contains(p.slotCentre(duel.Right)) {
				t.Errorf("in %v, row %d is at %v", p.bounds, i, row)
			}
		}
		p.press(input.Escape, input.Release)
	}
}

func TestTheSelectorsRowsSayWhatEachGestureDoes(t *testing.T) {
	for name, c := range map[string]struct {
		position fixture.Position
		typed    string
		want     []string
	}{
		"free": {fixture.Duel("-W -W -F", ""), "", []string{
			"Palm Resist Heat or Cause Light Wounds", "Fingers Paralysis in 1 more", "Stab Stab for 1",
		}},
		"a palm":    {fixture.Duel("", ""), "p", []string{"Palm Both palms: surrender"}},
		"a knife":   {fixture.Duel("", ""), "k", []string{"Stab The other hand has the one knife"}},
		"afraid":    {fixture.Duel("-- -- --", "S- W- D-"), "", []string{"Snap Fear forbids it", "Palm Shield"}},
		"forgetful": {fixture.Duel("-- -- -W", "D- P- P-"), "", []string{"Snap Amnesia: this hand repeats wave"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayerAt(t, c.position)
			p.typeText(c.typed)
			p.mouse(p.slotCentre(duel.Right), input.Press)
			p.expect(c.want...)
		})
	}
}

func TestRunningOutOfTimeClosesTheSelectorAndSendsThePlan(t *testing.T) {
	for typed, want := range map[string]string{"w": "W-", "pp": "P-"} { // the clock never surrenders
		for _, hackfest := range []bool{false, true} {
			p, rival := newPlayerWithRival(t, 3600, hackfest)
			rival.Answer(nextQuestion(rival).ID, duel.Answer{})
			p.typeText(typed)
			p.mouse(p.slotCentre(duel.Right), input.Press)
			p.expect("60:00", "Release to choose")

			p.clockOffset = time.Hour
			p.step()
			p.clockOffset = 0
			p.expect("!Release to choose")
			p.waitForText("Turn 2 ")
			if p.lastGestures(2) != want {
				t.Errorf("made %s, want %s", p.lastGestures(2), want)
			}
		}
	}
}

func TestTheEndOfTheDuelClosesTheSelector(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("", ""))
	p.mouse(p.slotCentre(duel.Right), input.Press)
	p.Board().Apply(netclient.Withdrawn{ID: 1}, p.GUI.Now)
	p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: []duel.ID{2}}}, p.GUI.Now)
	p.Refresh()
	p.step()
	p.expect("!Release to choose", "Defeat", "Rematch")
}
