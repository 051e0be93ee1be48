package app_test

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/profile/profilefile"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// newPlayerAtStop returns a player who has skipped ahead to a stop of the campaign, and is looking at its card.
func newPlayerAtStop(t *testing.T, home string, stop *campaign.Stop) *player {
	t.Helper()
	file, _, _ := profilefile.Load(home)
	skip := func(p *profile.Profile) { campaign.Progress{Campaign: &p.Campaign}.SkipTo(stop) }
	if _, err := file.Update(skip); err != nil {
		t.Fatal(err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	p := newPlayerWithoutAnimation(t, home)
	p.click("Campaign")
	return p
}

// startExample clicks on a spell in the card of a stop.
func (p *player) startExample(spell duel.Spell) {
	p.t.Helper()
	p.step()
	zone := p.GUI.Find(widget.ID{Name: "example", N: int(spell)})
	if zone == nil {
		p.t.Fatalf("%v is not in:\n%s", spell, p.screenText())
		return
	}
	p.clickAt(zone.Rect.Centre())
}

func TestEachExampleIsWonByItsPointerWithTheCoachInSight(t *testing.T) {
	for _, stop := range campaign.Stops() {
		home := t.TempDir()
		p := newPlayerAtStop(t, home, stop)
		for _, taught := range stop.NewSpells {
			example := lesson.Example(taught.Spell)
			// These are the smallest windows with the coach above the lanes, and beside them.
			for _, p.bounds = range []scene.Rect{{W: 900, H: 480}, {W: 1120, H: 680}} {
				p.startExample(taught.Spell)
				p.expect("New spell", stop.Opponent.Name, "!Lesson")
				p.expectWords(example.Steps[0].Instruction)
				p.checkMenusLeaveCoachInSight()
				p.followCoach()
				p.expectWords(example.OnSuccess)
				p.click("The map")
			}
		}
		if err := p.Close(); err != nil {
			t.Fatal(err)
		}
		file, saved, _ := profilefile.Load(home)
		_ = file.Close()
		if len(saved.Campaign.Examples) != len(stop.NewSpells) || len(p.Prefs.Lessons) > 0 {
			t.Errorf("the profile has the examples %v, and the settings %v", saved.Campaign.Examples, p.Prefs.Lessons)
		}
	}
}

func TestAnExampleIsWonByItsPointerAfterAStrayMove(t *testing.T) {
	p := newPlayerAtStop(t, t.TempDir(), campaign.Find("druid"))
	p.startExample(duel.Protection)
	p.playTurn("w-")
	p.playTurn("p-")
	p.playTurn("-s")
	p.expectWords(narrate.Text("make Stab with your left hand, and Digit with your right hand, for Missile."))
	p.followCoach()
	p.expect("Well done")
}

func TestNoMenuCoversTheCoachOfAnyLessonInAnyWindow(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Tutorial")
	for _, l := range lesson.All() {
		p.bounds = scene.Rect{W: 1280, H: 800}
		p.step()
		p.click(l.Title)
		p.waitForQuestion()
		p.typeText("dp") // These gestures give the plan's fields their menus.
		for _, p.bounds = range windowSizes {
			p.step()
			p.checkMenusLeaveCoachInSight()
		}
		p.click("Menu", "All lessons")
	}
}

// checkMenusLeaveCoachInSight opens the selector of each hand, the board's menu and the menus in the plan bar. It fails
// if any of them covers the coach or leaves the window, or if a selector covers its own slot or hides a gesture.
func (p *player) checkMenusLeaveCoachInSight() {
	p.t.Helper()
	const maxQuestions, pointsInBar = 3, 4
	slots := 0
	for _, name := range []string{"slot left", "slot right"} {
		for question := range maxQuestions {
			if zone := p.GUI.Find(widget.ID{Name: name, N: question + 1}); zone != nil {
				slots++
				slot := zone.Rect
				popup, menu := p.checkMenuAt(slot.Centre())
				if menu == nil || !popup.Intersect(slot).Empty() || menu.RowRect(len(menu.Rows)-1).Empty() {
					p.t.Errorf("in %v, the selector at %v does not fit beside %v", p.bounds, popup, slot)
				}
			}
		}
	}
	if _, menu := p.checkMenuAt(p.findText("Menu")); menu == nil || slots != 2 {
		p.t.Fatalf("a menu is missing from:\n%s", p.screenText())
	}
	bar := p.layout().PlanBar
	for i := range pointsInBar {
		p.checkMenuAt(scene.Point{X: bar.Column(i, pointsInBar+2, 0).Centre().X, Y: bar.Bottom() - 18})
	}
}

// checkMenuAt presses the mouse button at a point. If that opens a menu, checkMenuAt checks that it is in the window
// and clear of the coach, closes it, and returns it with its rectangle.
func (p *player) checkMenuAt(at scene.Point) (popup scene.Rect, menu *widget.Menu) {
	p.t.Helper()
	coach := p.GUI.Find(widget.ID{Name: "coach"}).Rect
	p.mouse(at, input.Press)
	menu = p.GUI.Menu()
	for _, mark := range slices.Backward(p.GUI.Marks) {
		if menu != nil && mark.Kind != scene.Text && mark.Colour == p.GUI.Colours.Popup {
			popup = mark.Rect
			break
		}
	}
	if menu != nil && (popup.H < 70 || !popup.Intersect(coach).Empty() || popup.Intersect(p.bounds) != popup) {
		p.t.Errorf("in %v, the menu %q is at %v, and the coach at %v", p.bounds, menu.Title, popup, coach)
	}
	p.mouse(scene.Point{}, input.Release)
	return popup, menu
}
