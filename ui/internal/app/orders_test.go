package app_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const modernRules duel.Rules = "warlocks,parafc,maladroit"

// openField opens the menu of the field with that label, which may be among those that the bar has no room for.
func (p *player) openField(label string) {
	p.t.Helper()
	if !p.shows(label) {
		p.clickAt(p.GUI.Find(widget.ID{Name: "more", N: p.questionID()}).Rect.Centre())
	}
	p.click(label)
}

// questionID returns the ID of the open question, which is part of the IDs of the plan's controls.
func (p *player) questionID() int {
	p.t.Helper()
	const maxID = 100
	for id := range maxID {
		if p.GUI.Find(widget.ID{Name: "commit", N: id}) != nil {
			return id
		}
	}
	p.t.Fatalf("no question is open in:\n%s", p.screenText())
	return 0
}

// clickHand clicks on the marker of the monster that a hand may summon.
func (p *player) clickHand(wizard duel.ID, hand duel.Hand) {
	p.t.Helper()
	if zone := p.GUI.Find(widget.ID{Name: hand.String() + " hand", N: int(wizard)}); zone != nil {
		p.clickAt(zone.Rect.Centre())
		return
	}
	p.t.Fatalf("the %v hand of %v is not marked", hand, wizard)
}

func (p *player) expectHP(being duel.ID, want int) {
	p.t.Helper()
	if got := p.view().Being(being).HP; got != want {
		p.t.Fatalf("%v has %d hit points, not %d, in:\n%s", being, got, want, p.screenText())
	}
}

func (p *player) expectGestures(wizard duel.ID, want string) {
	p.t.Helper()
	if got := p.lastGestures(wizard); got != want {
		p.t.Fatalf("%v made %s, not %s", wizard, got, want)
	}
}

// An ordersCase is a position under the Warlocks rules, and what a player does in it.
type ordersCase struct {
	own, enemy fixture.Sequence
	play       func(p *player)
}

func playOrdersCases(t *testing.T, cases map[string]ordersCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { c.play(newPlayerAt(t, fixture.DuelBy(t, modernRules, c.own, c.enemy))) })
	}
}

func TestSubjectsAndVictimsAreOrderedWithTheGestures(t *testing.T) {
	playOrdersCases(t, map[string]ordersCase{
		"a monster charmed as it appears": {"P- S- D-", "-P -S -F -W", func(p *player) {
			p.typeText("d-")
			p.expect("It could be aimed at what Red's right hand summons.")
			p.clickHand(2, duel.Right)
			p.expect("Charm Monster at Red's new monster", "Charmed monster attacks Red")
			p.playTurn("")
			p.expectHP(1, 15)
			p.expectHP(2, 12)
		}},
		"a missile at a hand, by keyboard": {"-- S-", "-S -F -W", func(p *player) {
			p.typeText("d-")
			p.press(input.Tab, input.Tab, input.Tab, input.Enter)
			p.expect("What Red's right hand summons", "!What Red's left hand")
			p.press(input.Down, input.Enter)
			p.playTurn("")
			p.expectHP(duel.FirstMonster, 0)
		}},
		"no hand for a Counter-spell": {"W- P-", "-S -F -W", func(p *player) {
			p.typeText("p-")
			p.click("Left hand")
			p.expect("Counter-spell on you", "Nobody", "!hand summons")
		}},
		"a new monster sent at a hand": {"S- F-", "-S -F -W", func(p *player) {
			p.typeText("w-")
			p.click("Your new goblin attacks")
			p.clickAt(p.findText(" right hand summons"))
			p.playTurn("")
			p.expectHP(duel.FirstMonster+1, 0)
			p.expect("Your goblin attacks Red") // Its victim has fallen.
		}},
		"a standing victim": {"S- F- W-", "", func(p *player) {
			p.click("Your goblin attacks", "Nobody")
			p.playTurn("--")
			p.expect("Your goblin attacks Nobody", "Your goblin has no victim.")
			p.clickAt(p.findBeing(duel.FirstMonster))
			p.expect("Your goblin attacks Itself")
			p.playTurn("--")
			p.expectHP(2, 14)
			p.expectHP(duel.FirstMonster, 0)
		}},
		"a monster that the player may gain": {"-- --", "S- F- W-", func(p *player) {
			p.typeText("--")
			p.expect("!If you gain")
			p.click("More", "If you gain Red's new goblin", "Nobody")
			p.expect("If you gain Red's new goblin Attack nobody")
			p.playTurn("")
			p.expectHP(1, 14) // The order has lapsed.
		}},
	})
}

