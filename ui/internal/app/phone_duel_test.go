package app_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// tapGestures taps on a tile of the gesture pad for each letter, the left hand's first.
func (p *player) tapGestures(letters string) {
	p.t.Helper()
	for i, letter := range letters {
		var gesture duel.Gesture
		if err := gesture.UnmarshalText([]byte(string(letter))); err != nil {
			p.t.Fatal(err)
		}
		p.tapAt(p.Board().Layout().GestureTile(duel.Left+duel.Hand(i), gesture).Centre())
	}
}

// tapMainButton ends the turn or confirms an answer, and waits for whatever is asked next.
func (p *player) tapMainButton() {
	p.t.Helper()
	p.tapAt(p.Board().Layout().MainButton().Centre())
	p.waitUntil("a question", func() bool { return p.Board().IsAsked() || p.view().Over })
}

// tapText taps on a text of the board, even if a banner or the coach's card was drawn after it.
func (p *player) tapText(text string) {
	p.t.Helper()
	p.tapAt(p.findText(text))
}

// holdAt presses long on a point.
func (p *player) holdAt(at scene.Point) {
	p.touch(input.Press, at)
	p.clockOffset += widget.LongPressTime
	p.step()
	p.touch(input.Release, at)
}

// newPhonePlayerAt is newPlayerAt on a touch screen of that size.
func newPhonePlayerAt(t *testing.T, size scene.Rect, position fixture.Position) *player {
	t.Helper()
	p := newPlayerAt(t, position)
	p.usePhone(size)
	return p
}

// wordsForMouse matches what is not true of a touch screen.
var wordsForMouse = regexp.MustCompile(`[Cc]lick|\bEsc\b|\bSpace\b|Backspace|or type|Press T|Point here|\(V\)`)

// checkPhoneBoard fails if the board's text does not fit or speaks of a mouse, or if a control is too small for a
// finger or overlaps another. Only the texts that begin with one of mayCut may end in an ellipsis.
func (p *player) checkPhoneBoard(name string, mayCut ...string) {
	p.t.Helper()
	// The coach's card has the colour of a popup, but covers nothing, so what was drawn before it counts too.
	marks, coach := p.GUI.Marks, p.Board().Layout().Coach
	p.GUI.Marks = slices.DeleteFunc(slices.Clone(marks), func(m scene.Mark) bool { return m.Rect == coach })
	p.checkPhoneFit(name, mayCut)
	p.GUI.Marks = marks
	if small := p.GUI.SmallTargets(); len(small) > 0 {
		p.t.Errorf("%s: these controls are too small for a finger: %v", name, small)
	}
	if word := wordsForMouse.FindString(p.screenText()); word != "" {
		p.t.Errorf("%s: the screen says %q", name, word)
	}
	controls := p.GUI.ReachableControls()
	for i, control := range controls {
		for _, other := range controls[:i] {
			isMarkerOnWizard := other.ID.Name == "being" && strings.HasSuffix(control.ID.Name, " hand")
			if shared := control.Rect.Intersect(other.Rect); shared.W > 0.5 && shared.H > 0.5 && !isMarkerOnWizard {
				p.t.Errorf("%s: %v overlaps %v", name, control.ID, other.ID)
			}
		}
	}
}

func TestAWholeDuelIsWonByTouch(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("", fixture.Sequence(strings.Repeat("W- ", 30))))
		for letters := range strings.FieldsSeq("SS FD WS SD DS SD DS SD DS SD DS SD DS SD DS SD") {
			if p.view().Over {
				break
			}
			p.tapGestures(letters)
			p.checkPhoneBoard(letters)
			p.tapMainButton()
		}
		p.waitForText("Victory")
		p.checkPhoneScreen("the end screen")
		p.tap("See the board")
		p.checkPhoneBoard("the finished board")
		p.tap("The result")
		p.expect("Victory")
	})
}

func TestAFingerDragsFromASlotToAGesture(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("-W -W -F", ""))
		for i, name := range []string{"Snap", "Palm"} {
			slot := p.slotCentre(duel.Left + duel.Hand(i))
			p.touch(input.Press, slot)
			p.checkPhoneBoard("the selector")
			for row := range p.GUI.Menu().Rows {
				if place := p.GUI.Menu().RowRect(row); place.H < widget.TouchTarget || place.Contains(slot) {
					t.Errorf("row %d is at %v, and the slot at %v", row, place, slot)
				}
			}
			row := p.findText(name)
			p.touch(input.Move, row)
			p.touch(input.Release, row)
		}
		p.tapMainButton()
		if made := p.lastGestures(1); made != "SP" {
			t.Errorf("made %s", made)
		}
	})
}

