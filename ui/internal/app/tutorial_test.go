package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/solo/lesson"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// coachPointer returns the middle of what a lesson has ringed, and what it says there.
func (p *player) coachPointer() (at scene.Point, text string) {
	marks := p.GUI.Marks
	if i := slices.IndexFunc(marks, func(m scene.Mark) bool {
		return m.Kind == scene.Box && m.Colour == p.GUI.Colours.Good && m.Width == 3
	}); i >= 0 {
		label := slices.IndexFunc(marks[i:], func(m scene.Mark) bool { return m.Kind == scene.Text })
		if label < 0 {
			return marks[i].Rect.Centre(), ""
		}
		return marks[i].Rect.Centre(), marks[i+label].Text
	}
	return scene.Point{}, ""
}

// followCoach clicks on whatever the coach points at, as a newcomer would, until the lesson is over.
func (p *player) followCoach() {
	p.t.Helper()
	for range 60 {
		p.step()
		p.checkFit(false)
		p.checkCoachHoldsItsWords()
		switch at, text := p.coachPointer(); {
		case p.shows("Well done") || p.shows("Not this time"):
			return
		case text == "":
			p.click("Show me")
		default:
			p.clickAt(at)
			p.chooseSuggestedRows()
		}
	}
	p.t.Fatalf("the lesson has no end:\n%s", p.screenText())
}

// chooseSuggestedRows clicks on the row that a lesson outlines in the open menu, if any, and then in any submenu.
func (p *player) chooseSuggestedRows() {
	p.t.Helper()
	for menu := p.GUI.Menu(); menu != nil; menu = p.GUI.Menu() {
		i := slices.IndexFunc(menu.Rows, func(row widget.MenuRow) bool { return row.Suggested })
		if i < 0 || menu.RowRect(i).Empty() {
			p.t.Fatalf("no row in sight is suggested in:\n%s", p.screenText())
		}
		p.clickAt(menu.RowRect(i).Centre())
	}
}

// expectWords fails unless all those words are on show, however their lines are broken.
func (p *player) expectWords(words fmt.Stringer) {
	p.t.Helper()
	squeezed := strings.ReplaceAll(p.screenText(), " ", "")
	if !strings.Contains(squeezed, strings.ReplaceAll(words.String(), " ", "")) {
		p.t.Fatalf("expected %q in:\n%s", words, p.screenText())
	}
}

// idleUntilFailed makes no gestures until the coach says that the lesson is failed, and what would have worked.
func (p *player) idleUntilFailed() {
	p.t.Helper()
	p.waitUntil("the failure", func() bool {
		if p.Board().IsPlanning() {
			p.typeText("--")
			p.press(input.Enter)
		}
		return p.shows("Not this time")
	})
	p.expectWords(narrate.Text("One way on was to make"))
	p.checkFit(false)
	p.checkCoachHoldsItsWords()
}

// checkCoachHoldsItsWords fails if any text lies partly in the coach's card and partly outside it.
func (p *player) checkCoachHoldsItsWords() {
	p.t.Helper()
	p.mouse(scene.Point{}) // This closes any tooltip.
	card := p.GUI.Find(widget.ID{Name: "coach"}).Rect
	for _, mark := range p.textMarks() {
		if inside := mark.Rect.Intersect(card); inside.H > 0.5 && inside.H < mark.Rect.H-0.5 {
			p.t.Errorf("in %v, %q runs out of the coach's card", p.bounds, mark.Text)
		}
	}
}

func TestEachLessonCanBeLostAndThenWonByItsPointer(t *testing.T) {
	for _, bounds := range []scene.Rect{{W: 900, H: 480}, {W: 1120, H: 680}} {
		home := t.TempDir()
		p := newPlayer(t, home)
		p.bounds = bounds
		p.Prefs.Animation = settings.Off
		p.StartAtMenu()
		p.press(input.Enter)
		for _, l := range lesson.All()[:7] {
			p.expect(l.Title)
			p.expectWords(l.Steps[0].Instruction)
			p.idleUntilFailed()
			p.press(input.Enter)
			if p.Prefs.HasPassed(l.ID) || !p.shows("Not this time") {
				t.Fatalf("%s: a failure passes, or a hasty Enter skips it", l.ID)
			}
			p.clockOffset += time.Second
			p.press(input.Enter)
			p.followCoach()
			p.expectWords(l.OnSuccess)
			p.click("Next lesson")
		}
		p.waitForText("Beat the apprentice")
		if err := p.Close(); err != nil {
			t.Fatal(err)
		}

		p = newPlayer(t, home)
		p.StartAtMenu()
		p.click("Tutorial")
		p.expect("!Welcome", "7 of 9 passed", "Begin lesson 8")
	}
}

func TestTheWarlocksLessonCanBeWonByItsPointer(t *testing.T) {
	for _, bounds := range []scene.Rect{{W: 900, H: 480}, {W: 1120, H: 680}} {
		p, l := newPlayer(t, t.TempDir()), lesson.All()[8]
		p.bounds = bounds
		p.Prefs.Animation = settings.Off
		p.step()
		p.click("Tutorial", l.Title)
		p.expectWords(l.Steps[0].Instruction)
		p.followCoach()
		p.expectWords(l.OnSuccess)
		p.click("Finish")
		p.expect("1 of 9 passed")
	}
}