func TestHandsAreBoundAndSpellsBankedWithTheGestures(t *testing.T) {
	playOrdersCases(t, map[string]ordersCase{
		"a paralysed hand": {"F- F- F-", "-- -- SF WW WW", func(p *player) {
			p.click("Paralyse", "Digit")
			p.expect("Red's left hand, to Digit")
			p.click("Paralyse", "Clap")
			p.playTurn("f-")
			p.expectGestures(2, "WC")
			p.expect("!Red's right hand, to") // The same hand is held.
		}},
		"a charmed hand": {"P- S- D- F-", "", func(p *player) {
			p.click("Charm", "right hand", "Charm")
			p.typeText("w")
			p.expect("Red's right hand, to Wave")
			p.playTurn("--")
			p.expectGestures(2, "-W")
		}},
		"banking and release": {delayedEffectGestures + "-- -S", "", func(p *player) {
			p.expect("This is the last turn to use your Delayed Effect.")
			p.typeText("-d")
			p.expect("Bank Nothing")
			p.click("Bank", "Missile")
			p.expect("Bank Missile at Red", "!last turn to use")
			p.playTurn("")
			p.expectHP(2, 15)
			p.expect("Keep Missile at Red")
			p.click("From the bank", "Release ")
			p.playTurn("--")
			p.expectHP(2, 14)
		}},
		"a permanent spell": {permanencyGestures + "-W -W", "", func(p *player) {
			p.typeText("-p")
			p.expect("Make permanent Nothing")
			p.click("Make permanent", "Protection")
			p.expect("Permanent Protection on you")
			p.playTurn("")
			p.expect("You are protected from now on.")
		}},
		"a Time Stop of one hand": {"S- P- P- FS", "", func(p *player) {
			p.typeText("dd")
			p.expect("Left hand Time Stop on you", "Right hand Missile at Red")
		}},
	})
}

func TestABoundWizardIsToldWhatMayHappen(t *testing.T) {
	playOrdersCases(t, map[string]ordersCase{
		"an unknown paralysed hand": {"-- -- FW", "F- F- F- F-", func(p *player) {
			p.expect("Paralysis may turn your left hand to Clap, or your right to Palm.")
			p.typeText("ps")
			p.expect("If Paralysis takes your right hand, you show both palms and surrender.")
			p.press(input.Enter)
			p.expect("Will you risk it?")
			p.click("Risk it")
			p.waitForQuestion()
			p.expectGestures(1, "CS")
			p.expect("Paralysis holds your left hand, at Clap.", "!Half a clap")
		}},
		"two palms that Paralysis must spoil": {"-- -- DD", "F- F- F-", func(p *player) {
			p.playTurn("pp")
			p.expectGestures(1, "DP")
		}},
		"an unknown charmed hand": {"-- -- -- --", "P- S- D- F-", func(p *player) {
			p.expect("Charm Person may turn either of your hands to any gesture.")
			p.typeText("-p")
			p.expect("may make your other hand a palm too")
		}},
		"Maladroitness": {"-- -- SS", "D- S- F-", func(p *player) {
			p.typeText("p")
			p.expect("Maladroitness makes both hands palms, and that is surrender.")
			p.press(input.Backspace)
			p.expect("Left hand Choose a gesture", "Right hand Choose a gesture")
			p.playTurn("d")
			p.expectHP(2, 13)
		}},
		"no spell by way of a surrender": {"S- PW PW", "D- S- F-", func(p *player) {
			p.expect("Counter-spell this turn", "!Protection")
		}},
		"two knives": {"", "", func(p *player) {
			p.typeText("kk")
			p.expect("only the right hand stabs", "Right hand Stab at Red")
		}},
		"two mind spells of one kind": {"FF FF", "", func(p *player) {
			p.typeText("ff")
			p.expect("Two mind spells on Red will cancel each other.")
		}},
	})
}

func TestAmnesiaRepeatsNothingAfterAnAntiSpell(t *testing.T) {
	position := fixture.DuelBy(t, modernRules, "-- -- -- SW", "-- D- P- P-", "S- P- F- P-")
	position.Setup.Seats[1].Team = 1
	position.Setup.Seats[2].Team = 1
	p := newPlayerAt(t, position)
	p.expect("Amnesia has no gestures to repeat, so your hands do nothing.")
	p.playTurn("")
	p.expectGestures(1, "--")
}