func TestALongPressExplainsAndPicksNothing(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("W- W- F- -- W- W- F-", "-- -- -- P- P- WW SS"))
		layout := p.Board().Layout()
		p.holdAt(layout.GestureTile(duel.Left, duel.Palm).Centre())
		p.expect("Resist Heat or Cause Light Wounds", "Choose your gestures")
		p.checkPhoneBoard("a tile's note")
		p.holdAt(layout.Lanes[0].Tile(duel.Left, 0).Centre())
		p.expect("left hand can finish")
		p.checkPhoneBoard("a gesture's spells")
	})
}

func TestUnseenGesturesAreExplainedInsideAPhonesWindow(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("S- P- F- -- -- -- -- -- --", "W- S- F- P- P- WW SS F- S-"))
		p.holdAt(p.Board().Layout().Lanes[0].Tile(duel.Left, 0).Centre())
		p.expect("can finish")
		p.checkPhoneBoard("the longest popup")
	})
}

func TestDraggingALaneShowsEarlierTurns(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("-- -- -- -- -- -- -- --", "K- W- W- W- W- W- W- W-"))
		stab := narrate.GesturePicture(duel.Knife, duel.Left)
		lane := p.Board().Layout().Lanes[0]
		showsStab := func() bool {
			return slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool {
				return m.Text == stab && lane.Rect.Contains(m.Rect.Centre())
			})
		}
		if showsStab() {
			t.Fatal("the first turn is in sight already")
		}
		from := lane.Tile(duel.Left, 3).Centre()
		p.touch(input.Press, from)
		for _, kind := range []input.Kind{input.Move, input.Move, input.Release} {
			p.touch(kind, from.Add(250, 0))
			p.clockOffset += time.Second / 2 // The finger rests before it lifts, so that it flings nothing.
		}
		if !showsStab() {
			t.Error("the first turn is not in sight")
		}
		p.checkPhoneBoard("earlier turns")
		p.tap("Back to the present turn")
		if showsStab() {
			t.Error("the first turn is still in sight")
		}
	})
}

func TestEveryWizardOfACrowdCanBeReadOnAPhone(t *testing.T) {
	for wizards := 2; wizards <= duel.MaxWizards; wizards++ {
		names := fixture.LongNames[:wizards]
		p := newPlayerAt(t, fixture.Crowd(names, 20, 37))
		var mayCut []string // A name may be cut short on the stage or in a tab, but is whole in its lane.
		for word := range strings.FieldsSeq(strings.Join(names, " ")) {
			mayCut = append(mayCut, string([]rune(word)[:1]))
		}
		for _, size := range []scene.Rect{{W: 390, H: 844}, {W: 360, H: 640}, {W: 393, H: 700}, {W: 700, H: 1000}} {
			p.usePhone(size)
			p.tapGestures("KD")
			for i, name := range names {
				if tab := p.GUI.Find(widget.ID{Name: "lane tab", N: i + 1}); tab != nil {
					p.tapAt(tab.Rect.Centre())
				}
				p.expect(name)
				p.checkPhoneBoard(fmt.Sprint(wizards, " wizards in ", size), mayCut...)
			}
		}
	}
}

func TestAFallenWizardsLaneSaysHowHeFellOnAPhone(t *testing.T) {
	for _, size := range []scene.Rect{{W: 360, H: 640}, {W: 430, H: 930}} {
		p := newPhonePlayerAt(t, size, fixture.Duel("W- W-", "PP", "W- W-"))
		if p.Board().Layout().Tabs.Empty() {
			p.expect("surrendered")
			p.checkPhoneBoard("the strip")
			p.tapControl("fallen", 2)
			p.expect("Hide gestures")
		} else {
			p.expect("!surrendered in")
			p.tapControl("lane tab", 2)
			p.expect("surrendered in")
		}
		p.checkPhoneBoard("the fallen wizard's gestures")
	}
}

func TestASpellIsAimedFromItsLaneOrOnTheStage(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("-- -- S-", "S- F- W-"))
		p.tapGestures("D-")
		p.waitForText("At worst")
		p.expect("Missile", "at Red")
		p.checkPhoneContrast()
		p.tapAt(p.findBeing(duel.FirstMonster))
		p.expect("at Red's goblin")
		p.tapAt(p.Board().Layout().Lanes[1].Prospects.Centre().Add(0, -20))
		p.checkPhoneBoard("the menu of subjects")
		p.tap("Red")
		p.expect("!at Red's goblin")
		p.waitForText("At worst")
		p.tapText("At worst you lose ")
		p.expect("Goblin for 1. A Shield would stop this.")
	})
}

