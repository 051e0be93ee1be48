package threats_test

// This file tests the threats of bound hands, and of the bank.

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/threats"
)

// permanency has Ann's left hand make all of a Permanency but its last gesture.
var permanency = strings.Split("S-|--;P-|--;F-|--;P-|--;S-|--;D-|--", ";")

func TestAHandThatIsHeldForEverThreatensOnlyWhatItsGestureMakes(t *testing.T) {
	held := []string{"WF | -W", "-F | -W", "-F extend=R | -W", "-- Bob.hand=R | SP"}
	view := viewAfter(t, slices.Concat([]string{"rules warlocks"}, permanency, held)...)
	if list := threats.Of(view, 2, duel.Right); len(list) != 1 || list[0].Spell != duel.CounterSpell {
		t.Errorf("the held hand threatens %+v", list)
	}
	free := threats.Of(view, 2, duel.Left)
	if _, isListed := find(free, duel.TimeStop); isListed {
		t.Error("Time Stop is listed, though its palm is a surrender")
	}
	if _, isListed := find(free, duel.Missile); !isListed {
		t.Error("the free hand's Missile is not listed")
	}

	view.Being(2).Bank = duel.TimeStop
	if _, isListed := find(threats.Of(view, 2, duel.Right), duel.Invisibility); !isListed {
		t.Error("Invisibility is not listed, though a stopped turn can free the hand")
	}
}

func TestASurrenderCanOnlyBeTheLastGestureOfAThreat(t *testing.T) {
	maladroit := []string{"WD | --", "-S | --", "-F extend=R | WW", "-- | FF"}
	view := viewAfter(t, slices.Concat([]string{"rules warlocks maladroit"}, permanency, maladroit)...)
	if wounds, _ := find(threats.Of(view, 2, duel.Left), duel.CauseLightWounds); !wounds.Surrenders || wounds.Harmless {
		t.Errorf("Cause Light Wounds is listed as %+v", wounds)
	}
	isPalm := func(step hands.Step) bool { return step.Gesture == duel.Palm }
	for _, threat := range threats.Of(view, 2, duel.Left) {
		if needs := threat.Needs(); slices.ContainsFunc(needs[:len(needs)-1], isPalm) {
			t.Errorf("%v is listed, though Bob would surrender first", threat.Spell)
		}
	}
	for _, offered := range rulesets.HandState(view, 2).WithoutSurrender().Prospects(duel.Left) {
		if slices.ContainsFunc(offered.Needs(), isPalm) {
			t.Errorf("%v is offered, though Bob would surrender", offered.Spell)
		}
	}
	palms := duel.Gestures{Left: duel.Palm, Right: duel.Palm}
	surrendered := rulesets.HandState(view, 2).WithoutSurrender().After(palms)
	if offered := surrendered.Prospects(duel.Left); len(offered) > 0 {
		t.Errorf("%+v is offered after a surrender", offered)
	}
}

func TestAnAttackInAPublicBankIsAThreat(t *testing.T) {
	delay := []string{"--|D-", "--|W-", "--|SF", "--|SS", "--|SS", "W-|PD R@nobody"}
	view := viewAfter(t, slices.Concat([]string{"rules warlocks"}, delay, []string{"W- | -D bank=R"})...)
	list := threats.WithBank(view, 2, threats.Of(view, 2, duel.Right))
	if first := list[0]; first.Spell != duel.Fireball || !first.IsBanked || first.Sets != 1 {
		t.Fatalf("the first threat is %+v", first)
	}
	answer, _ := threats.DefenceAgainst(view, 2, list[0].Prospect).LatestAnswer(view)
	if answer.Spell != duel.CounterSpell || answer.Wait != 0 {
		t.Errorf("the answer is %+v", answer)
	}

	view.Being(2).Bank = duel.Protection
	if list := threats.WithBank(view, 2, nil); len(list) > 0 {
		t.Errorf("a banked Protection threatens %+v", list)
	}
}
