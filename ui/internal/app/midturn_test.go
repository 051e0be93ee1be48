package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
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
