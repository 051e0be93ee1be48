package app_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/puzzle"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// followCoachByTouch taps on whatever the coach rings, until the lesson is over.
func (p *player) followCoachByTouch(title string) {
	p.t.Helper()
	for range 90 {
		p.step()
		p.checkPhoneBoard(title)
		switch ring, _ := p.coachPointer(); {
		case p.shows("Well done") || p.shows("Not this time"):
			return
		case ring == scene.Point{}:
			p.tapText("Show me")
		default:
			p.tapAt(ring)
		}
		for menu := p.GUI.Menu(); menu != nil; menu = p.GUI.Menu() {
			p.checkPhoneBoard(title)
			suggested := slices.IndexFunc(menu.Rows, func(row widget.MenuRow) bool { return row.Suggested })
			p.tapAt(menu.RowRect(suggested).Centre())
		}
	}
	p.t.Fatalf("%s has no end:\n%s", title, p.screenText())
}

func TestEachScriptedLessonIsLostAndThenWonByTouch(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		for _, l := range slices.Delete(slices.Clone(lesson.All()), 7, 8) {
			p := newPlayer(t, t.TempDir())
			p.click("Tutorial", l.Title)
			p.usePhone(size)
			p.expectWords(l.Steps[0].Instruction)
			p.expect("for your left hand")
			p.waitUntil("the failure", func() bool {
				if p.Board().IsPlanning() {
					p.tapGestures("--")
					p.tapAt(p.Board().Layout().MainButton().Centre())
				}
				return p.shows("Not this time")
			})
			p.checkPhoneBoard(l.Title)
			p.tapText("Try again")
			p.followCoachByTouch(l.Title)
			p.expectWords(l.OnSuccess)
		}
	})
}

func TestEachExampleIsWonByTouch(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		for _, stop := range campaign.Stops() {
			p := newPlayerAtStop(t, t.TempDir(), stop)
			desktop := p.bounds
			for _, taught := range stop.NewSpells {
				example := lesson.Example(taught.Spell)
				p.bounds = desktop
				p.startExample(taught.Spell)
				p.usePhone(size)
				p.expectWords(example.Steps[0].Instruction)
				p.followCoachByTouch(example.Title)
				p.expectWords(example.OnSuccess)
				p.tapText("The map")
			}
		}
	})
}

// playByTouchAndHints plays the first suggestion of every hint, and the usual answer to every other question.
func (p *player) playByTouchAndHints() {
	p.t.Helper()
	for p.waitUntil("a question", func() bool { return p.Board().IsAsked() || p.view().Over }); !p.view().Over; {
		if p.Board().IsPlanning() {
			p.tapControl("Hint", 0)
			p.waitForText("%")
			p.checkPhoneBoard("the hint")
			p.tapControl("suggestion", 0)
		}
		p.checkPhoneBoard("the plan")
		p.tapMainButton()
	}
}

func TestTheFreeLessonIsWonByTouch(t *testing.T) {
	p, l := newPlayer(t, t.TempDir()), lesson.All()[7]
	p.click("Tutorial", l.Title)
	p.waitForQuestion()
	p.usePhone(scene.Rect{W: 360, H: 640})
	if ring, _ := p.coachPointer(); !p.GUI.Find(widget.ID{Name: "Hint"}).Rect.Contains(ring) {
		t.Errorf("the ring is at %v, and not round the Hint button", ring)
	}
	// A busy machine cuts the hints' search short, and a duel that follows such hints is now and then not won.
	const maxAttempts = 3
	for range maxAttempts {
		p.playByTouchAndHints()
		p.waitUntil("the verdict", func() bool { return p.shows("Well done") || p.shows("Try again") })
		p.checkPhoneBoard("the verdict")
		if p.shows("Well done") {
			return
		}
		p.tapText("Try again")
		p.waitForQuestion()
	}
	t.Error("the lesson is not won")
}

func TestAPuzzleIsRefutedAndSolvedByTouch(t *testing.T) {
	letters := strings.ToUpper(winningLetters(t, puzzle.All()[slices.IndexFunc(puzzle.All(), isPlainWin)]))
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayer(t, t.TempDir())
		p.click("Puzzles", "Direct hits", "Next unsolved")
		p.usePhone(size)
		move := func(letters, verdict string) {
			p.waitForText("Choose your gestures")
			p.checkPhoneBoard("the puzzle")
			p.tapGestures(letters)
			p.waitUntil(verdict, func() bool {
				if p.Board().IsAsked() {
					p.tapAt(p.Board().Layout().MainButton().Centre())
				}
				return p.shows(verdict)
			})
			p.checkPhoneBoard(verdict)
		}
		move("--", "Not this time")
		p.tapText("Try again")
		move(letters, "Solved!")
	})
}
