package app_test

import (
	"slices"
	"testing"
	"time"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// hidePlan turns the hiding of the plan on.
func (p *player) hidePlan() { p.click("Menu", "Hide my gestures") }

// leaveWindow gives the focus to another window.
func (p *player) leaveWindow() {
	p.SetFocused(false)
	p.press(input.Blur)
}

// picture returns all that is drawn while the mouse points at nothing.
func (p *player) picture() []scene.Mark {
	p.mouse(scene.Point{})
	return slices.Clone(p.GUI.Marks)
}

func TestOrdersAreCoveredInAWindowThatIsNotInUse(t *testing.T) {
	staysCovered := func(secret string, clicks ...string) func(*player) {
		return func(p *player) {
			p.hidePlan()
			p.SetFocused(false) // A window that has never had the focus is not told that it has lost it.
			untouched := p.picture()
			p.expect("Your plan is hidden", "!"+secret)
			p.SetFocused(true)
			p.step()
			p.expect(secret)
			p.click(clicks...)
			p.leaveWindow()
			if !slices.Equal(untouched, p.picture()) {
				p.t.Errorf("the order shows in:\n%s", p.screenText())
			}
			p.SetFocused(true)
			p.step()
			p.expect("Your plan is hidden")
		}
	}
	playOrdersCases(t, map[string]ordersCase{
		"a charmed gesture": {"P- S- D- F-", "", staysCovered("Red's left hand", "Charm", "Palm")},
		"a paralysed hand":  {"F- F- F-", "", staysCovered("Red's left hand", "Paralyse", "right hand")},
		"a victim":          {"S- F- W-", "", staysCovered("goblin attacks Red", "Your goblin attacks", "Nobody")},
		"a banked spell": {delayedEffectGestures + "-- -S", "", func(p *player) {
			p.typeText("-d")
			p.click("Bank", "Missile")
			p.playTurn("")
			staysCovered("Missile at Red", "From the bank", "Release ")(p)
		}},
		"the Chronicle and the bank's chip": {delayedEffectGestures + "-- -S", "", func(p *player) {
			p.hidePlan()
			p.typeText("-dv")
			p.click("Bank", "Missile")
			p.playTurn("")
			p.leaveWindow()
			p.mouse(p.findText("Bank: Missile"))
			p.clockOffset = time.Second
			p.step()
			p.expect("You bank Missile.", "The bank holds", "!at Red")
		}},
	})
}

func TestAHiddenPlanStillWarnsAndReminds(t *testing.T) {
	playOrdersCases(t, map[string]ordersCase{
		"a palm under Charm Person": {"-- -- -- --", "P- S- D- F-", func(p *player) {
			p.hidePlan()
			p.typeText("ww")
			withoutPalm := p.picture()
			p.typeText("wp")
			p.expect("Under Charm Person, a palm may become a surrender.")
			if !slices.Equal(withoutPalm, p.picture()) {
				p.t.Error("the palm shows")
			}
			p.press(input.Enter, input.Enter)
			p.expect("Will you risk it?")
			p.leaveWindow()
			p.expect("Your plan is hidden", "!Will you risk it?")
			p.SetFocused(true)
			p.press(input.Enter)
			p.click("Risk it")
			p.waitForQuestion()
			p.expectGestures(1, "-P")
		}},
		"a hand to name": {"F- F- F-", "", func(p *player) {
			p.hidePlan()
			p.typeText("ww")
			p.expect("You also choose: the paralysed hand.", "!Red's left hand")
		}},
		"a last turn to bank": {delayedEffectGestures + "-- -S", "", func(p *player) {
			p.hidePlan()
			p.typeText("-d")
			p.expect("You also choose: what to bank (last turn).", "!Missile at")
		}},
	})
}
