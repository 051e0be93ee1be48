package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/input"
)

// newPlayerOrderingAGoblin returns a player who is asked for his goblin's victim, in a turn in which he has hit Red for
// 5, and Red has made a Shield. Red has a goblin too.
func newPlayerOrderingAGoblin(t *testing.T) *player {
	t.Helper()
	position := fixture.Duel("D- FS FF DW", "-- S- F- W- P-")
	position.Hints = true
	p := newPlayerAt(t, position)
	p.Prefs.AskEverything = true
	p.typeText("d-")
	p.press(input.Enter)
	p.waitUntil("the question", func() bool {
		isAsked := p.shows("Give your monsters their orders")
		if !isAsked && p.shows("Confirm") {
			p.press(input.Enter)
		}
		return isAsked
	})
	return p
}

func TestAQuestionInMidTurnShowsThisTurnsShieldsAndDamage(t *testing.T) {
	p := newPlayerOrderingAGoblin(t)
	if hp := p.view().Being(2).HP; hp != 14 {
		t.Fatalf("Red's hit points were last reckoned at %d", hp)
	}
	p.expect("9 / 15", "Shielded")
	p.click("Your goblin attacks")
	p.expect("shielded · 9 / 15")
	p.press(input.Escape)
	p.click("Confirm")
	p.waitUntil("the next turn", p.Board().IsPlanning)
	p.expect("9 / 15", "!Shielded")
}

func TestAHintOrdersAMonsterInMidTurn(t *testing.T) {
	p := newPlayerOrderingAGoblin(t)
	p.click("Hint")
	p.waitForText("This kills Red's goblin")
	p.typeText("1")
	p.expect("!The archmage would")
	p.click("Confirm")
	p.waitUntil("the next turn", p.Board().IsPlanning)
	if goblin := p.view().Being(duel.FirstMonster + 1); goblin.State != duel.Dead {
		t.Errorf("Red's goblin is %+v", goblin)
	}
}

func TestAQuestionInMidTurnWaitsForTheStage(t *testing.T) {
	const question = "Name the hand"
	p := newPlayerAt(t, fixture.Duel("F- F-", "S- W- DP"))
	p.Prefs.Animation = settings.Normal
	p.typeText("f-")
	p.press(input.Enter)
	// The clock stands still, so the stage stays at the start of the turn however long the server takes.
	now := p.GUI.Now
	process.Eventually(t, "the Paralysis to be cast", func() bool {
		p.Step(now, p.bounds, nil)
		return len(p.view().Casts) > 1 && p.shows("Space skips ahead")
	})
	p.expect("!"+question, "!plan the next turn")
	p.typeText(" ")
	p.waitForText(question)
}

func TestOneKnifeIsEnoughWhenTheOtherHandIsBound(t *testing.T) {
	const warning = "only one knife"
	for redsGestures, isWarned := range map[fixture.Sequence]bool{"-- -- --": true, "F- F- F-": false} {
		p := newPlayerAt(t, fixture.Duel("-- -- D-", redsGestures))
		p.typeText("kk")
		if p.shows(warning) != isWarned {
			t.Errorf("after %s, the screen says:\n%s", redsGestures, p.screenText())
		}
	}
}
