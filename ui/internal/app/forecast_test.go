package app_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// countHatches returns how many of the player's hit points are hatched.
func (p *player) countHatches() int {
	lanes := p.layout().Lanes
	isOther := func(m scene.Mark) bool {
		isSegment := m.Corners == scene.HatchedCorners && m.Radius > 0 // The legend's sample does not lean.
		return !isSegment || !lanes[len(lanes)-1].Info.Contains(m.Rect.Centre())
	}
	return len(slices.DeleteFunc(slices.Clone(p.GUI.Marks), isOther))
}

func TestTheForecastFollowsThePlanAndCanBeSwitchedOff(t *testing.T) {
	// Red has a goblin, and can finish a Missile and stab.
	p := newPlayerAt(t, fixture.Duel("-- -- -- --", "S- F- W- S-"))
	p.waitForText("At worst you lose 3 of your 13. With Shield you lose nothing.")
	if n := p.countHatches(); n != 3 {
		t.Errorf("%d hit points are hatched", n)
	}
	p.typeText("p-")
	p.expect("!At worst")
	p.waitForText("This plan cannot cost you a hit point.")
	if n := p.countHatches(); n != 0 {
		t.Errorf("behind a Shield, %d hit points are hatched", n)
	}

	p.press(input.Backspace, input.Backspace)
	p.waitForText("At worst")
	p.click("Menu", "Settings", "Hide", "Done")
	p.expect("!At worst")
	if n := p.countHatches(); n != 0 || p.Prefs.Forecast {
		t.Errorf("with the forecast off, %d hit points are hatched", n)
	}
}

func TestAnAvoidableDeathCannotBeMissed(t *testing.T) {
	idle := fixture.Sequence(strings.Repeat("-- ", 16))
	p := newPlayerAt(t, fixture.Duel(idle, "S- F- W-"))
	p.waitForText("You can die this turn. With Shield you lose nothing.")
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("You can die this turn. With Shield you lose nothing.", "Risk it")
		p.checkFit(false)
	}
	p.typeText("p-")
	p.waitForText("cannot cost you")
	p.expect("End turn", "!Risk it")
	p.typeText("pp")
	p.expect("Both palms at once is surrender.", "!cannot cost you")
}

func TestTheForecastWarnsOfADefenceAndNeverShowsAHiddenPlan(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("F- S- S- D-", "-- -- W- P-"))
	p.typeText("d-")
	p.waitForText("Red can meet your Fireball with Counter-spell.")
	p.click("Menu", "Hide my gestures")
	p.expect("!Red can meet", "!At worst")
	if n := p.countHatches(); n != 0 {
		t.Errorf("%d hit points are hatched", n)
	}
}

func TestADefenceIsNotCrowdedOutByASmallLoss(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("D- F- F- D-", "-- -- W- W-"))
	p.typeText("ds")
	p.waitForText("Red can meet your Lightning Bolt with Counter-spell.")
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("Red can meet your Lightning Bolt with Counter-spell.")
		p.checkFit(false)
	}
}

func TestTheLastChanceToCureADiseaseIsMarked(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("-- -- -- -- -- -- --", "D- S- F- F- F- CC"))
	p.waitForText("Last chance to cure your Disease: Cure Heavy Wounds, with D F P W.")
	p.typeText("cc") // That begins Dispel Magic, which does as well.
	p.expect("!Last chance to cure")
}

func TestAnEnemysBankIsGuessed(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("-- -- -- -- -- -- --", "D- W- SD SF SF PD -D"))
	p.waitForText("Bank: Lightning Bolt?")
}

func TestParalysisSaysWhichGestureEachHandWouldMake(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("F- F-", "-- -- SW"))
	p.typeText("f-")
	p.press(input.Enter)
	p.waitForText("left hand, to Digit")
	p.expect("right hand, to Palm")
}

func TestTheForecastListsItsBlowsAndWhatAShieldWouldStop(t *testing.T) {
	// Red has an ogre, and can finish a Missile and Cause Light Wounds.
	p := newPlayerAt(t, fixture.Duel("-- -- -- -- -- --", "P- S- F- W- -W SF"))
	countShields := func() int {
		bar := p.layout().PlanBar
		isOther := func(m scene.Mark) bool { return m.Text != "shield" || !bar.Contains(m.Rect.Centre()) }
		return len(slices.DeleteFunc(slices.Clone(p.GUI.Marks), isOther))
	}
	p.waitForText("2 Ogre 1 Missile 2 Light Wounds")
	p.expect("At worst you lose 5", "5 at risk this turn")
	if n := countShields(); n != 2 {
		t.Errorf("%d blows are marked with a shield", n)
	}
	p.typeText("p-")
	p.waitForText("At worst you lose 2")
	p.expect("2 Light Wounds", "!2 Ogre")
	if n := countShields(); n != 0 {
		t.Errorf("behind a Shield, %d blows are marked with one", n)
	}
}
