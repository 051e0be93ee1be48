package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

func TestTheHeaderAndTheSpellbookHaveTheDuelsRules(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks,parafdf,hp=50,ban=missile+fear+haste", "D- F- W-", ""))
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
		p.mouse(p.GUI.Find(widget.ID{Name: "rules"}).Rect.Centre())
		p.expect("Warlocks, ParaFDF, 50 hit points", "Banned:", "Haste", "51")
	}
	p.typeText("b")
	p.typeText("haste")
	p.expect("banned", "Not in this duel", "An extra turn after this turn")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
	}
	p.press(input.Escape)

	if classic := newPlayerAt(t, fixture.Duel("--", "")); classic.GUI.Find(widget.ID{Name: "rules"}) != nil {
		t.Error("the header of a classic duel names its rules")
	}
}

func TestASpellsNameInTheLogExplainsItByTheDuelsRules(t *testing.T) {
	for rules, want := range map[duel.Rules]string{"": "the next three.", "warlocks": "the next two."} {
		p := newPlayerAt(t, fixture.DuelBy(t, rules, "W- W- P-", ""))
		p.mouse(p.findText("Protection"))
		p.expect(want)
	}
}

func TestALaneKnowsWhichSequenceMadeASpell(t *testing.T) {
	// Only the longer of Time Stop's two sequences reaches back to the Snap, five sets before the stopped turn.
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", "S- P- P- F- D-", ""))
	p.mouse(p.layout().Lanes[1].Tile(duel.Left, 5).Centre())
	p.expect("After turn 1", "cast in turn 5")
}

func TestChipsAndTooltipsShowWhatTheWarlocksRulesMakePublic(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks", "P- W- P- W- W- CC -- P-", "S- F- W-"))
	p.expect("haste", "Shielded", "Hasted")
	p.mouse(p.findBeing(duel.FirstMonster))
	p.expect("1 hit point, and can be healed to 2.", "Its standing victim is")

	p = newPlayerAt(t, fixture.DuelBy(t, "warlocks", "-- -- -- --", "F- F- F- F-"))
	p.mouse(p.GUI.Find(widget.ID{Name: "effects", N: 1}).Rect.Centre())
	p.expect("keeps its hold on", "Paralysed in the left hand")
}

func TestTheEndScreenNamesNoCasterWhomThePlayerDidNotSee(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, "warlocks,hp=1", "-- -- -- -- --", "P- P- WW SS S- D-"))
	p.typeText("--")
	p.press(input.Enter)
	p.waitForText("An unseen caster's")
	p.expect("Unseen casters", "No damage that was seen.", "caster unseen")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
	}
}
