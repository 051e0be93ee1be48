package app_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

var windowSizes = []scene.Rect{
	{W: 900, H: 480}, {W: 940, H: 500}, {W: 1119, H: 679}, {W: 1120, H: 680},
	{W: 1280, H: 800}, {W: 1422, H: 800}, {W: 900, H: 1100}, {W: 2560, H: 1066},
}

// checkFit fails if any text leaves the window or runs into other text. Unless mayCut is true, it also fails if
// a text ends in an ellipsis. Text that a popup covers does not count.
func (p *player) checkFit(mayCut bool) {
	p.t.Helper()
	var texts []scene.Mark
	for _, m := range p.GUI.Marks {
		if m.Kind == scene.Text {
			texts = append(texts, m)
		} else if m.Colour == p.GUI.Colours.Popup {
			texts = nil
		}
	}
	for i, m := range texts {
		if shown := m.Rect.Intersect(m.Clip); shown.W < m.Rect.W-0.5 || shown.H < m.Rect.H-0.5 || m.Font.Size < 9 {
			p.t.Errorf("in %v, %q is clipped or tiny", p.bounds, m.Text)
		}
		if !mayCut && strings.HasSuffix(m.Text, "…") {
			p.t.Errorf("in %v, %q is cut short", p.bounds, m.Text)
		}
		for _, other := range texts[:i] {
			if shared := m.Rect.Intersect(other.Rect); shared.W > 0.5 && shared.H > 0.5 {
				p.t.Errorf("in %v, %q runs into %q", p.bounds, m.Text, other.Text)
			}
		}
	}
}

func TestTheBoardFitsEveryWindow(t *testing.T) {
	for wizards := 2; wizards <= duel.MaxWizards; wizards++ {
		for _, turn := range []int{1, 37, 200} {
			if testing.Short() && turn > 1 {
				continue
			}
			p := newPlayerAt(t, fixture.Crowd(fixture.LongNames[:wizards], 20, turn))
			p.typeText("kd")
			for _, p.bounds = range windowSizes {
				p.step()
				p.checkFit(true)
				p.checkArena()
				for _, name := range fixture.LongNames[:wizards] {
					p.expect(name)
				}
			}
		}
	}
}

// checkArena fails if a being is missing from the stage, or is too small to click.
func (p *player) checkArena() {
	p.t.Helper()
	for _, being := range p.view().Beings {
		if being.State != duel.Alive {
			continue
		}
		zone := p.GUI.Find(widget.ID{Name: "being", N: int(being.ID)})
		if zone == nil || zone.Rect.H < 12 || !p.layout().Arena.Contains(zone.Rect.Centre()) {
			p.t.Errorf("in %v, being %d has the zone %+v", p.bounds, being.ID, zone)
		}
	}
}

func TestTheOtherScreensFitEveryWindow(t *testing.T) {
	menu, duelling := newPlayer(t, t.TempDir()), newPlayerAt(t, fixture.Duel("-- -- -- -- -- -- --", "P- P- WW SS"))
	for _, bounds := range windowSizes {
		menu.bounds, duelling.bounds = bounds, bounds
		menu.step()
		menu.checkFit(false)
		dialogs := []string{"Quick duel", "Host a duel", "Join a duel", "Settings", "Tutorial", "Past duels"}
		for _, button := range dialogs {
			menu.click(button)
			menu.checkFit(false)
			menu.press(input.Escape)
		}

		menu.Prefs.Welcome = true
		menu.StartAtMenu()
		menu.step()
		menu.expect("Your name")
		menu.checkFit(false)
		menu.press(input.Escape)

		duelling.typeText("?")
		duelling.checkFit(false)
		duelling.typeText("?b")
		for range 9 {
			duelling.checkFit(false)
			duelling.press(input.PageDown)
		}
		duelling.press(input.Escape)
		duelling.mouse(duelling.layout().Lanes[0].Tile(duel.Left, 1).Centre()) // the longest popup: three turns of fog
		duelling.checkFit(false)
	}
}
