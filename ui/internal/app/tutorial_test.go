package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/solo/lesson"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// pointer returns the middle of what a lesson has ringed, and what it says there.
func (p *player) pointer() (at scene.Point, text string) {
	marks := p.GUI.Marks
	if i := slices.IndexFunc(marks, func(m scene.Mark) bool {
		return m.Kind == scene.Box && m.Colour == p.GUI.Colours.Good && m.Width == 3
	}); i >= 0 {
		return marks[i].Rect.Centre(), marks[i+3].Text
	}
	return scene.Point{}, ""
}

// obey clicks on whatever is pointed at, as one who knows nothing of the game would, until the lesson is over.
func (p *player) obey() {
	p.t.Helper()
	for range 60 {
		p.do()
		p.checkFit(false)
		switch at, text := p.pointer(); {
		case p.shows("Well done") || p.shows("Not this time"):
			return
		case text == "":
			p.click("Show me")
		case strings.HasPrefix(text, "Pick "):
			p.clickAt(at)
			menu := p.GUI.Menu()
			for i, row := range menu.Rows {
				if row.Suggested {
					p.clickAt(menu.RowRect(i).Centre())
				}
			}
		default:
			p.clickAt(at)
		}
	}
	p.t.Fatalf("the lesson has no end:\n%s", p.text())
}

// says fails unless all those words are on show, however their lines are broken.
func (p *player) says(words fmt.Stringer) {
	p.t.Helper()
	if squeezed := strings.ReplaceAll(p.text(), " ", ""); !strings.Contains(squeezed, strings.ReplaceAll(words.String(), " ", "")) {
		p.t.Fatalf("expected %q in:\n%s", words, p.text())
	}
}

func TestEachLessonCanBeLostAndThenWonByItsPointer(t *testing.T) {
	for _, bounds := range []scene.Rect{{W: 900, H: 480}, {W: 1120, H: 680}} {
		home := t.TempDir()
		p := open(t, home)
		p.bounds, p.Prefs.Animation = bounds, settings.Off
		p.OfferTutorial()
		p.keys(input.Enter)
		for _, l := range lesson.All()[:7] {
			p.expect(l.Title)
			p.says(l.Steps[0].Say)
			p.typeText("--")
			p.keys(input.Enter)
			p.await("Not this time")
			p.says(l.Steps[0].Else)
			if p.keys(input.Enter); p.Prefs.HasPassed(l.ID) || !p.shows("Not this time") {
				t.Fatalf("%s: a failure passes, or a hasty Enter skips it", l.ID)
			}
			p.ahead += time.Second
			p.keys(input.Enter)
			p.obey()
			p.says(l.Done)
			p.click("Next lesson")
		}
		p.await("Beat the apprentice")
		if err := p.Close(); err != nil {
			t.Fatal(err)
		}

		p = open(t, home)
		p.OfferTutorial()
		p.click("Tutorial")
		p.expect("!Welcome", "7 of 8 passed", "Begin lesson 8")
	}
}

func TestARiddleIsPointedAtOnlyWhenAskedFor(t *testing.T) {
	p := open(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", "Reading the opponent")
	p.turn("fp")
	p.await("Here comes")
	p.expect("Resist Heat this turn")
	if _, text := p.pointer(); text != "" {
		t.Errorf("it says %q", text)
	}
	p.typeText("h")
	p.expect("Pick Palm, or type P", "!Show me")
}

func TestTheTrapOfSurrenderIsExplained(t *testing.T) {
	p := open(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", "Two hands")
	for _, letters := range []string{"ws", "fd", "pp"} {
		p.typeText(letters)
		p.keys(input.Enter)
		p.do()
	}
	p.click("Surrender")
	p.await("Two Palms at once is surrender, whatever")
}

func TestTheLastLessonIsLostAndWonAgainstTheApprentice(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks for a hint in every turn")
	}
	p, l := open(t, t.TempDir()), lesson.All()[7]
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", l.Title)
	p.await("Need help?")
	p.until("the end", func() bool {
		p.typeText("--")
		p.keys(input.Enter)
		return p.shows("Not this time")
	})
	p.says(l.Steps[0].Else)
	p.click("Try again")
	p.awaitQuestion()

	for !p.view().Over {
		if p.Board().Planning() {
			p.typeText("h")
			p.await("%")
			p.typeText("1")
		}
		p.keys(input.Enter)
		p.until("a question", func() bool { return p.Board().Planning() || p.shows("Your choice") || p.view().Over })
	}
	p.says(l.Done)
	p.click("Finish")
	p.expect("1 of 8 passed")
}

func TestTheTutorialIsOfferedOnlyOnce(t *testing.T) {
	home := t.TempDir()
	for _, want := range []string{"Learn to play", "!Learn to play"} {
		p := open(t, home)
		p.OfferTutorial()
		p.do()
		p.expect(want)
		p.keys(input.Escape)
		if p.expect("!Learn to play", "!Lesson"); p.Close() != nil {
			t.Fatal("the settings were not saved")
		}
	}
}

func TestTheGoblinCanBeAimedAtInAnyOrderAndByKeys(t *testing.T) {
	for _, aim := range []func(*player){
		func(p *player) { p.clickAt(p.being("goblin")) },
		func(p *player) {
			p.GUI.Focus(widget.ID{Name: "being", N: int(duel.FirstMonster)})
			p.typeText(" ")
		},
	} {
		p := open(t, t.TempDir())
		p.Prefs.Animation = settings.Off
		p.click("Tutorial", "Monsters")
		p.turn("fp")
		p.typeText("-k")
		p.clickAt(p.slot(duel.Left))
		p.typeText("w")
		aim(p)
		p.turn("")
		p.keys(input.Enter)
		p.await("Well done")
	}
}

func TestThePointerCatchesAShieldOnTheWrongWizard(t *testing.T) {
	p := open(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Tutorial", "Missile and Shield")
	p.turn("s-")
	p.turn("d-")
	p.typeText("p-")
	p.clickAt(p.being("wizard-2"))
	p.expect("Shield on Tutor", "Click to aim here")
	p.obey()
	p.expect("Well done")
}