func TestTheSelectorOffersOnlyTheSpellsOfTheDuel(t *testing.T) {
	for name, want := range map[duel.Rules]string{
		"":                    "Digit Missile",
		"classic,ban=missile": "Digit Amnesia or Confusion in 2 more",
		"warlocks,parafdf":    "Fingers Paralysis",
	} {
		t.Run(string(name), func(t *testing.T) {
			p := newPlayerAt(t, fixture.DuelBy(t, name, "-F SD", ""))
			hand := duel.Left
			if name == "warlocks,parafdf" {
				hand = duel.Right
			}
			p.clickAt(p.slotCentre(hand))
			p.expect(want)
		})
	}
}

func TestTheFullestPlanBarFitsEveryWindow(t *testing.T) {
	p := newPlayerAt(t, fixture.DuelBy(t, modernRules, "DS WF SW S- SP PS SD FF", "S- F- W- -- -- -P -S -F"))
	p.typeText("ww")
	p.openField("Your goblin attacks")
	p.click("Nobody")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(true)
		p.expect("Summon Ogre for you", "Red's right hand, to Nothing")
	}
}

func TestOnlyAimsThatCanWorkAreSuggested(t *testing.T) {
	suggestsNothing := func(p *player) {
		p.typeText("d-")
		p.expect("Charm Monster is aimed at nobody.", "!could be aimed")
	}
	playOrdersCases(t, map[string]ordersCase{
		"an elemental":     {"-- P- S- D-", "CC W- S- S-", suggestsNothing},
		"a paralysed hand": {"PF SF DF", "-P -S -F", suggestsNothing},
	})
}

func TestTheProposedHandSpoilsTheMost(t *testing.T) {
	proposes := func(want string) func(*player) { return func(p *player) { p.expect(want) } }
	playOrdersCases(t, map[string]ordersCase{
		"a summons":              {"F- F- F-", "-P -S -F", proposes("Red's right hand, to Clap")},
		"a forced Counter-spell": {"F- F- F-", "-- W- PS", proposes("Red's right hand, to Digit")},
		"a forced Missile":       {"F- F- F-", "-- -- DS", proposes("Red's left hand, to Digit")},
		"a charm":                {"P- S- D- F-", "-- -D -F -F", proposes("Red's right hand, to Nothing")},
		"the player's own hand": {"-P FS FF", "", func(p *player) {
			p.typeText("f-")
			p.click("Left hand", "You")
			p.playTurn("")
			p.expect("Your right hand, to Nothing")
		}},
	})
}

func TestASmallBarKeepsWhatMustNotBeOverlooked(t *testing.T) {
	small := scene.Rect{W: 900, H: 480}
	t.Run("last chances", func(t *testing.T) {
		p := newPlayerAt(t, fixture.DuelBy(t, modernRules, "S- PD FW PS SS DS WP DS SW", "-- -- -- -- -- -P -S -F -W"))
		p.bounds = small
		p.typeText("fd")
		p.expect("last turn to use your Delayed Effect and Permanency.", "Bank: Nothing", "Make permanent: Nothing")
		p.expect("Two mind spells on Red")
		marks := 0
		for _, mark := range p.textMarks() {
			if mark.Text == "!" && p.layout().PlanBar.Contains(mark.Rect.Centre()) {
				marks++
			}
		}
		if marks != 2 {
			t.Errorf("%d fields are marked, not 2", marks)
		}
		p.checkFit(true)
	})
	t.Run("orders before empty hands", func(t *testing.T) {
		p := newPlayerAt(t, fixture.DuelBy(t, modernRules, "SF FF WF", ""))
		p.bounds = small
		p.step()
		p.expect("Paralyse: Red's", "Your goblin attacks", "!More", "! more")
	})
	t.Run("two bindings", func(t *testing.T) {
		p := newPlayerAt(t, fixture.DuelBy(t, modernRules, "P- SF DF", "", ""))
		p.typeText("ff")
		p.click("Right hand", "Green")
		p.playTurn("")
		p.bounds = small
		for _, letters := range []string{"", "fp"} {
			p.typeText(letters)
			p.step()
			p.expect("Charm: Red's", "Paralyse: Green's")
			p.checkFit(true)
		}
	})
}
