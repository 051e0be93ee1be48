package app_test

import (
	"net"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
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
		"release on a row": {func(p *player) { p.mouse(p.find("Snap"), input.Release) }, "SF"},
		"release in the slot, then click": {func(p *player) {
			p.mouse(p.slot(duel.Left).Add(5, 5), input.Release)
			p.click("Digit")
		}, "DF"},
		"release in the slot, then arrows": {func(p *player) {
			p.mouse(p.slot(duel.Left), input.Release)
			p.keys(input.Down, input.Down, input.Down, input.Up, input.Enter)
		}, "PF"},
		"type a letter":    {func(p *player) { p.typeText("xbk") }, "KF"},
		"a clap sets both": {func(p *player) { p.mouse(p.find("Clap"), input.Release) }, "CC"},
		"and one may then be changed": {func(p *player) {
			p.mouse(p.find("Clap"), input.Release)
			p.mouse(p.slot(duel.Right), input.Press)
			p.mouse(p.find("Nothing"), input.Release)
		}, "C-"},
		"release elsewhere":          {func(p *player) { p.mouse(p.find("End turn"), input.Release) }, "WF"},
		"release outside the window": {func(p *player) { p.mouse(p.find("Snap")); p.mouse(nowhere, input.Release) }, "WF"},
		"drag away and back":         {func(p *player) { p.mouse(p.find("Snap")); p.mouse(p.slot(duel.Left), input.Release) }, "WF"},
		"Esc": {func(p *player) {
			row := p.find("Snap")
			p.mouse(row)
			p.keys(input.Escape)
			p.mouse(row, input.Release)
		}, "WF"},
		"right click": {func(p *player) { p.mouse(p.find("Snap"), input.RightPress, input.Release) }, "WF"},
		"lose focus":  {func(p *player) { p.mouse(p.find("Snap"), input.Blur, input.Release) }, "WF"},
		"click outside, on End turn": {func(p *player) {
			p.mouse(p.slot(duel.Left), input.Release)
			p.click("End turn")
		}, "WF"},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitAt(t, fixture.Duel("", ""))
			p.typeText("wf")
			p.mouse(p.slot(duel.Left), input.Press)
			p.expect("Release to choose")
			c.act(p)
			p.expect("!Esc to cancel", "Choose your gestures", "!Sort by")
			if p.turn(""); p.made(1) != c.want {
				t.Errorf("made %s, want %s", p.made(1), c.want)
			}
		})
	}
}

func TestTheSelectorOpensBesideItsSlotAndInsideTheWindow(t *testing.T) {
	p := sitAt(t, fixture.Duel("", ""))
	for _, p.bounds = range []scene.Rect{{W: 900, H: 480}, {W: 1280, H: 800}, {W: 900, H: 1400}} {
		p.do()
		p.mouse(p.slot(duel.Right), input.Press)
		for i := range 8 {
			if row := p.GUI.Menu().RowRect(i); row.Empty() || row.Intersect(p.bounds).W < row.W-0.01 || row.Contains(p.slot(duel.Right)) {
				t.Errorf("in %v, row %d is at %v", p.bounds, i, row)
			}
		}
		p.keys(input.Escape, input.Release)
	}
}

func TestItsRowsSayWhatEachGestureDoes(t *testing.T) {
	for name, c := range map[string]struct {
		position fixture.Position
		typed    string
		want     []string
	}{
		"free":      {fixture.Duel("-W -W -F", ""), "", []string{"Palm Resist Heat or Cause Light Wounds", "Fingers Paralysis in 1 more", "Stab Stab for 1"}},
		"a palm":    {fixture.Duel("", ""), "p", []string{"Palm Both palms: surrender"}},
		"a knife":   {fixture.Duel("", ""), "k", []string{"Stab The other hand has the one knife"}},
		"afraid":    {fixture.Duel("-- -- --", "S- W- D-"), "", []string{"Snap Fear forbids it", "Palm Shield"}},
		"forgetful": {fixture.Duel("-- -- -W", "D- P- P-"), "", []string{"Snap Amnesia: this hand repeats wave"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitAt(t, c.position)
			p.typeText(c.typed)
			p.mouse(p.slot(duel.Right), input.Press)
			p.expect(c.want...)
		})
	}
}

// serve runs a real server, and returns its address.
func serve(t *testing.T, turnSeconds float64) string {
	t.Helper()
	s, err := server.New(server.Config{DefaultTerms: duel.Terms{Seats: make([]duel.Place, 2), TurnSeconds: turnSeconds}, Bots: local.Bots})
	if err != nil {
		t.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go s.Serve(t.Context(), l)
	return l.Addr().String()
}

// sitWith seats the player, and then a rival who does nothing unless he is told.
func sitWith(t *testing.T, turnSeconds float64, hackfest bool) (*player, *netclient.Client) {
	t.Helper()
	addr, p := serve(t, turnSeconds), open(t, t.TempDir())
	rival, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Red", Stay: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rival.Close)
	<-rival.Updates()
	p.Join(addr, netclient.Options{Name: "Blue", Hackfest: hackfest})
	p.awaitQuestion()
	return p, rival
}

func TestRunningOutOfTimeClosesTheSelectorAndSendsThePlan(t *testing.T) {
	for typed, want := range map[string]string{"w": "W-", "pp": "P-"} { // the clock never surrenders
		for _, hackfest := range []bool{false, true} {
			p, rival := sitWith(t, 3600, hackfest)
			rival.Answer(awaitAsked(rival).ID, duel.Answer{})
			p.typeText(typed)
			p.mouse(p.slot(duel.Right), input.Press)
			p.expect("60:00", "Release to choose")

			p.ahead = time.Hour
			p.do()
			p.ahead = 0
			p.expect("!Release to choose")
			if p.await("Turn 2 "); p.made(2) != want {
				t.Errorf("made %s, want %s", p.made(2), want)
			}
		}
	}
}

func awaitAsked(client *netclient.Client) duel.Question {
	for update := range client.Updates() {
		if asked, ok := update.(netclient.Asked); ok {
			return asked.Question
		}
	}
	return duel.Question{}
}

func TestTheEndOfTheDuelClosesTheSelector(t *testing.T) {
	p := sitAt(t, fixture.Duel("", ""))
	p.mouse(p.slot(duel.Right), input.Press)
	p.Board().Apply(netclient.Withdrawn{ID: 1}, time.Now())
	p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: []duel.ID{2}}}, time.Now())
	p.Refresh()
	p.do()
	p.expect("!Release to choose", "Defeat", "Rematch")
}