func TestThePointersLabelLeavesAWarningInSight(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.bounds = scene.Rect{W: 900, H: 480}
	p.step()
	p.click("Tutorial", lesson.All()[8].Title)
	p.waitForQuestion()
	p.typeText("d-")
	p.expect("what Tutor's left hand summons.")
	if p.layout().PlanBar.Contains(p.findText("Pick Fingers")) {
		t.Error("the label lies over the plan bar's warning")
	}
}

func TestARiddleIsPointedAtOnlyWhenAskedFor(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", "Reading the opponent")
	p.playTurn("fp")
	p.waitForText("Here comes")
	p.expect("Resist Heat this turn")
	if _, text := p.coachPointer(); text != "" {
		t.Errorf("it says %q", text)
	}
	p.typeText("h")
	p.expect("Pick Palm, or type P", "!Show me")
}

func TestALessonIsPassedByAnotherWayToItsGoal(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Tutorial", "Reading the opponent")
	p.playTurn("wp")
	p.expectWords(narrate.Text("the goal is still within reach"))
	p.expect("!Not this time", "!Finish your answer", "!for Counter-spell")
	p.click("Show me")
	p.expectWords(narrate.Text("with your left hand, for Counter-spell."))
	p.followCoach()
	p.expect("Well done")
}

func TestTheTrapOfSurrenderIsExplained(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", "Two hands")
	for _, letters := range []string{"ws", "fd", "pp"} {
		p.typeText(letters)
		p.press(input.Enter)
		p.step()
	}
	p.click("Surrender")
	p.waitForText("Two Palms at once is surrender, whatever")
}

func TestTheFreeLessonIsLostAndWonAgainstTheApprentice(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks for a hint in every turn")
	}
	p, l := newPlayer(t, t.TempDir()), lesson.All()[7]
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", l.Title)
	p.waitForQuestion()
	ring, _ := p.coachPointer()
	if !ring.Square(8).Contains(p.findText("Hint")) {
		t.Errorf("the ring is at %v, and not round the Hint button", ring)
	}
	p.waitUntil("the end", func() bool {
		p.typeText("--")
		p.press(input.Enter)
		return p.shows("Not this time")
	})
	p.expectWords(l.Steps[0].OnFailure)
	// A busy machine cuts the hints' search short, and a duel that follows such hints is now and then not won.
	const maxAttempts = 3
	for attempt := 0; attempt < maxAttempts && p.shows("Try again"); attempt++ {
		p.click("Try again")
		p.waitForQuestion()
		p.followHintsToTheEnd()
	}
	p.expectWords(l.OnSuccess)
	p.click("To the campaign")
	p.expect("The Apprentice", "Goals")
	if !p.Prefs.HasPassed(l.ID) {
		t.Error("the lesson is not passed")
	}
}

// followHintsToTheEnd plays the first suggestion of every hint, and the usual answer to every other question.
func (p *player) followHintsToTheEnd() {
	for !p.view().Over {
		if p.Board().IsPlanning() {
			p.typeText("h")
			p.waitForText("%")
			p.typeText("1")
		}
		p.press(input.Enter)
		p.waitUntil("a question", func() bool {
			return p.Board().IsPlanning() || p.shows("Your choice") || p.view().Over
		})
	}
}

func TestTheTutorialIsOfferedOnlyOnce(t *testing.T) {
	home := t.TempDir()
	for _, want := range []string{"Learn to play", "!Learn to play"} {
		p := newPlayer(t, home)
		p.StartAtMenu()
		p.step()
		p.expect(want)
		p.press(input.Escape)
		p.expect("!Learn to play", "!Lesson")
		if p.Close() != nil {
			t.Fatal("the settings were not saved")
		}
	}
}

func TestTheGoblinCanBeAimedAtInAnyOrderAndByKeys(t *testing.T) {
	for _, aim := range []func(*player){
		func(p *player) { p.clickAt(p.findBeing(duel.FirstMonster)) },
		func(p *player) {
			p.GUI.Focus(widget.ID{Name: "being", N: int(duel.FirstMonster)})
			p.typeText(" ")
		},
	} {
		p := newPlayer(t, t.TempDir())
		p.Prefs.Animation = settings.Off
		p.click("Tutorial", "Monsters")
		p.playTurn("fp")
		p.typeText("-k")
		p.clickAt(p.slotCentre(duel.Left))
		p.typeText("w")
		aim(p)
		p.playTurn("")
		p.press(input.Enter)
		p.waitForText("Well done")
	}
}

func TestThePointerCatchesAShieldOnTheWrongWizard(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", "Missile and Shield")
	p.playTurn("s-")
	p.playTurn("d-")
	p.typeText("p-")
	p.clickAt(p.findBeing(2))
	p.expect("Shield on Tutor", "Click to aim here")
	p.followCoach()
	p.expect("Well done")
}
