package app_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/scene"
)

// pointAtText moves the pointer to the first text on the screen that has the prefix.
func (p *player) pointAtText(prefix string) {
	p.t.Helper()
	marks := p.textMarks()
	i := slices.IndexFunc(marks, func(m scene.Mark) bool { return strings.HasPrefix(m.Text, prefix) })
	if i < 0 {
		p.t.Fatalf("no text begins with %q in:\n%s", prefix, p.screenText())
	}
	p.mouse(p.findText(marks[i].Text))
}

func TestAFireballStaysListedUntilItIsTooLateToAnswer(t *testing.T) {
	for _, test := range []struct {
		blue, red    fixture.Sequence
		answer       string
		isLastChance bool
	}{
		{"-- --", "F- S-", "as late as turn 4: Magic Mirror, by Clap, then Wave with both hands.", false},
		{"-- -- --", "F- S- S-", "This is the last turn to begin an answer: Magic Mirror", true},
		{"-- -- W- P-", "F- S- S- D-", "an answer: Counter-spell, by Palm with your left hand.", true},
		{"-- -- -- --", "F- S- S- D-", "cannot be sure to have Counter-spell, Magic Mirror or Dispel Magic", false},
	} {
		p := newPlayerAt(t, fixture.Duel(test.blue, test.red))
		for _, p.bounds = range windowSizes {
			p.mouse(scene.Point{})
			isMarked := slices.ContainsFunc(p.textMarks(), func(m scene.Mark) bool { return m.Text == "!" })
			if isMarked != test.isLastChance {
				t.Errorf("after %s the mark is %v in:\n%s", test.red, isMarked, p.screenText())
			}
			p.pointAtText("Fireball")
			p.expectWords(narrate.Text(test.answer))
		}
	}
}

func TestAChipOpensTheThreatsThatHaveNoLine(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("-- --", "F- S-"))
	p.expect("!Time Stop")
	p.pointAtText("+")
	p.expect("Red's left hand can also finish", "Time Stop")
}

func TestAForcedGestureNamesTheSpellThatForcedIt(t *testing.T) {
	// Blue's paralysed hand repeats its Palm, and so completes Amnesia.
	p := newPlayerAt(t, fixture.Duel("-- D- P- --", "F- F- F-"))
	lanes := p.layout().Lanes
	p.mouse(lanes[len(lanes)-1].Tile(duel.Left, 1).Centre())
	p.expectWords(narrate.Text("Paralysis forced this gesture."))
	p.expect("!repeats its last gestures")
}

func TestDiseaseSaysWhenItKills(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("-- -- -- -- -- --", "D- S- F- F- F- CC"))
	p.pointAtText("Diseased")
	p.expectWords(narrate.Text("Diseased: dies at the end of turn 11, unless cured."))
}

func TestACrowdedListStillSaysHowFarOffASpellIs(t *testing.T) {
	sequences := slices.Repeat([]fixture.Sequence{"P- W- P-"}, duel.MaxWizards)
	p := newPlayerAt(t, fixture.Duel(sequences...))
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("Death in 5")
		p.checkFit(true)
	}
}
