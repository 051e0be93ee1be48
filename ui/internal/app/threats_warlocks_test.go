package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/testutil/fixture"
)

// In these sequences Red is hasted, and can finish a Fireball in the haste turn that follows turn 8.
const (
	blueFacingHaste fixture.Sequence = "-- -- -- -- -- W- W-"
	redInHaste      fixture.Sequence = "P- W- P- W- W- CC -F -S -S"
)

func TestTheForecastCountsAnEnemysHasteTurn(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", blueFacingHaste, redInHaste))
	const words = "Counting an extra turn, you lose at most 8 of your 15. With Counter-spell you lose nothing."
	p.waitForText(words)
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect(words)
		p.checkFit(false)
	}
	if n := p.countHatches(); n != 8 {
		t.Errorf("%d hit points are hatched", n)
	}
	p.expect("Fireball this turn")
	p.pointAtText("Fireball")
	p.expectWords(narrate.Text("It can land in a haste turn, in which you do not gesture. " +
		"This is the last turn to begin an answer: Counter-spell, by Snap with your left hand."))
	p.typeText("s-")
	p.waitForText("This plan cannot cost you a hit point.")
}

func TestTheForecastSaysWhenItLeavesExtraTurnsOut(t *testing.T) {
	// Red can stop time, and then take his haste turn too.
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", blueFacingHaste, "P- W- P- W- W- CC -S -P -P"))
	p.waitForText("Extra turns may cost more.")
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("Extra turns may cost more.")
		p.checkFit(false)
	}
}

func TestAHastedPlayerHasAForecastInHisHasteTurn(t *testing.T) {
	// The player's Ice Storm would hurt him at once, since no spell is held.
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", "P- W- P- W- W- CC -- -W -S -S", ""))
	if phase := p.view().Now().Phase; phase != duel.HasteTurn {
		t.Fatalf("the set is a %v turn", phase)
	}
	p.typeText("cc")
	p.waitForText("At worst you lose 5 of your 15. Without Ice Storm you lose nothing.")
}

func TestTheForecastFollowsTheHandThatThePlayerParalyses(t *testing.T) {
	// Red's right hand needs a Palm for Cause Light Wounds, and Paralysis would have it repeat its Fingers.
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", "F- F- F-", "-- -W -F"))
	p.waitForText("At worst you lose 2 of your 15.")
	p.pointAtText("Cause Light Wounds")
	p.expectWords(narrate.Text("Your Paralysis stops it, if you name this hand."))
	p.click("left hand", "right hand")
	p.waitForText("At worst you lose 1 of your 15.")
}

func TestAMindSpellIsAnsweredAndWarnedOfUnderTheWarlocksRules(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", "S- W-", "F- F-"))
	p.pointAtText("Paralysis")
	p.expectWords(narrate.Text("Fear on yourself to cancel it, by Digit with your left hand."))
	p.typeText("d-")
	p.waitForText("Red can meet your Fear with Paralysis.")
}

func TestNoBannedSpellIsOffered(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, "ban=shield+magic-mirror+dispel-magic", "-- -- -- --", "F- S- S- D-"))
	p.waitForText("At worst you lose 6 of your 14.")
	p.expect("!With Shield")
	p.pointAtText("Fireball")
	p.expectWords(narrate.Text("You cannot be sure to have Counter-spell ready in time."))
}