func TestASurrenderIsConfirmedAwayFromEndTurnOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("", ""))
		p.tapGestures("PP")
		p.tapMainButton()
		p.expect("Go back")
		p.checkPhoneBoard("the question")
		p.tapMainButton()
		p.expect("!Go back", "End turn")
		p.tapMainButton()
		p.tap("Surrender")
		p.waitForText("Defeat")
		p.checkPhoneScreen("the end screen")
	})
}

func TestALongHintLeavesAPhonesGestureTilesFree(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		position := fixture.Duel("D- FS FF DW", "-- SW FW WW P-")
		position.Hints = true
		p := newPhonePlayerAt(t, size, position)
		p.tapControl("Hint", 0)
		p.waitForText("%")
		p.checkPhoneBoard("the hint")
		if layout := p.Board().Layout(); layout.Advice.Bottom() > layout.Pad.Y {
			t.Errorf("the hint at %v covers the tiles at %v", layout.Advice, layout.Pad)
		}
		p.tapGestures("DP")
		p.expect("Both hands are ready")
	})
}

func TestAQuestionInMidTurnAndItsHintFitAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		position := fixture.Duel("FS FP", "WW FF SP")
		position.Hints = true
		p := newPhonePlayerAt(t, size, position)
		p.tapControl("Hint", 0)
		p.waitForText("%")
		p.checkPhoneBoard("the hint")
		p.tapControl("suggestion", 0)
		p.expect("Both hands are ready", "!The archmage")
		p.tapAt(p.slotCentre(duel.Left))
		p.tap("Fingers")
		p.tapAt(p.slotCentre(duel.Right))
		p.tap("Nothing")
		p.tapMainButton()
		p.expect("Your choice", "Confirm")
		p.checkPhoneBoard("the question")
		p.tap("Red's right hand, to Palm")
		p.tapMainButton()
		if held := p.view().Being(2).Effects[0].Hand; held != duel.Right {
			t.Errorf("the %v hand is paralysed", held)
		}
	})
}

func TestEveryWarlocksOrderIsWithinReachOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		const rules = "warlocks,parafc,maladroit"
		p := newPhonePlayerAt(t, size, fixture.DuelBy(t, rules, "DS WF SW S- SP PS SD FF", "S- F- W- -- -- -P -S -F"))
		p.tapGestures("WW")
		p.expect("Warlocks", "Charm")
		p.checkPhoneBoard("the orders")
		p.tapText("3 more")
		p.expect("More orders", "Bank", "attacks")
		p.checkPhoneBoard("the list of orders")
	})
}

func TestChatStaysAboveThePhonesKeyboard(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p, rival := newPlayerWithRival(t, 3600, false)
		p.usePhone(size)
		rival.Say("Good luck")
		p.waitForText("Good luck")
		p.checkPhoneBoard("the clock")
		p.tapControl("Chronicle", 0)
		p.checkPhoneBoard("the drawer")
		p.tapControl("chat", 0)
		p.typeText("And to you")
		if _, field := p.GUI.EditedField(); field.Empty() || field.Bottom() > size.H/2 {
			t.Errorf("the field is at %v", field)
		}
		if latest := p.findText(": Good luck"); latest.Y > size.H*0.55 {
			t.Errorf("the latest line is at %v", latest)
		}
		p.tap("Send")
		p.waitForText("Blue: And to you")
		p.tapControl("Close the Chronicle", 0)
		p.tapGestures("SW")
		p.tapAt(p.Board().Layout().MainButton().Centre())
		p.waitForText("Take back")
		p.checkPhoneBoard("waiting", "Waiting", "Red")
		p.tapText("Take back")
		p.waitUntil("the question again", p.Board().IsPlanning)
	})
}

func TestATurnPlaysOutOnAPhoneAndATapSkipsIt(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayerAt(t, size, fixture.Duel("WS FF", "-- -- P-"))
		p.Prefs.Animation = settings.Normal
		planning := p.Board().Layout()
		p.tapGestures("PK")
		p.tapMainButton()
		p.waitForText("Tap the stage to skip ahead.")
		if playing := p.Board().Layout(); playing.Arena != planning.Arena || playing.Pad != planning.Pad {
			t.Errorf("the stage has moved from %v to %v", planning.Arena, playing.Arena)
		}
		p.tapAt(planning.Arena.Centre())
		p.expect("Choose your gestures")
	})
}
